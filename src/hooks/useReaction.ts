import { useEffect } from 'react'
import type { EventKind } from '../stores/events.js'
import { checkEnvelope, type Envelope } from '../systems/world/envelope.js'
import { useLatest } from './useLatest.js'
import { useWorldFor } from './useWorld.js'

/** Plays an envelope on each event of a kind, in place of the built-in one. */
export function useReaction(kind: EventKind, envelope: Envelope): void {
  const world = useWorldFor('useReaction')
  const latest = useLatest(checkEnvelope(envelope))
  useEffect(() => world.whileCurrent(() => world.conductor.react(kind, () => latest.current)), [world, kind, latest])
}
