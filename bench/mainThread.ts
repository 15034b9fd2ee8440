import type { HeadlessScene } from 'backlot/headless'
import { handlesOf } from '../src/systems/renderer/describe.js'

/**
 * The main thread's milliseconds for each of some frames. Everything is encoded, validated and uploaded as usual, but
 * the command buffers are dropped: a software GPU would take the main thread's core, and hours.
 */
export async function mainThreadTimes(
  scene: HeadlessScene,
  frames: number,
  beforeFrame: (frame: number) => void,
): Promise<number[]> {
  const { queue } = handlesOf(scene.renderer).device!
  const submit = queue.submit.bind(queue)
  const replace = (value: GPUQueue['submit']): unknown =>
    Object.defineProperty(queue, 'submit', { value, configurable: true })
  const times: number[] = []
  replace(() => submit([]))
  try {
    for (let frame = 0; frame < frames; frame++) {
      beforeFrame(frame)
      times.push((await scene.step()).mainTime)
    }
  } finally {
    replace(submit)
  }
  return times
}
