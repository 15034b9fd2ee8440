import { resolve } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serveApp, visit } from '../support/browser.js'
import { difference, isGrassy, meanColor, roughness, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

const PATIENT = { timeout: 120_000 }

let site
beforeAll(
  async () => void (site = await serveApp({ configFile: resolve(import.meta.dirname, '../../demo/vite.config.ts') })),
)
afterAll(() => site?.close())

/** Runs in the page. */
function noteProgress() {
  window.progress = new Set()
  new MutationObserver(() => window.progress.add(document.querySelector('progress')?.value)).observe(document, {
    subtree: true,
    attributeFilter: ['value'],
  })
}

async function open(query, options) {
  const visited = await visit(site.url + query, {
    width: 320,
    height: 200,
    software: true,
    before: noteProgress,
    ...options,
  })
  await visited.page.locator('[data-ready=true]').waitFor({ timeout: 300_000 })
  return visited
}

function expectMeadow(picture) {
  expect(share(picture, isGrassy, [0.7, 1])).toBeGreaterThan(0.5)
  expect(roughness(picture, [0.7, 1])).toBeGreaterThan(6)
  expect(share(picture, isGrassy, [0, 0.3])).toBeLessThan(0.15)
}

test('it loads with progress, opens on the meadow, and is worked by keyboard, with no outside request', async () => {
  const { page, picture, complaints, strays } = await open('')
  expectMeadow(await picture())
  expect(await page.evaluate(() => window.progress.size)).toBeGreaterThan(3)

  await page.keyboard.press('p')
  await expect.poll(() => page.locator('.hint').textContent(), PATIENT).toContain('Space to jump')
  await page.getByRole('button', { name: 'Settings' }).press('Enter')
  expect(await page.locator('footer').textContent()).toContain('WebGPU · minimal')
  await page.getByLabel('Hour', { exact: true }).press('Home')
  await page.keyboard.press('Escape')
  await expect.poll(() => page.url(), PATIENT).toContain('?v=1&hour=0')
  await expect.poll(async () => meanColor(await picture(), [0.8, 0.9])[1], PATIENT).toBeLessThan(70)
  await page.keyboard.press('p')
  await page.getByRole('button', { name: 'Play' }).waitFor()
  expect([complaints, strays]).toEqual([[], []])
})

test.runIf(SOAK)('on a phone with WebGL2, a tap drops in, and the panel fits', async () => {
  const { page, picture, complaints } = await open('?webgl&seed=3', { width: 320, height: 480, touch: true })
  expectMeadow(await picture())
  await page.touchscreen.tap(160, 240)
  await page.getByRole('button', { name: 'Back to the film' }).waitFor()
  await page.getByRole('button', { name: 'Settings' }).tap()
  expect(await page.locator('footer').textContent()).toContain('WebGL2')
  const overflowing = () =>
    [...document.querySelectorAll('.hud button, .hud select, .panel')].filter((part) => {
      const { left, right, bottom } = part.getBoundingClientRect()
      return left < 0 || right > innerWidth || (part.matches('.panel') && bottom > innerHeight)
    }).length
  expect(await page.evaluate(overflowing)).toBe(0)
  expect(complaints).toEqual([])
})

test.runIf(SOAK)(
  'with no WebGPU it falls back, and takes an event, a threat, TRAA and the stats from its URL',
  async () => {
    const before = () => delete Navigator.prototype.gpu
    const { page, picture, complaints } = await open('?event=gust&threat=1&traa&stats', { before })
    await expect.poll(() => page.locator('[data-backlot-stats]').textContent(), PATIENT).toMatch(/webgl2[^]*traa/i)
    const first = await picture()
    await page.getByRole('button', { name: 'Next' }).click()
    await expect.poll(async () => difference(first, await picture()).mean, PATIENT).toBeGreaterThan(8)
    await page.getByRole('button', { name: 'Settings' }).click()
    expect(await page.getByLabel('Threat', { exact: true }).inputValue()).toBe('1')
    expect(complaints).toEqual([])
  },
)
