import { renderScene } from 'backlot/headless'
import { expect, onTestFinished, test } from 'vitest'
import { heldBytes } from '../../bench/crowd/measure.js'
import { WEATHERS } from '../../demo/choices.js'
import { DEFAULTS } from '../../demo/settings/settings.js'
import Showcase from '../../demo/Showcase.js'
import { installWebGpu } from '../../src/headless/environment.js'
import { SOAK } from '../support/soak.js'

/** Seconds of each hour that are simulated step by step, seconds between drawn frames, and hours between new props. */
const [LIVED, FRAME, SPELL] = SOAK ? [180, 10, 1] : [10, 5, 3]
/** The hours after which the heap is read. Until the first, hot code is being compiled and the city's cache is filling. */
const [WARM, END] = [
  [15, 16],
  [22, 23],
]
const STEPS_AN_HOUR = 3600 * 60
const MEGABYTE = 2 ** 20

/** Everything is made, uploaded and validated as usual, but not run: memory is the same, and a day takes minutes. */
async function skipGpuWork() {
  await installWebGpu()
  const { submit } = GPUQueue.prototype
  GPUQueue.prototype.submit = function () {
    return submit.call(this, [])
  }
  onTestFinished(() => void (GPUQueue.prototype.submit = submit))
}

/** Moves the clock on to a step, and runs none of those between. */
function jumpTo(clock, tick) {
  clock.step(tick - clock.tick)
  clock.advance(0)
  while (clock.takeStep());
}

/** The film runs through it all, but for every eighth spell, which the visitor spends on foot. */
const showcaseAt = (spell) => (
  <Showcase
    settings={{ ...DEFAULTS, hour: (spell * SPELL + 18) % 24, weather: WEATHERS[spell % WEATHERS.length] }}
    playing={spell % 8 === 3}
  />
)

test('a day in the showcase leaves the heap and GPU memory flat', async () => {
  await skipGpuWork()
  const options = { width: 128, height: 72, seed: 7, quality: 'minimal', budgeted: !SOAK }
  const scene = await renderScene(showcaseAt(0), options)
  onTestFinished(() => scene.unmount())
  const { clock, events, stage } = scene.world
  const [heard, visited] = [new Set(), new Set()]
  events.subscribe('*', ({ kind }) => heard.add(kind))
  clock.scale = FRAME / 0.1

  const [heap, gpu] = [[], []]
  for (let hour = 0; hour < 24; hour++) {
    if (hour % SPELL === 0) await scene.rerender(showcaseAt(hour / SPELL))
    await scene.step(LIVED / FRAME, { delta: 0.1, draw: 'all' })
    jumpTo(clock, (hour + 1) * STEPS_AN_HOUR)
    visited.add(stage.backstage.current)
    const { bytes, buffers, textures } = await scene.stats()
    gpu.push({ bytes, buffers, textures })
    if (WARM.includes(hour) || END.includes(hour)) heap[hour] = heldBytes() / MEGABYTE
  }

  expect([Math.round(clock.time / 3600), visited.size]).toEqual([24, 2])
  expect([...heard]).toEqual(expect.arrayContaining(['beat', 'cut']))
  // Some buffers are made when they are first drawn from, so the film must have been seen through.
  const seen = gpu.slice(SOAK ? 1 : WARM[0])
  expect(seen).toEqual(seen.map(() => seen[0]))
  // The lesser of two readings, since an upload's copy may not have been let go yet.
  const [warm, end] = [WARM, END].map((pair) => Math.min(...pair.map((hour) => heap[hour])))
  if (SOAK) console.log(`Heap and arrays: ${warm.toFixed(1)} MB after 16 hours, ${end.toFixed(1)} MB at the end.`)
  expect(end - warm).toBeLessThan(2.5)
})
