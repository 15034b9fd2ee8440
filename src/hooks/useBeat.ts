import { useEffect, useMemo } from 'react'
import type { WorldEvent } from '../stores/events.js'
import { Check } from '../systems/base/check.js'
import type { Beat } from '../systems/gig/beat.js'
import { silence } from '../systems/gig/music/passages.js'
import { findMusic } from '../systems/gig/music/register.js'
import type { WorldHandle } from '../systems/world/world.js'
import { useLatest } from './useLatest.js'
import { useRaise } from './useRaise.js'
import { useWorldFor } from './useWorld.js'

export type BeatHandler = (event: WorldEvent<'beat'>) => void

const check = /* @__PURE__ */ new Check('useBeat')

/** A beat whose every field is looked up as it is read. */
function liveBeat(world: WorldHandle, gig: string | undefined): Beat {
  const none = silence()
  const beat = {} as Beat
  for (const key of Object.keys(none) as (keyof Beat)[])
    Object.defineProperty(beat, key, { enumerable: true, get: () => (findMusic(world, gig) ?? none)[key] })
  return beat
}

/**
 * The music of the world's first `<BandGig>`, or of the one with an id. Read its fields in a tick or a handler: they are
 * always up to date, and it never renders again. With no such gig it rests.
 */
export function useBeat(gig?: string): Beat
/** Also calls a handler on each beat that is played. If it throws, the error goes to the nearest boundary. */
export function useBeat(onBeat: BeatHandler | undefined, gig?: string): Beat
export function useBeat(first?: BeatHandler | string, second?: string): Beat {
  const world = useWorldFor('useBeat')
  const gig = typeof first === 'string' ? first : second
  const onBeat = check.callback('the handler', typeof first === 'string' ? undefined : first)
  if (gig !== undefined && typeof gig !== 'string')
    check.refuse('gig', gig, "Give a gig's id, or nothing for the first.")
  const latest = useLatest(onBeat)
  const raise = useRaise()
  const listening = onBeat !== undefined
  useEffect(() => {
    if (!listening) return
    return world.events.subscribe('beat', (event) => {
      try {
        if (event.gig === (gig ?? findMusic(world, undefined)?.id)) latest.current?.(event)
      } catch (error) {
        raise(error)
      }
    })
  }, [world, gig, listening, latest, raise])
  return useMemo(() => liveBeat(world, gig), [world, gig])
}
