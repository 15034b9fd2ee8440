import pixelmatch from 'pixelmatch'
import { expect, test } from 'vitest'
import { ready, showScene } from '../support/pages.js'
import { roughness } from '../support/picture.js'

test('both back ends draw the same field, each by its own path', async () => {
  const pictures = []
  for (const [query, path] of [
    ['', 'compute'],
    ['?webgl', 'vertex'],
  ]) {
    const { page, picture, complaints } = await showScene(
      'meadow',
      { frameloop: 'demand', quality: 'low', antialias: 'msaa' },
      { query, width: 240, height: 135 },
    )
    await ready(page)
    expect(await page.evaluate(() => field.current.stats())).toMatchObject({ path, draws: 4, dropped: 0 })
    pictures.push(await picture())
    expect([complaints, await page.evaluate(() => seen.ready)]).toEqual([[], 1])
    await page.context().browser().close()
  }
  expect(roughness(pictures[1], [0.6, 1])).toBeGreaterThan(5)
  // The paths stagger their levels of detail differently, so some pixels differ: far fewer than if the blades did.
  const mismatch = (shift) => {
    const [a, b] = [pictures[0].data.subarray(0, -240 * 4), pictures[1].data.subarray(shift * 4, (shift - 240) * 4)]
    return pixelmatch(a, b, null, 240, 134, { threshold: 0.12 })
  }
  expect(mismatch(0)).toBeLessThan(mismatch(3) * 0.4)
})

test('a click goes through the grass to the terrain, and a still scene asks for no frames', async () => {
  const { page } = await showScene('meadow', { frameloop: 'demand' })
  await ready(page)
  await page.mouse.click(100, 150)
  const [[x, y, z]] = await page.evaluate(() => seen.clicks)
  expect(x).toBeLessThan(-0.5)
  expect(y).toBeCloseTo(await page.evaluate(([x, z]) => world.scope.ground.heightAt(x, z), [x, z]), 4)

  const ticksInASecond = () =>
    page.evaluate(() => ((seen.ticks = 0), new Promise((resolve) => setTimeout(() => resolve(seen.ticks), 1000))))
  await expect.poll(ticksInASecond, { timeout: 30_000 }).toBe(0)
  await page.evaluate(() => world.clock.resume())
  await expect.poll(ticksInASecond, { timeout: 30_000 }).toBeGreaterThan(1)
})

test('on a software adapter no frame is queued before the last has finished', async () => {
  const before = () => {
    const { getCurrentTexture } = GPUCanvasContext.prototype
    Object.assign(window, { drawn: 0, finished: 0, backlog: 0 })
    GPUCanvasContext.prototype.getCurrentTexture = function () {
      window.backlog = Math.max(window.backlog, ++window.drawn - window.finished)
      queueMicrotask(() =>
        this.getConfiguration()
          .device.queue.onSubmittedWorkDone()
          .then(() => window.finished++),
      )
      return getCurrentTexture.call(this)
    }
  }
  const { page } = await showScene('meadow', {}, { before, software: true })
  await page.waitForFunction(() => seen.ready > 0 && window.finished > 6)
  // This count's own callback is registered just after the library's, so it can trail by one.
  expect(await page.evaluate(() => window.backlog)).toBeLessThanOrEqual(2)
})

test('a canvas below the fold gets ready, and then ticks without drawing until it is scrolled to', async () => {
  const before = () => {
    const { getCurrentTexture } = GPUCanvasContext.prototype
    window.drawn = 0
    GPUCanvasContext.prototype.getCurrentTexture = function () {
      window.drawn++
      window.queue = this.getConfiguration().device.queue
      return getCurrentTexture.call(this)
    }
  }
  const { page } = await showScene('own', { style: { marginTop: 1000 } }, { before, width: 60, height: 40 })
  await ready(page)
  const drawsInTenTicks = async () => {
    await page.evaluate(() => queue.onSubmittedWorkDone().then(() => (seen.ticks = window.drawn = 0)))
    await page.waitForFunction(() => seen.ticks >= 10)
    return page.evaluate(() => window.drawn)
  }
  await expect.poll(drawsInTenTicks, { timeout: 10_000 }).toBe(0)
  await page.evaluate(() => document.querySelector('canvas').scrollIntoView())
  await expect.poll(drawsInTenTicks, { timeout: 10_000 }).toBeGreaterThan(0)
})

test("quality caps the pixel ratio of the user's own canvas, through its renders", async () => {
  const { page } = await showScene('own', { quality: 'low' }, { width: 100, height: 50 })
  await ready(page)
  for (const [quality, width] of [
    ['low', 100],
    ['low', 100],
    ['high', 200],
    ['medium', 150],
    ['ultra', 300],
  ]) {
    await page.evaluate((quality) => show('own', { quality }), quality)
    await page.waitForTimeout(200)
    await expect.poll(() => page.evaluate(() => document.querySelector('canvas').width)).toBe(width)
  }
  expect(await page.evaluate(() => seen.ready)).toBe(1)
})

test('a heightmap loads from a URL in any format that the browser shows, and a missing one is reported', async () => {
  const { page } = await showScene('heightmap', { heightmap: '/missing.png' })
  await ready(page)
  expect(await page.evaluate(() => seen.errors)).toEqual([
    expect.stringMatching(/<Terrain>: heightmap "\/missing.png" would not load/),
  ])
  await page.evaluate(() => {
    const canvas = document.createElement('canvas')
    Object.assign(canvas.getContext('2d'), { fillStyle: '#808080' }).fillRect(0, 0, 300, 150)
    show('heightmap', { heightmap: canvas.toDataURL('image/jpeg'), range: [0, -255] })
  })
  await expect
    .poll(() => page.evaluate(() => world.scope.ground.heightAt(0, 0)), { timeout: 30_000 })
    .toBeCloseTo(-128, 0)
})

test('a classic renderer gets an error that shows the fix', async () => {
  const { page } = await showScene('classic')
  await page.waitForFunction(() => seen.errors.length > 0)
  expect(await page.evaluate(() => seen.errors)).toEqual([
    expect.stringMatching(/classic WebGLRenderer[\s\S]*<Canvas gl=\{createRenderer\}>/),
  ])
})
