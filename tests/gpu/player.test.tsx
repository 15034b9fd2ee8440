import { GrassField, Player, Sky } from 'backlot'
import { expect, test } from 'vitest'
import { difference } from '../support/picture.js'
import { open } from '../support/scene.js'

const rows = ({ data, width }, from, to) => ({ data: data.subarray(from * width * 4, to * width * 4) })

test('a player who runs and jumps leaves a trail behind and none ahead, and makes no pipeline', async () => {
  const pictures = []
  for (const trample of [true, false]) {
    const scene = await open(
      <>
        <Sky />
        <GrassField />
        <Player trample={trample} />
      </>,
      { width: 96, height: 96, quality: 'low', antialias: 'none' },
    )
    const { pipelines } = await scene.stats()
    const { virtual } = scene.world.input
    virtual.look(0, 150)
    virtual.key('Space', true)
    await scene.step(50)
    virtual.move(0, -1)
    await scene.step(60)
    pictures.push(await scene.picture())
    expect((await scene.stats()).pipelines).toBe(pipelines)
    await scene.unmount()
  }
  const [ahead, behind] = [
    [0, 25],
    [70, 96],
  ].map((band) => difference(...pictures.map((picture) => rows(picture, ...band))).mean)
  expect(ahead).toBeLessThan(0.05)
  expect(behind).toBeGreaterThan(1)
})
