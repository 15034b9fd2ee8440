import { expect, test } from 'vitest'
import { ready, showScene } from '../support/pages.js'
import { difference, isGrassy, meanColor, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

const SMALL = { width: 480, height: 270 }
const showsGrass = async (picture) => share(await picture(), isGrassy, [0.85, 1]) > 0.55
const eventually = (check) => expect.poll(check, { timeout: 60_000 })
const canvasSize = (page) =>
  page.evaluate(() => [document.querySelector('canvas').width, document.querySelector('canvas').height])

/** Holds each request for a device until `release()`, and lists the devices made and destroyed. */
function slowDevices() {
  const { requestDevice } = GPUAdapter.prototype
  const gate = new Promise((resolve) => (window.release = resolve))
  Object.assign(window, { requests: 0, destroyed: 0 })
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    window.requests++
    await gate
    const device = await requestDevice.call(this, descriptor)
    void device.lost.then(() => window.destroyed++)
    return device
  }
}

test('rendering and resizing while the renderer starts gives one renderer at the latest size, behind the fallback', async () => {
  const { page, picture, complaints } = await showScene('survivor', { width: 200 }, { ...SMALL, before: slowDevices })
  await page.waitForFunction(() => window.requests > 0)
  for (const width of [260, 320, 400]) {
    await page.evaluate((width) => show('survivor', { width }), width)
    await page.waitForTimeout(100)
  }
  expect(await page.getByText('loading').isVisible()).toBe(true)
  await page.evaluate(() => release())
  await ready(page)
  expect([await page.evaluate(() => window.requests), await canvasSize(page)]).toEqual([1, [400, 270]])
  expect(await page.getByText('loading').count()).toBe(0)
  const progress = await page.evaluate(() => seen.progress)
  expect([progress.at(-1) > 0, progress]).toEqual([true, progress.toSorted((a, b) => a - b)])

  // The page is under StrictMode, which must not leave the root to be torn down a moment later.
  await page.evaluate(() => world.clock.resume())
  await page.waitForTimeout(2000)
  const before = await picture()
  await eventually(async () => difference(before, await picture()).mean).toBeGreaterThan(1)
  await eventually(() => page.locator('[data-backlot-stats]').textContent()).toMatch(
    /WebGPU +minimal, none[\s\S]*render +\d[\d.]* ms\n.*\ndraws +6\ntriangles +[1-9][\d,]+\nmemory +[1-9][\d.]* MB/,
  )
  expect(complaints).toEqual([])
})

test('unmounting while the renderer starts disposes it', async () => {
  const { page, complaints } = await showScene('survivor', {}, { before: slowDevices })
  await page.waitForFunction(() => window.requests > 0)
  await page.evaluate(() => show('nothing'))
  await page.waitForFunction(() => !document.querySelector('canvas'))
  await page.evaluate(() => release())
  await eventually(() => page.evaluate(() => [window.requests, window.destroyed])).toEqual([1, 1])
  expect(complaints).toEqual([])
})

test("a container of 0 × 0, then normal, then over the device's limit gives no GPU error", async () => {
  const { page, picture, complaints } = await showScene('survivor', { width: 0, height: 0 }, SMALL)
  const resize = async (width, height) => {
    await page.evaluate((size) => show('survivor', size), { width, height })
    await page.waitForTimeout(700)
  }
  await resize(0, 0)
  await resize(480, 270)
  await ready(page)
  await resize(20_000, 20)
  await eventually(async () => (await canvasSize(page))[0]).toBe(8192)
  await resize(0, 0)
  await resize(480, 270)
  await eventually(() => canvasSize(page)).toEqual([480, 270])
  await eventually(() => showsGrass(picture)).toBe(true)
  expect(complaints).toEqual([])
})

const loseDevice = () => fiber().gl.backend.device.destroy()
function loseContext() {
  const extension = fiber().gl.backend.gl.getExtension('WEBGL_lose_context')
  extension.loseContext()
  setTimeout(() => extension.restoreContext(), 300)
}

test.each([
  ['webgpu', loseDevice],
  ['webgl2', loseContext],
])(
  'on %s, a lost GPU is reported once, and the scene comes back with its camera, clock and state',
  async (backend, lose) => {
    const { page, picture, complaints } = await showScene('survivor', { backend }, SMALL)
    await ready(page)
    const state = () =>
      page.evaluate(() => [fiber().camera.position.x, world.clock.time, world.climate.hour, seen.mounts, seen.ready])
    await page.evaluate(() => (fiber().camera.position.setX(40), world.clock.step(600)))
    await page.waitForFunction(() => world.clock.time > 9 && (window.first = fiber().gl))
    const before = await state()
    await page.evaluate(lose)
    await page.waitForFunction(
      () => fiber().gl !== window.first && world.stage?.renderer === fiber().gl && world.stage.ready,
    )
    await eventually(() => showsGrass(picture)).toBe(true)
    expect(await state()).toEqual(before)
    expect(await page.evaluate(() => seen.errors)).toEqual([expect.stringMatching(/<World>: the GPU was lost/)])
    expect(complaints.filter((text) => !/CONTEXT_LOST_WEBGL/.test(text))).toEqual([])
  },
)

