import type { Phase } from './phases.js'
import type { Scheduler } from './scheduler.js'

/** Adds one of a world's own ticks. They call the user's listeners, and one that throws must not end them. */
export function addOwnTick(scheduler: Scheduler, phase: Phase, order: number, tick: () => void): void {
  const guarded = (): void => {
    try {
      tick()
    } catch (error) {
      console.error(error)
    }
  }
  scheduler.add(phase, guarded, { order })
}
