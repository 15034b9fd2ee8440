import { GrassField, ScreenGrade, Sky, Terrain, Town, Weather } from 'backlot'
import { DataUtils } from 'three/webgpu'
import { expect, test, vi } from 'vitest'
import { useStage } from '../../src/hooks/useStage.js'
import { difference, meanColor, roughness, share } from '../support/picture.js'
import { riverside } from '../support/riverside.js'
import { max, min, open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

/** The mean colour of the ground at a point, seen from just above it. */
async function colorAt(scene, x, z) {
  await scene.look([x, 0.6, z], [x, 0, z - 0.01])
  return meanColor(await scene.picture())
}

const brightness = ([r, g, b]) => (r + g + b) / 3

test('a street scene has its surfaces, lamps and grass in their places, in few draws and with no late pipeline', async () => {
  let stage
  const Probe = () => void (stage = useStage('test'))
  const street = (hour) => (
    <>
      <Sky hour={hour} clouds={0} />
      <Weather />
      <Terrain distance={400} />
      <GrassField showRadius={24} />
      <Town plan={riverside()} />
      <ScreenGrade />
      <Probe />
    </>
  )
  const scene = await open(street(12), { width: 96, height: 54, shadows: 'sun' })
  const { pipelines } = await scene.stats()

  const [road, pavement] = [await colorAt(scene, -30, 2), await colorAt(scene, -30, 5.5)]
  expect(brightness(pavement)).toBeGreaterThan(brightness(road) + 25)
  const water = await colorAt(scene, 60, 30)
  expect(water[2]).toBeGreaterThan(water[0] * 1.5)
  const { corners, walks } = scene.world.scope.town
  const { from } = walks.find((walk) => walk.crossing && corners[walk.from][0] < -4 && corners[walk.to][0] < -4)
  const paintAt = async (x) => {
    await scene.look([x, 2, 2], [x, 0, 1.99])
    return share(await scene.picture(), (r, g, b) => brightness([r, g, b]) > brightness(road) + 70)
  }
  expect(await paintAt(corners[from][0])).toBeGreaterThan(0.15)
  expect(await paintAt(-40)).toBe(0)

  await scene.look([-30, 1.6, 2], [-30, 0, 12])
  const blades = await scene.blades()
  expect(blades.length).toBeGreaterThan(1000)
  expect(blades.filter(({ x, z }) => Math.abs(z) < 7 || (z > 0 && Math.abs(x + 30) < 1.5))).toEqual([])
  expect(max(blades.filter(({ x }) => x > -54).map(({ length }) => length))).toBeLessThan(0.25)
  expect((await scene.stats()).draws).toBeLessThan(50)

  await scene.rerender(street(0))
  const [lit, unlit] = [await colorAt(scene, -20, -3), await colorAt(scene, -50, -3)]
  expect(lit[0]).toBeGreaterThan(unlit[0] * 2)
  expect(lit[0]).toBeGreaterThan(lit[2])
  // From the road, the lamp is mirrored 4.2 m ahead.
  const glare = async (wetness) => {
    scene.world.weather.getState().set({ wetness })
    await scene.step(1, { delta: 0 })
    await scene.look([-35, 1.6, 0], [-30.8, 0, -1.3])
    return share(await scene.picture(), (r) => r > 170, [0.4, 0.6])
  }
  expect([await glare(0), (await glare(1)) > 0.01]).toEqual([0, true])

  const town = [...stage.features].find((feature) => feature.layout)
  const [before, loads] = [await scene.stats(), town.tileLoads]
  for (let trip = 0; town.tileLoads < loads + (SOAK ? 3000 : 300); trip++) {
    scene.camera.position.set(0, trip % 2 ? 2 : 1500, 0)
    await scene.step(1)
  }
  expect(await scene.stats()).toMatchObject({ pipelines, allocations: before.allocations })
})

test('alone, a town stands on turf, has raised kerbs, looks the same 100 km out, and frees what it made', async () => {
  const FAR = 4096 * 25
  const bare = (x) => <Town plan={{ ...riverside(x, x), buildings: [], trees: [] }} />
  const scene = await open(bare(0), { width: 128, height: 72 })
  const views = async (x) => {
    await scene.look([x - 30, 1.6, x], [x - 20, 0, x + 6])
    const street = await scene.picture()
    // Lying on the road, below the top of the kerb, which then hides the park.
    await scene.look([x - 40, -0.03, x + 3.3], [x - 40, -0.03, x + 9])
    return [street, await scene.picture()]
  }
  const isGreen = (r, g, b, a) => a > 127 && g > r * 1.15 && g > b * 1.3
  const near = await views(0)
  expect(share(near[0], isGreen)).toBeGreaterThan(0.03)
  expect(roughness(near[0], [0.5, 1])).toBeGreaterThan(0.5)
  expect(share(near[1], (r, g, b, a) => a > 127 && !isGreen(r, g, b, a), [0.49, 0.55])).toBeGreaterThan(0.99)

  await scene.rerender(null)
  const { buffers, textures } = await scene.stats()
  await scene.rerender(bare(FAR))
  expect(difference(near[0], (await views(FAR))[0]).mean).toBeLessThan(1)
  await scene.rerender(null)
  expect(await scene.stats()).toMatchObject({ buffers, textures })
})

test.runIf(SOAK)("motion vectors are the camera's alone, also as the local origin moves", async () => {
  const [side, height, slide] = [64, 40, 0.5]
  const scene = await open(<Town plan={{ ...riverside(), trees: [] }} />, {
    width: side,
    height: side,
    antialias: 'traa',
  })
  const bind = vi.spyOn(scene.renderer, 'setRenderTarget')
  const moves = async (...stops) => {
    for (const x of stops) {
      scene.camera.position.set(x, height, -10)
      scene.camera.rotation.set(-Math.PI / 2, 0, 0)
      await scene.step()
    }
    const [target] = bind.mock.calls.find(([bound]) => bound?.textures.length === 2)
    const halves = await scene.renderer.readRenderTargetPixelsAsync(target, 0, 0, side, side, 1)
    return Array.from(halves, DataUtils.fromHalfFloat).filter((_, i) => i % 4 === 0)
  }
  expect(max((await moves(20, 20, 20)).map(Math.abs))).toBeLessThan(1e-3)
  const ofGround = slide / (height * Math.tan((scene.camera.fov * Math.PI) / 360))
  // The origin steps at 32 m.
  for (const x of [20, 32]) {
    const ratios = (await moves(x - slide / 2, x - slide / 2, x + slide / 2)).map((move) => -move / ofGround)
    expect(min(ratios)).toBeCloseTo(1, 1)
    // Roofs are nearer, and so move further.
    expect(max(ratios)).toBeGreaterThan(1.2)
    expect(max(ratios)).toBeLessThan(1.8)
  }
})
