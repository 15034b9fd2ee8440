import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { PNG } from 'pngjs'
import { afterAll, beforeAll, describe, expect, onTestFailed, test } from 'vitest'
import { launchChromium, openPage, serveFolder } from '../support/browser.js'
import { SOAK } from '../support/soak.js'

/** These run on WebGL2 as well. */
const MAIN = [
  'world--meadow',
  'weather--states',
  'player--course',
  'town--night',
  'interior--pub',
  'bandgig--alone',
  'megacity--avenue',
  'pursuit--still-camera',
]
const SHORT = { webgpu: ['sky--hour', 'input--live-and-rebinding'], webgl2: ['actor--person'] }

function buildStorybook() {
  const folder = mkdtempSync(join(tmpdir(), 'backlot-storybook-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  const { NODE_ENV: _, ...env } = process.env
  const args = ['storybook', 'build', '--quiet', '--disable-telemetry', '--output-dir', folder]
  execFileSync('npx', args, { cwd: resolve(import.meta.dirname, '../..'), env, stdio: 'pipe' })
  return folder
}

const folder = process.env.BACKLOT_STORYBOOK || buildStorybook()
const { entries } = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8'))
const stories = Object.keys(entries).filter((id) => entries[id].type === 'story')

let server, browser
beforeAll(async () => void ([server, browser] = await Promise.all([serveFolder(folder), launchChromium()])))
afterAll(() => Promise.all([server?.close(), browser?.close()]))

test('the stories that are named here exist', () => {
  expect(stories).toEqual(expect.arrayContaining([...MAIN, ...Object.values(SHORT).flat()]))
})

/** Runs in the page: resolves when a story has been ready for half a second of its own time, or has failed. */
function hasRun(id) {
  if (document.body.matches('.sb-show-errordisplay, .sb-show-nopreview')) return true
  if (window.shown?.id !== id) return false
  const { time } = shown.world.clock
  return time > (shown.since ??= time) + 0.5
}

describe.each(Object.entries(SOAK ? { webgpu: stories, webgl2: MAIN } : SHORT))('on %s', (backend, ids) => {
  // One page goes from story to story, as a reader does, so each story is unmounted too.
  let visited
  const close = () => visited?.page.close().finally(() => (visited = null))
  afterAll(close)

  test.each(ids)('%s draws, with a clean console', async (storyId) => {
    onTestFailed(close)
    const url = `${server.url}iframe.html?id=${storyId}&quality=minimal${backend === 'webgl2' ? '&webgl' : ''}`
    await visited?.page.evaluate(
      (storyId) => __STORYBOOK_ADDONS_CHANNEL__.emit('setCurrentStory', { storyId, viewMode: 'story' }),
      storyId,
    )
    const { page, complaints, strays } = (visited ??= await openPage(browser, url, { width: 128, height: 96 }))
    await page.waitForFunction(hasRun, storyId)
    expect(complaints).toEqual([])
    expect(await page.evaluate(() => [shown.id, shown.world.status.getState().backend])).toEqual([storyId, backend])

    const clip = await page.locator('canvas').first().boundingBox()
    const { data } = PNG.sync.read(
      await page.screenshot({
        clip,
        style: '.story-view :not(canvas) { visibility: hidden } canvas { visibility: visible }',
      }),
    )
    expect(new Set(Array.from({ length: data.length / 4 }, (_, i) => data.readUInt32BE(i * 4))).size).toBeGreaterThan(
      50,
    )
    expect([complaints, strays]).toEqual([[], []])
  })
})
