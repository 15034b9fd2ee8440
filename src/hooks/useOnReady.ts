import { useEffect } from 'react'
import { report } from '../systems/base/errors.js'
import type { WorldHandle } from '../systems/world/world.js'
import { useLatest } from './useLatest.js'

/** Hands over a world once it is ready. If nothing has given it its input, that is fetched first. */
export function useOnReady(
  world: WorldHandle,
  onReady: ((world: WorldHandle) => void) | undefined,
  onError: ((error: Error) => void) | undefined,
): void {
  const latest = useLatest({ onReady, onError })
  useEffect(() => {
    let mounted = true
    const announce = (): void => void (mounted && latest.current.onReady?.(world))
    const complete = (): Promise<unknown> | null =>
      world.idleInput || !latest.current.onReady
        ? null
        : import('../systems/input/onDemand.js').then(
            ({ inputOf }) => inputOf(world),
            (error: Error) => report(latest.current.onError, error),
          )
    // Asked for now, it has nearly always come by the time that it is needed.
    const early = complete()
    const stop = world.status.subscribe(({ ready }) => {
      if (!ready) return
      stop()
      const wait = world.idleInput ? null : (early ?? complete())
      if (wait) void wait.then(announce)
      else announce()
    })
    return () => {
      mounted = false
      stop()
    }
  }, [world, latest])
}
