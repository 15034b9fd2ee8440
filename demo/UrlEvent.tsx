import { useWorld, useWorldStatus, type WorldEvent } from 'backlot'
import { useEffect, useRef } from 'react'

/** Fires the event that `?event=` names, once the world is ready. */
export function UrlEvent(): null {
  const { events } = useWorld()
  const fired = useRef(false)
  const ready = useWorldStatus((status) => status.ready)
  useEffect(() => {
    const kind = new URLSearchParams(location.search).get('event')
    if (!ready || fired.current || !kind || kind === '*') return
    fired.current = true
    events.emit({ kind } as WorldEvent)
  }, [events, ready])
  return null
}
