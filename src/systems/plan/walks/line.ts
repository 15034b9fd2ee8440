import type { Spot } from '../plan.js'

export interface Traits {
  role: 'pavement' | 'footway' | 'square' | 'crossing'
  halfWidth: number
  bustle: number
}

/** Where a walk is wanted, before it is fitted between obstacles and joined to others. */
export interface Line {
  a: Spot
  b: Spot
  traits: Traits
}

/** Metres. */
export const LONGEST_WALK = 16
/** Metres to each side, under which a gap is not worth a walk. */
export const LEAST_ROOM = 0.4

export const CROSSING: Traits = { role: 'crossing', halfWidth: 1.4, bustle: 0.4 }
