import { expect, test } from 'vitest'
import { ready, showScene } from '../support/pages.js'
import { difference, meanColor, share } from '../support/picture.js'
import { riverside } from '../support/riverside.js'
import { SOAK } from '../support/soak.js'

test.runIf(SOAK)('WebGL2 draws a town and its people, and a click finds the one under the pointer', async () => {
  const [width, height] = [160, 90]
  const { page, picture, complaints } = await showScene(
    'town',
    { plan: riverside(), frameloop: 'demand', quality: 'minimal', antialias: 'none', shadows: 'none' },
    { query: '?webgl', width, height },
  )
  await ready(page)
  const look = async (position, target) => {
    await page.evaluate(
      ([position, target]) => {
        fiber().camera.position.set(...position)
        fiber().camera.lookAt(...target)
        seen.ticks = 0
        world.invalidate()
      },
      [position, target],
    )
    await page.waitForFunction(() => seen.ticks > 0)
    return picture()
  }

  const street = await look([23, 1.7, 3], [23, 1.7, -8])
  const [wall, road] = [meanColor(street, [0, 0.4]), meanColor(street, [0.85, 1])]
  expect(wall[0]).toBeGreaterThan(wall[2] * 0.9)
  expect(share(street, (r, g, b) => Math.max(r, g, b) < 10)).toBeLessThan(0.02)
  expect(Math.max(...road.slice(0, 3)) - Math.min(...road.slice(0, 3))).toBeLessThan(30)

  const { id, position } = await page.evaluate(() => crowd.current.near(23, 25, 15)[0])
  const [x, y, z] = position
  const peopled = await look([x, y + 2.6, z + 1.5], [x, y + 1, z])
  await page.mouse.click(width / 2, height / 2)
  expect(await page.evaluate(() => seen.clicks)).toEqual([id])
  await page.evaluate(() => (fiber().scene.getObjectByName('people').visible = false))
  expect(difference(peopled, await look([x, y + 2.6, z + 1.5], [x, y + 1, z])).mean).toBeGreaterThan(1)
  expect(complaints).toEqual([])
})
