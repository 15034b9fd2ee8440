import { expect, test } from 'vitest'
import { ready, showScene } from '../support/pages.js'
import { share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

test.runIf(SOAK)('WebGL2 draws a gig in the colours of its lights', async () => {
  const { page, picture, complaints } = await showScene(
    'gig',
    { audience: 20, colors: ['#00ff00'] },
    { query: '?webgl', width: 240, height: 135 },
  )
  await ready(page)
  expect(await page.evaluate(() => world.status.getState().backend)).toBe('webgl2')
  expect(share(await picture(), (r, g, b) => g > 80 && g > 1.5 * r && g > 1.5 * b)).toBeGreaterThan(0.03)
  expect(complaints).toEqual([])
})

test('real audio: a bad file is reported, a blocked one waits for a click, and then its tempo is found', async () => {
  const props = { render: false, audience: 0, lineUp: ['singer'] }
  const { page, complaints } = await showScene(
    'gig',
    { ...props, audio: 'data:audio/wav;base64,AAAAAAAA' },
    { query: '?webgl', width: 32, height: 32 },
  )
  await ready(page)
  await page.evaluate(() => world.clock.resume())
  await page.waitForFunction(() => seen.errors.length > 0 && seen.beats.length > 0)
  expect(await page.evaluate(() => seen.errors)).toEqual([expect.stringMatching(/^<BandGig>: audio .* will not play/)])

  const bpm = await page.evaluate(async (props) => {
    // Evaluating counts as a gesture, so the browser's own refusal cannot be had here.
    const { play } = HTMLMediaElement.prototype
    let allowed = false
    document.addEventListener('pointerdown', () => (allowed = true))
    HTMLMediaElement.prototype.play = function () {
      window.element = this
      return allowed ? play.call(this) : Promise.reject(new DOMException('', 'NotAllowedError'))
    }
    const groove = await makeGroove(7)
    seen.beats.length = 0
    show('gig', { ...props, audio: groove.url })
    return groove.bpm
  }, props)
  await page.waitForFunction(() => window.element && seen.beats.length > 1)
  expect(await page.evaluate(() => element.paused)).toBe(true)

  await page.mouse.click(10, 10)
  await page.waitForFunction((bpm) => element.currentTime > 0.5 && Math.abs(gig.current.beat.bpm - bpm) < 0.2, bpm)
  await page.evaluate(() => (element.currentTime = 20))
  await page.waitForFunction(() => element.currentTime > 21)
  const { seconds, beat } = await page.evaluate(() => {
    element.pause()
    return new Promise((resolve) =>
      setTimeout(() => resolve({ seconds: element.currentTime, beat: { ...gig.current.beat } }), 300),
    )
  })
  expect(Math.abs(beat.beats - (seconds * bpm) / 60)).toBeLessThan(0.1)
  expect(beat).toMatchObject({ playing: false, section: 'chorus' })
  expect(await page.evaluate(() => seen.errors.length)).toBe(1)
  expect(complaints).toEqual([])
})
