import { resolve } from 'node:path'
import { PNG } from 'pngjs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { alias } from '../../scripts/entries.mjs'
import { serveApp, visit } from '../support/browser.js'
import { figureBvh } from '../support/bvhFile.js'
import { figureFbx } from '../support/fbxFile.js'
import { IMAGES } from '../support/images.js'
import { figureGlb, figureGltf, figureVrm } from '../support/modelFiles.js'
import { difference, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

let app
beforeAll(async () => {
  app = await serveApp({ configFile: false, root: resolve(import.meta.dirname, 'pages/actor'), resolve: { alias } })
})
afterAll(() => app?.close())

const PATIENCE = { timeout: 60_000 }
const MARKUP = '<img src=x>.bvh'

const isDrawn = (r, g, b) => Math.abs(r - 0x1b) + Math.abs(g - 0x20) + Math.abs(b - 0x26) > 30
/** The two colours of the generated figure's texture, and the stick figure's. */
const isRed = (r, g, b) => r > 150 && g < 70 && b < 70
const isBlue = (r, g, b) => b > 150 && r < 70 && g < 70
const isStick = (r, g, b) => r > 170 && g > 110 && g < r * 0.9 && b < g * 0.85

const choose = (page, files) =>
  page.setInputFiles(
    'input[type=file]',
    Object.entries(files).map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) })),
  )

const drop = (page, name, text) =>
  page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], name))
      document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
    },
    [name, text],
  )

const row = (page, name) =>
  page
    .locator('tr', { has: page.getByText(name, { exact: true }) })
    .locator('td')
    .allTextContents()

/** How far each actor, which is two groups above its ring, has gone. */
const travels = (page) =>
  page.evaluate(() =>
    fiber()
      .scene.getObjectsByProperty('isMesh', true)
      .filter(({ geometry }) => geometry.type === 'RingGeometry')
      .map((ring) => ring.parent.parent.position.length()),
  )

test.each([
  ['webgpu', ''],
  ['webgl2', '?webgl'],
])("on %s a built-in actor walks, and the drop-in story plays a visitor's files", async (backend, query) => {
  const { page, complaints } = await visit(app.url + query, { width: 480, height: 200 })
  const outside = []
  page.on(
    'request',
    (request) =>
      request
        .url()
        .replace(/^blob:/, '')
        .startsWith(app.url) || outside.push(request.url()),
  )
  const picture = async () => PNG.sync.read(await page.screenshot({ clip: await page.locator('canvas').boundingBox() }))
  const seen = (colour, rows?) => expect.poll(async () => share(await picture(), colour, rows), PATIENCE)
  const step = () => page.evaluate(() => world.clock.step(20))

  await page.evaluate(() => show('person'))
  await page.waitForFunction(() => world.status.getState().ready)
  expect(await page.evaluate(() => world.status.getState().backend)).toBe(backend)
  await seen(isDrawn).toBeGreaterThan(0.02)
  const before = await picture()
  await step()
  await expect.poll(async () => difference(before, await picture()).mean, PATIENCE).toBeGreaterThan(0.2)

  await page.evaluate(() => show('bench'))
  await choose(page, { ...(await figureGltf()), 'cut.glb': (await figureGlb()).subarray(0, 200) })
  await page.getByRole('button', { name: 'Remove figure.gltf' }).waitFor()
  await drop(page, MARKUP, figureBvh({ rename: (name) => `mocap_${name}` }))
  await expect.poll(() => row(page, 'leftUpperArm'), PATIENCE).toEqual(['mocap_LeftArm', 'LeftArm'])
  expect(await row(page, 'Units, guessed')).toEqual(['centimetres', 'metres'])
  expect(await page.locator('.problem').allTextContents()).toEqual([expect.stringMatching(/^"cut.glb" is cut short/)])
  expect(await page.getByRole('list', { name: 'Files' }).textContent()).toContain(MARKUP)
  await seen(isRed, [0, 0.5]).toBeGreaterThan(0.002)
  await seen(isBlue, [0.5, 1]).toBeGreaterThan(0.002)
  await seen(isStick, [0, 0.5]).toBeGreaterThan(0.002)
  // The generated walk only travels.
  await page.getByLabel('Root motion').press('Space')
  await expect.poll(async () => (await step(), Math.min(...(await travels(page)))), PATIENCE).toBeGreaterThan(0.1)
  const [source, model] = await travels(page)
  expect(model / source).toBeCloseTo(1, 1)

  const textures = () => page.evaluate(() => fiber().gl.info.memory.textures)
  const held = await textures()
  await page.getByRole('button', { name: 'Remove figure.gltf' }).press('Enter')
  await seen(isBlue).toBe(0)
  await expect.poll(textures, PATIENCE).toBeLessThan(held)

  const others = SOAK && {
    'draco.glb': await figureGlb({ compression: 'draco', image: 'ktx2' }),
    'figure.vrm': await figureVrm(1),
    'figure.fbx': figureFbx({ binary: true, embedded: IMAGES.png() }),
  }
  for (const [name, bytes] of Object.entries(others)) {
    await choose(page, { [name]: bytes })
    await seen(isBlue).toBeGreaterThan(0.002)
    await page.getByRole('button', { name: `Remove ${name}` }).press('Enter')
    await seen(isBlue).toBe(0)
  }
  expect({ complaints, outside }).toEqual({ complaints: [], outside: [] })
})
