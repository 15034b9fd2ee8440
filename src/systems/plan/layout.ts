import type { Region } from '../base/region.js'
import type { Area, Bench, Building, Place, Spot, Street } from './plan.js'

/** A straight piece of the network that people walk on. All of its width is clear of buildings. */
export interface Walk {
  /** Indices in `Layout.corners`. */
  from: number
  to: number
  /** Metres to each side of the middle. */
  halfWidth: number
  /** Whether it lies on a carriageway. These are painted as crossings, or raised as islands if they run along it. */
  crossing: boolean
  /** How many people it draws for its length. An ordinary street's pavement is 1. */
  bustle: number
}

export interface LaidPlace extends Required<Omit<Place, 'name' | 'building'>>, Pick<Place, 'name' | 'building'> {
  /** The walk from which a straight line reaches the door, clear of buildings and carriageways, or −1. */
  walk: number
}

export interface LaidBench extends Bench {
  /** As for a place. */
  walk: number
}

/** Metres. Two sit on a bench, one to each side of its middle. */
export const BENCH = { length: 1.7, depth: 0.5, seatOffset: 0.4 } as const
/** Metres of radius that people and the player keep clear of. */
export const POST_RADIUS = { lamp: 0.12, tree: 0.3 } as const

/**
 * A checked plan with its defaults filled in, and all that follows from it. The town draws this and the crowd walks
 * it, so they agree. Each part depends only on what is near it, never on the plan's size or order.
 */
export interface Layout {
  bounds: Region
  nodes: readonly Spot[]
  streets: readonly (Required<Omit<Street, 'name'>> & Pick<Street, 'name'>)[]
  buildings: readonly Building[]
  areas: readonly Area[]
  places: readonly LaidPlace[]
  benches: readonly LaidBench[]
  lamps: readonly Spot[]
  trees: readonly Spot[]
  corners: readonly Spot[]
  walks: readonly Walk[]
}