test('a GPU that keeps being lost is given up on, with a message', async () => {
  const { page } = await showScene('survivor', {})
  await ready(page)
  await page.evaluate(() => setInterval(() => fiber().gl.backend.device.destroy(), 100))
  expect(await page.getByRole('alert').textContent()).toMatch(/needs WebGPU or WebGL2/)
  const errors = await page.evaluate(() => seen.errors)
  expect([errors.length, errors.at(-1)]).toEqual([
    5,
    expect.stringMatching(/did not come back: it has been lost 4 times/),
  ])
})

test('with neither back end, the user sees a message', async () => {
  const before = () => {
    delete Navigator.prototype.gpu
    HTMLCanvasElement.prototype.getContext = () => null
  }
  const { page } = await showScene('survivor', {}, { before })
  expect(await page.getByRole('alert').textContent()).toMatch(/needs WebGPU or WebGL2/)
  expect(await page.evaluate(() => seen.errors)).toEqual([
    expect.stringMatching(/neither WebGPU nor WebGL2 would start/),
  ])
})

test('after one back end has failed, another can be tried', async () => {
  const { page } = await showScene('survivor', { backend: 'webgpu' }, { before: () => delete Navigator.prototype.gpu })
  await page.getByRole('alert').waitFor()
  await page.evaluate(() => show('survivor', { backend: 'webgl2' }))
  await ready(page)
  expect(await page.getByRole('alert').count()).toBe(0)
})

test("two worlds share nothing, and unmounting one leaves the other's pixels alone", async () => {
  const { page, picture, complaints } = await showScene('pair', { second: 2 }, { width: 320, height: 100 })
  await page.waitForFunction(() => seen.ready === 2)
  const left = async () => {
    await page.evaluate(() => seen.worlds.forEach((world) => world.invalidate()))
    await page.waitForTimeout(1500)
    const { data } = await picture()
    return { data: data.filter((_, i) => (i >> 2) % 320 < 160), width: 160, height: 100 }
  }
  const before = await left()
  expect(share(before, isGrassy, [0.7, 1])).toBeGreaterThan(0.9)
  expect(
    await page.evaluate(() =>
      seen.worlds.map((world) => [world.seed, world.climate.hour, world.climate.snowCover]).sort(),
    ),
  ).toEqual([
    [1, 12, 0],
    [2, 23, 1],
  ])
  await page.evaluate(() => show('pair', {}))
  expect(difference(before, await left()).max).toBe(0)
  expect(complaints).toEqual([])
})

test('calm follows prefers-reduced-motion', async () => {
  const { page } = await showScene('own', {})
  await ready(page)
  for (const reducedMotion of ['reduce', 'no-preference']) {
    await page.emulateMedia({ reducedMotion })
    await eventually(() => page.evaluate(() => world.settings.getState().reducedMotion)).toBe(
      reducedMotion === 'reduce',
    )
  }
})

// The gpu tests run each mode on WebGPU, and the comparison in canvas.test.ts has MSAA on both back ends.
test.each(SOAK ? ['msaa', 'fxaa', 'traa'] : ['traa'])(
  '%s works with every effect, rain and shadows, alike on both back ends',
  async (antialias) => {
    const pictures = []
    for (const query of ['', '?webgl']) {
      const { page, picture, complaints } = await showScene(
        'everything',
        { antialias },
        { query, width: 160, height: 90 },
      )
      await ready(page)
      for (let frame = 0; frame < 3; frame++)
        await page.evaluate(() => (world.invalidate(), new Promise((resolve) => setTimeout(resolve, 300))))
      pictures.push(await picture())
      expect(complaints).toEqual([])
      await page.context().browser().close()
    }
    // The table swaps red for blue, so the red box comes out blue.
    for (const picture of pictures) expect(share(picture, (r, g, b) => b > r * 2 && b > g * 1.5)).toBeGreaterThan(0.01)
    for (const rows of [
      [0, 0.3],
      [0.7, 1],
    ])
      meanColor(pictures[0], rows).forEach((value, i) =>
        expect(Math.abs(value - meanColor(pictures[1], rows)[i])).toBeLessThan(4),
      )
  },
)
