import { resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { alias } from '../../scripts/entries.mjs'
import { serveApp, visit } from '../support/browser.js'
import { difference, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

const LINE = 'This line is too long for a phone, and so it wraps.'

test.runIf(SOAK)('both back ends draw the same pursuit, under captions that fit a phone', async () => {
  const root = resolve(import.meta.dirname, 'pages/pursuit')
  const app = await serveApp({ configFile: false, root, resolve: { alias } })
  onTestFinished(() => app.close())
  const pictures = []
  for (const query of ['', '?webgl']) {
    const { page, picture, complaints } = await visit(app.url + query, { width: 360, height: 400 })
    await page.waitForFunction(() => world.status.getState().ready)
    expect(await page.evaluate(() => world.status.getState().backend)).toBe(query ? 'webgl2' : 'webgpu')
    await page.evaluate(() => world.clock.step(200))
    await page.waitForFunction(() => world.clock.tick === 200)
    await page.evaluate(
      (text) => (world.events.emit({ kind: 'say', speaker: 'Base', text }), world.clock.step(100)),
      LINE,
    )
    await page.waitForFunction(() => world.clock.tick === 300)
    expect(await page.getByRole('log').textContent({ timeout: 10_000 })).toContain(`Base: ${LINE}`)
    const { x, y, width, height } = await page.locator('.backlot-caption').last().boundingBox()
    expect(Math.min(x, y, 360 - x - width, 400 - y - height)).toBeGreaterThan(8)
    await page.evaluate(() => new Promise((done) => setTimeout(done, 1500)))
    pictures.push(await picture())
    expect(complaints).toEqual([])
    await page.close()
  }
  expect(share(pictures[1], (r, g, b) => r > 110 && r > g * 1.6 && r > b * 1.4, [0, 0.7])).toBeGreaterThan(0.004)
  expect(difference(...pictures).mean).toBeLessThan(2)
})
