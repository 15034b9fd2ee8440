import { Crowd, GrassField, ScreenGrade, Sky, Terrain, Town, Weather } from 'backlot'
import { createRef } from 'react'
import { expect, test } from 'vitest'
import { open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

test('a whole street scene takes few draws, and makes nothing on the GPU over 300 chunk loads', async () => {
  const crowd = createRef()
  const scene = await open(
    <>
      <Sky hour={17} />
      <Weather state="rain" />
      <Terrain />
      <GrassField />
      <Town>
        <Crowd ref={crowd} />
      </Town>
      <ScreenGrade />
    </>,
    { width: 128, height: 72, quality: SOAK ? 'high' : 'minimal', shadows: 'sun', antialias: 'none' },
  )
  await scene.step(2)
  const before = await scene.stats()
  const first = await crowd.current.stats()
  expect(first.tiers.reduce((a, b) => a + b)).toBeGreaterThan(30)
  expect(first.draws).toBeLessThanOrEqual(12)
  expect(before.draws).toBeLessThanOrEqual(100)
  expect(scene.world.scope.herds.size).toBe(1)

  const chunksAbout = () => new Set(crowd.current.near(0, 0, Infinity).map(({ id }) => id.split(':')[0]))
  let known = chunksAbout()
  for (let loads = 0, stop = 0; loads < (SOAK ? 300 : 30); stop++) {
    const corner = stop % 2 ? -150 : 150
    scene.camera.position.set(corner, stop % 4 < 2 ? 2 : 80, corner)
    scene.camera.lookAt(0, 0, 0)
    await scene.step(30, { delta: 0.1 })
    const now = chunksAbout()
    const loaded = [...now].filter((chunk) => !known.has(chunk)).length
    expect(loaded).toBeGreaterThan(0)
    expect((await scene.stats()).draws).toBeLessThanOrEqual(100)
    loads += loaded
    known = now
  }
  expect(await scene.stats()).toMatchObject({ pipelines: before.pipelines, allocations: before.allocations })
})
