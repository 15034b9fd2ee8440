import { createWorld, Stage } from 'backlot/systems'
import fc from 'fast-check'
import { PerspectiveCamera, Scene } from 'three/webgpu'
import { afterEach, expect, test, vi } from 'vitest'
import { AutoTuner } from '../../src/systems/stage/autoTuner.js'

afterEach(() => vi.unstubAllGlobals())

/** Feeds a tuner for some seconds, and gives each drop that it moved to. */
function feed(tuner, seconds, frameAt) {
  const drops = []
  for (let time = 0; time < seconds;) {
    const [before, frame] = [tuner.drop, frameAt(tuner.drop)]
    tuner.sample(frame)
    time += frame
    if (tuner.drop !== before) drops.push(tuner.drop)
  }
  return drops
}
const [FAST, SLOW] = [() => 1 / 64, () => 1 / 32]

test('it lowers only after two bad windows in a row, and raises slowly', () => {
  const tuner = new AutoTuner(3)
  for (let i = 0; i < 5; i++) expect([...feed(tuner, 1, SLOW), ...feed(tuner, 1, FAST)]).toEqual([])
  expect(feed(tuner, 2, SLOW)).toEqual([1])
  expect(feed(tuner, 11, FAST)).toEqual([])
  expect(feed(tuner, 1, FAST)).toEqual([0])
})

test('it never oscillates, wherever the machine gives out', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 5 }), (needed) => {
      const tuner = new AutoTuner(3)
      const frameAt = (drop) => (drop < needed ? SLOW() * 1.2 ** (5 - drop) : FAST())
      expect(feed(tuner, 60, frameAt).length).toBeLessThanOrEqual(5)
      expect([feed(tuner, 600, frameAt), tuner.drop]).toEqual([[], Math.min(needed, 3)])
    }),
    { numRuns: 20 },
  )
})

test('it goes back for good when lowering gains nothing', () => {
  expect(feed(new AutoTuner(3), 600, SLOW)).toEqual([1, 2, 3, 0])
})

test('hiccups far apart close no step', () => {
  const tuner = new AutoTuner(3)
  for (let i = 0; i < 3; i++) expect([...feed(tuner, 2, SLOW), ...feed(tuner, 300, FAST)]).toEqual([1, 0])
})

test('a stage ignores loading, a hidden tab and a pin, and otherwise follows it', async () => {
  const world = createWorld()
  const stage = new Stage({ world, renderer: null, scene: new Scene(), camera: new PerspectiveCamera() })
  const after = (frames) => {
    for (let i = 0; i < frames; i++) world.scheduler.frame(1 / 16)
    return world.status.getState().quality
  }
  expect([after(100), stage.ready]).toEqual(['high', false])
  await new Promise((resolve) => setTimeout(resolve))
  vi.stubGlobal('document', { hidden: true })
  expect([after(100), stage.ready]).toEqual(['high', true])
  vi.stubGlobal('document', { hidden: false })
  world.settings.getState().set({ pinnedQuality: 'ultra' })
  expect(after(100)).toBe('ultra')
  world.settings.getState().set({ pinnedQuality: null })
  expect([after(31), after(1), after(64)]).toEqual(['high', 'medium', 'minimal'])
  expect(stage.shadows).toBe('sun')
})
