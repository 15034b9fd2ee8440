import { resolve } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { alias } from '../../scripts/entries.mjs'
import { TRAMPLE_TEXEL_SIZE } from '../../src/shaders/grass/layout.js'
import { serveApp, visit } from '../support/browser.js'

let app
beforeAll(
  async () =>
    void (app = await serveApp({
      configFile: false,
      root: resolve(import.meta.dirname, 'pages/walk'),
      resolve: { alias },
    })),
)
afterAll(() => app?.close())

/** Runs in the page: a pad that the test works, the scene as three offers it to its tools, and the grass's trample map. */
function instrument() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }))
  window.pad = { id: 'scripted', index: 1, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons }
  navigator.getGamepads = () => [null, window.plugged ? window.pad : null]
  window.__THREE_DEVTOOLS__ = new EventTarget()
  const { writeTexture } = GPUQueue.prototype
  GPUQueue.prototype.writeTexture = function (to, data, ...rest) {
    if (to.texture.label.includes('trampling')) window.trampling = data
    return writeTexture.call(this, to, data, ...rest)
  }
  const scenes = []
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => detail.isScene && scenes.push(detail))
  window.player = () =>
    scenes.flatMap((scene) => scene.getObjectsByProperty('name', '<Player>')).find(({ children }) => children.length)
      ?.parent
}

test('every device walks through the meadow, and leaves a trail', async () => {
  const { page, complaints } = await visit(app.url, { before: instrument, touch: true, height: 160 })
  await page.locator('[data-ready=true]').waitFor()
  const where = () => page.evaluate(() => ({ ...window.player().position, heading: window.player().rotation.y }))
  const until = (reached) =>
    expect.poll(async () => reached(await where()), { timeout: 60_000, interval: 30 }).toBe(true)
  /** Starts something, waits until the player has gone some way, stops it, and gives the bearing that it went on. */
  async function walk(metres, start, stop) {
    const from = await where()
    await start()
    await until(({ x, z }) => Math.hypot(x - from.x, z - from.z) > metres)
    await stop()
    let last
    await until(({ x, z }) => {
      const still = last === x + z
      last = x + z
      return still
    })
    await page.evaluate(async () => {
      for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame)
    })
    return (await where()).heading
  }
  const forward = [() => page.keyboard.down('w'), () => page.keyboard.up('w')] as const

  await page.mouse.click(60, 5)
  await page.waitForFunction(() => document.pointerLockElement)
  expect(await walk(3, ...forward)).toBeCloseTo(0, 1)
  const pressed = (x, z) =>
    page.evaluate(
      (texel) => window.trampling[texel * 4 + 1],
      (Math.floor(z / TRAMPLE_TEXEL_SIZE) & 255) * 256 + (Math.floor(x / TRAMPLE_TEXEL_SIZE) & 255),
    )
  await expect.poll(() => pressed(-0.8, 1.8), { timeout: 30_000 }).toBeGreaterThan(200)
  expect(await pressed(-2.5, 3)).toBe(0)

  await page.mouse.move(210, 5, { steps: 10 })
  expect(await walk(1, ...forward)).toBeCloseTo(-0.45, 1)
  await page.evaluate(() => document.exitPointerLock())

  const stick = (x, y) => () =>
    page.evaluate((axes) => void Object.assign(window, { plugged: true }).pad.axes.splice(0, 2, ...axes), [x, y])
  expect(await walk(1, stick(-1, 0), stick(0, 0))).toBeCloseTo(Math.PI / 2 - 0.45, 1)
  await expect.poll(() => page.getByRole('status').textContent()).toBe('gamepad')
  const standing = (await where()).y
  await page.evaluate(() => void (window.pad.buttons[0] = { pressed: true, value: 1 }))
  await until(({ y }) => y > standing + 0.3)
  await page.evaluate(() => void (window.pad.buttons[0] = { pressed: false, value: 0 }))

  const session = await page.context().newCDPSession(page)
  const touch = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) })
  const twoThumbs = async () => {
    await touch('touchStart', [60, 120])
    await touch('touchStart', [60, 120], [200, 60])
    for (let i = 1; i <= 5; i++) await touch('touchMove', [60, 120], [200 - 15 * i, 60])
    await touch('touchMove', [60, 80], [125, 60])
  }
  expect(await walk(2, twoThumbs, () => touch('touchCancel'))).toBeCloseTo(0, 1)
  await expect.poll(() => page.getByRole('status').textContent()).toBe('touch')
  expect(complaints).toEqual([])
})
