import type { HeadlessScene } from 'backlot/headless'
import { handlesOf } from '../src/systems/renderer/describe.js'

/**
 * Does some work in which everything is encoded, validated and uploaded as usual, but the command buffers are dropped:
 * a software GPU would take the main thread's core, and hours.
 */
export async function unexecuted<T>(scene: HeadlessScene, work: () => Promise<T>): Promise<T> {
  const { queue } = handlesOf(scene.renderer).device!
  const { submit } = queue
  const replace = (value: GPUQueue['submit']): unknown =>
    Object.defineProperty(queue, 'submit', { value, configurable: true })
  replace(() => submit.call(queue, []))
  try {
    return await work()
  } finally {
    replace(submit)
  }
}

/** The main thread's milliseconds for each of some frames, which are not executed. */
export function mainThreadTimes(
  scene: HeadlessScene,
  frames: number,
  beforeFrame: (frame: number) => void,
): Promise<number[]> {
  return unexecuted(scene, async () => {
    const times: number[] = []
    for (let frame = 0; frame < frames; frame++) {
      beforeFrame(frame)
      times.push((await scene.step()).mainTime)
    }
    return times
  })
}
