import type { Frame } from '../base/frame.js'
import type { Room } from '../world/room.js'

/**
 * Where a band plays, in metres. Its frame stands on the deck, in the middle of the front edge. The band faces −Z, and
 * the deck runs back to `depth`.
 */
export interface Platform {
  readonly frame: Frame
  readonly width: number
  readonly depth: number
  /** From the audience's floor up to the deck, and from the deck up to the ceiling or the roof. */
  readonly rise: number
  readonly headroom: number
  /** `null` outdoors. */
  readonly room: Room | null
}

/** Metres of outdoor stage for an audience of none, and of `FESTIVAL` or more. */
const SMALL = { width: 7, depth: 4.5, rise: 0.9, headroom: 4 } as const
const LARGE = { width: 13, depth: 7, rise: 1.5, headroom: 7 } as const
const FESTIVAL = 2000

/** The size of an outdoor stage that suits an audience. */
export function outdoorSize(audience: number): Omit<Platform, 'frame' | 'room'> {
  const share = Math.min(Math.sqrt(audience / FESTIVAL), 1)
  const at = (key: keyof typeof SMALL): number => SMALL[key] + (LARGE[key] - SMALL[key]) * share
  return { width: at('width'), depth: at('depth'), rise: at('rise'), headroom: at('headroom') }
}

/** Metres from an outdoor stage's front edge to its barrier. */
export const pitOf = ({ rise }: Platform): number => 0.6 + rise

/** Metres: half the width of the fenced way down the middle of a festival's audience, and how far out it ends. */
const GANGWAY = { half: 1.35, length: 16 } as const

export const gangwayOf = ({ width, room }: Platform): typeof GANGWAY | null =>
  !room && width >= LARGE.width ? GANGWAY : null
