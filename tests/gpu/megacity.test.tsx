import { Megacity, Sky } from 'backlot'
import { expect, test } from 'vitest'
import { difference, meanColor, share } from '../support/picture.js'
import { open } from '../support/scene.js'

const VIEW = { camera: { position: [0, 190, 420], target: [0, 170, 0], fov: 60 } }
const isLit = (r, g, b) => Math.max(r, g, b) > 170
const isDark = (r, g, b) => Math.max(r, g, b) < 70

function seeTo(camera, far) {
  Object.assign(camera, { far }).updateProjectionMatrix()
}

test('alone it is a night of lit windows, near, from above and 100 km out, in draws and pipelines that never change', async () => {
  const scene = await open(<Megacity />, VIEW)
  seeTo(scene.camera, 8000)
  await scene.step(1)
  const { draws, pipelines, allocations } = await scene.stats()
  expect(draws).toBeLessThanOrEqual(9)

  const route = scene.world.scope.airspace.route(scene.world.random('test'))
  const points = Array.from({ length: 3000 }, () => Object.values(route.next().value))
  const views = [0, 900, 1800, 2700].map((i) => [points[i], points[i + 40]])
  views.push(
    [
      [0, 2200, 1],
      [0, 0, 0],
    ],
    [
      [102_400, 130, 0],
      [102_400, 110, -300],
    ],
  )
  for (const view of views) {
    await scene.look(...view)
    const picture = await scene.picture()
    expect(share(picture, (r, g, b, a) => a === 255)).toBe(1)
    expect(share(picture, isLit)).toBeGreaterThan(0.005)
    expect(share(picture, isDark)).toBeGreaterThan(0.1)
    expect(await scene.stats()).toMatchObject({ draws, pipelines, allocations })
  }

  const amber = meanColor(await scene.picture())
  await scene.rerender(<Megacity streetColor="lime" traffic={1} haze={2} neonColors={['lime', 'lime']} />)
  const green = meanColor(await scene.picture())
  expect(green[1] / green[0]).toBeGreaterThan((amber[1] / amber[0]) * 1.3)
  expect(await scene.stats()).toMatchObject({ pipelines })

  // With no traffic, screens, beacons and searchlights are all that move.
  await scene.rerender(<Megacity traffic={0} />)
  await scene.look([0, 190, 420], [0, 170, 0])
  const change = async () => {
    await scene.step(1)
    const before = await scene.picture()
    await scene.step(60)
    return difference(before, await scene.picture()).max
  }
  expect(await change()).toBeGreaterThan(30)
  scene.world.settings.getState().set({ calm: true })
  expect(await change()).toBe(0)
  await scene.rerender(<Megacity />)
  expect(await change()).toBeGreaterThan(30)
})

test('under TRAA it follows the sky from night to day, and frees what it made', async () => {
  const tree = (hour, city) => (
    <>
      <Sky hour={hour} />
      {city && <Megacity />}
    </>
  )
  const scene = await open(tree(0, false), { ...VIEW, antialias: 'traa', width: 96, height: 54 })
  await scene.step(2, { draw: 'all' })
  const { buffers, textures } = await scene.stats()
  const brightness = async (hour) => {
    await scene.rerender(tree(hour, true))
    await scene.step(4, { draw: 'all' })
    return meanColor(await scene.picture(), [0.6, 1])[1]
  }
  expect((await brightness(0)) * 1.3).toBeLessThan(await brightness(12))
  expect((await scene.stats()).buffers).toBeGreaterThan(buffers)
  await scene.rerender(tree(0, false))
  expect(await scene.stats()).toMatchObject({ buffers, textures })
})
