import { useEffect } from 'react'
import type { EventKind, EventOf } from '../stores/events.js'
import type { RandomStream } from '../systems/base/random.js'
import { useLatest } from './useLatest.js'
import { useRaise } from './useRaise.js'
import { useWorldFor } from './useWorld.js'

/** Calls a handler for each event of a kind, or of any with `'*'`. If it throws, the error goes to the nearest boundary. */
export function useEvent<K extends EventKind | '*'>(
  kind: K,
  handler: (event: EventOf<K>, random: RandomStream) => void,
): void {
  const { events } = useWorldFor('useEvent')
  const latest = useLatest(handler)
  const raise = useRaise()
  useEffect(
    () =>
      events.subscribe(kind, (event, random) => {
        try {
          latest.current(event, random)
        } catch (error) {
          raise(error)
        }
      }),
    [events, kind, latest, raise],
  )
}
