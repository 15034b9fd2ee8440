import { useEffect } from 'react'
import type { Phase } from '../systems/world/phases.js'
import type { Tick, TickOptions } from '../systems/world/scheduler.js'
import { useLatest } from './useLatest.js'
import { useRaise } from './useRaise.js'
import { useWorldFor } from './useWorld.js'

export interface UseTickOptions extends Pick<TickOptions, 'order' | 'name'> {
  /** Default true. */
  enabled?: boolean
}

/** Runs a function in one phase of every frame. If it throws, it stops and the error goes to the nearest boundary. */
export function useTick(phase: Phase, tick: Tick, { order, name, enabled = true }: UseTickOptions = {}): void {
  const { scheduler } = useWorldFor('useTick')
  const latest = useLatest(tick)
  const onError = useRaise()
  // A passive effect, since Suspense undoes layout effects while a sibling loads.
  useEffect(() => {
    if (!enabled) return
    return scheduler.add(phase, (delta) => latest.current(delta), {
      order,
      onError,
      name: name ?? String(latest.current),
    })
  }, [scheduler, phase, order, name, enabled, latest, onError])
}
