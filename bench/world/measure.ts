import { getHeapStatistics } from 'node:v8'
import type { HeadlessScene } from 'backlot/headless'
import { PHASES, type Phase } from '../../src/systems/world/phases.js'
import { mainThreadTimes } from '../mainThread.js'
import { median } from '../report.js'

/** Runs frames for some milliseconds, and at least some, with nothing executed. Gives each one's main-thread time. */
export async function runFor(scene: HeadlessScene, milliseconds: number, least: number): Promise<number[]> {
  const times: number[] = []
  for (const end = performance.now() + milliseconds; times.length < least || performance.now() < end;)
    times.push(...(await mainThreadTimes(scene, 1, () => {})))
  return times
}

/** The median milliseconds of each phase over some frames. */
export async function phaseTimes(scene: HeadlessScene, frames: number): Promise<Record<Phase, number>> {
  const times = new Map(PHASES.map((phase): [Phase, number[]] => [phase, []]))
  const stop = scene.world.scheduler.time((phase, milliseconds) => times.get(phase)!.push(milliseconds))
  await mainThreadTimes(scene, frames, () => {})
  stop()
  return Object.fromEntries([...times].map(([phase, all]) => [phase, median(all)])) as Record<Phase, number>
}

/** Bytes that a frame allocates: in three's drawing, which is the `render` phase, and in all the rest. */
export interface Garbage {
  drawing: number
  rest: number
}

/** The medians over some frames. One in which the collector ran shows a loss, and is left out. */
export async function garbage(scene: HeadlessScene, frames: number): Promise<Garbage> {
  const marks = new Float64Array(4)
  const mark = (i: number) => (): void => void (marks[i] = getHeapStatistics().used_heap_size)
  const samples = { drawing: [] as number[], rest: [] as number[] }
  const { scheduler } = scene.world
  const stops = [
    scheduler.add('input', mark(0), { order: -Number.MAX_VALUE, name: '' }),
    scheduler.add('render', mark(1), { order: -Number.MAX_VALUE }),
    scheduler.add('render', mark(2), { order: Number.MAX_VALUE }),
    scheduler.add('end', mark(3), { order: Number.MAX_VALUE }),
  ]
  for (let frame = 0; frame < frames; frame++) {
    await mainThreadTimes(scene, 1, () => {})
    const [before, drawing, after] = [1, 2, 3].map((i) => marks[i] - marks[i - 1])
    if (Math.min(before, drawing, after) < 0) continue
    samples.drawing.push(drawing)
    samples.rest.push(before + after)
  }
  for (const stop of stops) stop()
  return { drawing: median(samples.drawing), rest: median(samples.rest) }
}
