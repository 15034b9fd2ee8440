import { expect, test } from 'vitest'
import { ready, showScene } from '../support/pages.js'
import { parade } from '../support/parade.js'
import { difference, meanColor, roughness } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

test.runIf(SOAK)('WebGL2 shows a room through its door, lit by its own lamps and dry', async () => {
  const { page, picture, complaints } = await showScene(
    'interior',
    { plan: parade(), weather: 'rain', frameloop: 'demand', quality: 'minimal', antialias: 'none', shadows: 'none' },
    { query: '?webgl', width: 160, height: 90 },
  )
  await ready(page)
  expect(await page.evaluate(() => world.status.getState().backend)).toMatch(/webgl/i)
  const look = async (position, target, frames = 0) => {
    await page.evaluate(
      ([position, target, frames]) => {
        fiber().camera.position.set(...position)
        fiber().camera.lookAt(...target)
        if (frames) world.clock.step(frames)
        seen.ticks = 0
        world.invalidate()
      },
      [position, target, frames],
    )
    await page.waitForFunction(() => seen.ticks > 0)
    return picture()
  }

  // The painted door would be just beyond the near plane, and then just within it.
  const [outside, inside] = [await look([0, 1.5, -6.18], [0, 1.4, -16]), await look([0, 1.5, -6.23], [0, 1.4, -16])]
  expect(difference(outside, inside).mean).toBeLessThan(14)
  expect(roughness(inside)).toBeGreaterThan(4)
  const [red, , blue] = meanColor(inside)
  expect(red).toBeGreaterThan(Math.max(blue * 1.2, 70))

  const stirred = async (...view) => difference(await look(...view), await look(...view, 3)).max
  expect(await stirred([3, 2.6, -7], [-4, 5.5, -10])).toBeLessThan(3)
  expect(await stirred([3, 2.6, 2], [-4, 5.5, -1])).toBeGreaterThan(8)

  await page.evaluate(() => world.scope.lights.clear())
  expect(meanColor(await look([0, 1.5, -6.23], [0, 1.4, -16]))[0]).toBeLessThan(red - 5)
  expect(complaints).toEqual([])
})
