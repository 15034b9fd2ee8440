import { resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { alias } from '../../scripts/entries.mjs'
import { serveApp, visit } from '../support/browser.js'
import { difference, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

test.runIf(SOAK)('WebGL2 draws the same megacity as WebGPU', async () => {
  const app = await serveApp({
    configFile: false,
    root: resolve(import.meta.dirname, 'pages/megacity'),
    resolve: { alias },
  })
  onTestFinished(() => app.close())
  const pictures = []
  for (const query of ['', '?webgl']) {
    const { page, picture, complaints } = await visit(app.url + query)
    await page.waitForFunction(() => world.status.getState().ready)
    expect(await page.evaluate(() => world.status.getState().backend)).toBe(query ? 'webgl2' : 'webgpu')
    pictures.push(await picture())
    expect(complaints).toEqual([])
    await page.close()
  }
  expect(share(pictures[1], (r, g, b) => Math.max(r, g, b) > 170)).toBeGreaterThan(0.01)
  expect(share(pictures[1], (r, g, b) => Math.max(r, g, b) < 70)).toBeGreaterThan(0.1)
  expect(difference(...pictures).mean).toBeLessThan(2)
})
