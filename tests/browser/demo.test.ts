import { resolve } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serveApp, visit } from '../support/browser.js'
import { difference, isGrassy, isSky, meanColor, roughness, share } from '../support/picture.js'

let demo
beforeAll(
  async () => void (demo = await serveApp({ configFile: resolve(import.meta.dirname, '../../demo/vite.config.ts') })),
)
afterAll(() => demo?.close())

const isBall = (r, g, b) => r > 90 && r > g * 2 && r > b * 2

test.each([
  ['WebGPU', '', undefined],
  ['WebGL2', '?webgl', undefined],
  ['WebGL2', '?seed=3', () => delete Navigator.prototype.gpu],
])('the demo shows the meadow on %s at "%s", with a clean console', async (backend, query, before) => {
  const { page, picture, complaints } = await visit(demo.url + query, {
    width: 400,
    height: 225,
    before,
    software: true,
  })
  expect(await page.locator('[data-ready=true]').textContent()).toContain(
    `${backend} · minimal · seed ${before ? 3 : 7}`,
  )
  const first = await picture()
  expect(share(first, isSky, [0, 0.15])).toBeGreaterThan(0.4)
  expect(share(first, isGrassy, [0.6, 0.8])).toBeGreaterThan(0.85)
  expect(roughness(first, [0.6, 0.8])).toBeGreaterThan(6)
  expect(share(first, isBall)).toBeGreaterThan(0.001)

  await page.mouse.move(200, 100)
  await page.mouse.down()
  await page.mouse.move(200, 160)
  await page.mouse.up()
  await expect.poll(async () => difference(first, await picture()).mean, { timeout: 60_000 }).toBeGreaterThan(20)
  expect(complaints).toEqual([])
})

test("the demo's URL takes an event, pins threat and turns TRAA on, and its panel changes the hour", async () => {
  const { page, picture, complaints } = await visit(`${demo.url}?event=gust&threat=1&traa&stats`, {
    width: 480,
    height: 270,
  })
  await page.locator('[data-ready=true]').waitFor()
  await expect.poll(() => page.locator('[data-backlot-stats]').textContent(), { timeout: 60_000 }).toContain('traa')
  await page.getByText('Change the world').click()
  expect(await page.getByLabel('Threat').inputValue()).toBe('1')
  await page.getByLabel('Hour').fill('0')
  await expect.poll(async () => meanColor(await picture(), [0.8, 0.9])[1], { timeout: 60_000 }).toBeLessThan(55)
  expect(complaints).toEqual([])
})
