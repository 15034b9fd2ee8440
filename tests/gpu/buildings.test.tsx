import { ScreenGrade, Sky } from 'backlot'
import { useEffect } from 'react'
import { expect, test } from 'vitest'
import { useStage } from '../../src/hooks/useStage.js'
import { Feature } from '../../src/systems/stage/feature.js'
import { Buildings } from '../../src/systems/town/buildings/buildings.js'
import { ORDER } from '../../src/systems/world/phases.js'
import { difference, meanColor, share } from '../support/picture.js'
import { open } from '../support/scene.js'

const FAR = 102_400
const box = (x, z) => [
  [x, z - 9],
  [x + 9, z - 9],
  [x + 9, z],
  [x, z],
]
const shop = { id: 'shop', kind: 'shop', name: 'Books', door: [FAR + 4.5, 0], facing: Math.PI, frontage: 7 }
const layout = {
  buildings: Array.from({ length: 12 }, (_, i) => ({ outline: box(FAR + i * 96, 0), levels: 3, color: '#c8c8c8' })),
  places: [{ ...shop, hours: [{ open: 9, close: 23 }] }],
}

class Holder extends Feature {
  constructor(stage) {
    super(stage, 'test')
    this.buildings = new Buildings(stage, layout, { level: 0 })
    this.object.add(this.buildings.object)
    this.tick('late', ORDER.terrain, () => this.buildings.update(Infinity))
    this.onDispose(() => this.buildings.dispose())
    this.enter()
  }
}

function Street({ onMade }) {
  const stage = useStage('test')
  useEffect(() => {
    const holder = new Holder(stage)
    onMade(holder.buildings)
    return () => holder.dispose()
  }, [stage, onMade])
  return null
}

const isLamplit = (r, g, b) => r > 130 && r > b * 1.3

test('100 km out, buildings light up, get wet and stream, with nothing new on the GPU', async () => {
  let buildings
  const onMade = (made) => (buildings = made)
  const tree = (hour) => (
    <>
      <Sky hour={hour} clouds={0} />
      <Street onMade={onMade} />
      <ScreenGrade />
    </>
  )
  // It starts with no building in sight.
  const scene = await open(tree(12), { width: 96, height: 96, shadows: 'sun' })
  const { pipelines, allocations, draws } = await scene.stats()
  const front = async (hour, step = 0) => {
    await scene.rerender(tree(hour))
    await scene.look([FAR + 4.5 + step, 4, 8], [FAR + 4.5 + step, 4, 0])
    return scene.picture()
  }
  const [upstairs, shopfront] = [
    [0, 0.45],
    [0.7, 0.95],
  ]

  const noon = await front(12)
  expect(share(noon, (r, g, b) => Math.min(r, g, b) > 100 && r >= b - 10, upstairs)).toBeGreaterThan(0.4)
  // Floats are 8 mm apart out here, so a picture made in world space would not move at all, or would jump.
  const nudged = difference(noon, await front(12, 0.002)).mean
  expect(nudged).toBeGreaterThan(0)
  expect(nudged).toBeLessThan(1.5)

  expect(share(await front(22), isLamplit, shopfront)).toBeGreaterThan(0.25)
  expect(share(await front(3), isLamplit, shopfront)).toBeLessThan(0.02)

  scene.world.weather.getState().set({ wetness: 1 })
  await scene.step(1, { draw: 'none' })
  expect(meanColor(await front(12), upstairs)[0]).toBeLessThan(meanColor(noon, upstairs)[0] - 8)

  const loaded = buildings.loads
  for (let i = 0; buildings.loads < loaded + 300; i++) {
    scene.camera.position.x = FAR + (i % 12) * 96
    await scene.step(1, { delta: 0, draw: i % 50 === 0 ? 'all' : 'none' })
    expect(i).toBeLessThan(400)
  }
  scene.world.weather.getState().set({ wetness: 0 })
  await scene.step(1, { draw: 'none' })
  expect(difference(noon, await front(12)).mean).toBeLessThan(1)
  expect(await scene.stats()).toMatchObject({ pipelines, allocations, draws })
})
