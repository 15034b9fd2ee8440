import type { Signal } from '../base/signal.js'
import { LocalClock } from './localClock.js'
import type { Phase } from './phases.js'
import type { Scheduler } from './scheduler.js'
import { Scope } from './scope.js'
import type { WorldEvents, WorldHandle } from './world.js'

/**
 * A world as one location sees it: with a scope of its own, and with a clock, ticks and event handlers that rest while
 * the location does. All else is the world's own, by prototype.
 *
 * @param changed Fires when what `runs` gives may have changed.
 */
export function localWorld(world: WorldHandle, runs: (phase: Phase) => boolean, changed: Signal): WorldHandle {
  const whole = world.scheduler
  const scheduler: Pick<Scheduler, keyof Scheduler> = {
    get stepping() {
      return whole.stepping
    },
    time: (timer) => whole.time(timer),
    run: (phase, elapsed) => whole.run(phase, elapsed),
    frame: (elapsed) => whole.frame(elapsed),
    add: (phase, tick, options) =>
      whole.add(phase, typeof tick === 'function' ? (delta) => runs(phase) && tick(delta) : tick, {
        ...options,
        name: options?.name ?? String(tick),
      }),
  }
  const hear = world.events.subscribe as (kind: unknown, handler: unknown) => () => void
  const subscribe = (kind: unknown, handler?: (...heard: unknown[]) => void): (() => void) =>
    hear(kind, typeof handler === 'function' ? (...heard: unknown[]) => runs('simulate') && handler(...heard) : handler)
  const events = { ...world.events, subscribe } as WorldEvents
  const clock = new LocalClock(world.clock)
  changed.subscribe(() => clock.run(runs('simulate'), world.clock.tick - Number(whole.stepping)))
  const whileCurrent: WorldHandle['whileCurrent'] = (start) => {
    let undo: (() => void) | null = null
    const review = (current = runs('update')): void => {
      if (current) return void (undo ??= start())
      undo?.()
      undo = null
    }
    const stop = changed.subscribe(() => review())
    review()
    return () => (stop(), review(false))
  }
  return Object.assign(Object.create(world), {
    clock,
    whileCurrent,
    scheduler,
    events,
    scope: new Scope(world.scope.focus),
    written: new Map(),
  })
}
