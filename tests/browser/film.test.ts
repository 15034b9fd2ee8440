import { resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { alias } from '../../scripts/entries.mjs'
import { serveApp, visit } from '../support/browser.js'
import { isGrassy, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

/** What drei's `Html` does under StrictMode, and the software driver's note on its own queue. */
const NOT_OURS = /synchronously unmount a root|outsideRenderPass queueSerial/

const untilReady = async () => {
  while (!world.status.getState().ready) await step(1, 0)
}

test.runIf(SOAK).each(['webgpu', 'webgl2'])(
  'on %s, a label and a click follow a roll, and a warp there and back makes no pipeline',
  async (backend) => {
    const root = resolve(import.meta.dirname, 'pages/film')
    const app = await serveApp({ configFile: false, root, resolve: { alias } })
    onTestFinished(() => app.close())
    const { page, picture, complaints } = await visit(app.url + (backend === 'webgl2' ? '?webgl' : ''))
    await page.waitForFunction(() => world.stage?.awaitingContent === false)
    await page.evaluate(untilReady)
    expect(await page.evaluate(() => world.status.getState().backend)).toBe(backend)
    const pipelines = () => page.evaluate(() => world.stage.renderer._pipelines.caches.size)
    const before = await pipelines()

    const label = () => page.locator('#label').boundingBox()
    await page.evaluate(() => step(2, 0.1))
    const rest = await label()
    await page.evaluate(() => (director.current.enqueue({ kind: 'roll', duration: 2 }), step(9, 0.1)))
    const rolled = await label()
    const { data, width } = await picture()
    const [r, g] = data.subarray((Math.round(rolled.y) * width + Math.round(rolled.x)) * 4)
    expect(Math.hypot(rolled.x - rest.x, rolled.y - rest.y)).toBeGreaterThan(40)
    expect(r).toBeGreaterThan(2 * g)
    await page.mouse.click(rest.x, rest.y)
    expect(await page.evaluate(() => seen.clicks)).toBe(0)
    await page.mouse.click(rolled.x, rolled.y)
    expect(await page.evaluate(() => seen.clicks)).toBe(1)

    const grassy = []
    for (const name of ['city', 'meadow']) {
      await page.evaluate((name) => film.current.go(name), name)
      for (let i = 0; i < 14; i++) await page.evaluate(() => step(30, 1 / 30))
      grassy.push(share(await picture(), isGrassy))
    }
    expect(await page.evaluate(() => seen.arrivals)).toEqual(['city', 'meadow'])
    expect(grassy[0]).toBeLessThan(0.05)
    expect(grassy[1]).toBeGreaterThan(0.3)
    expect(await pipelines()).toBe(before)
    expect(complaints.filter((text) => !NOT_OURS.test(text))).toEqual([])
  },
)
