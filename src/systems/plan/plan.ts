/** A point on the ground in world metres. */
export type Spot = readonly [x: number, z: number]

export const STREET_KINDS = ['high', 'street', 'lane', 'path', 'crossing', 'motorway', 'rail'] as const

/**
 * `high` and `street` are carriageways, and people keep to their pavements. They use the whole width of a `lane` (a
 * shared or pedestrian street), a `path` and a `crossing`, and never a `motorway` or `rail`.
 */
export type StreetKind = (typeof STREET_KINDS)[number]

/** A straight piece of street between two of the plan's `nodes`. */
export interface Street {
  from: number
  to: number
  /** Default `'street'`. */
  kind?: StreetKind
  /** Metres, without pavements. The default follows the kind. */
  width?: number
  /** Metres of pavement to the left and right of a carriageway, looking from `from` to `to`. 0 where it has none. */
  pavement?: readonly [left: number, right: number]
  name?: string
}

export const ROOFS = ['flat', 'gabled', 'hipped', 'mansard'] as const

export interface Building {
  /** Its corners, in either direction. */
  outline: readonly Spot[]
  /** Courtyards. */
  holes?: readonly (readonly Spot[])[]
  /** Storeys. The seed chooses whatever is left out. */
  levels?: number
  /** Metres to the eaves. */
  height?: number
  roof?: (typeof ROOFS)[number]
  /** A CSS colour for the walls. */
  color?: string
}

export const PLACE_KINDS = ['shop', 'cafe', 'restaurant', 'pub', 'venue', 'service', 'home'] as const

export type PlaceKind = (typeof PLACE_KINDS)[number]

/** Hours from midnight. A close at or before the opening is on the next day. `days` count from Monday, 0. Default: all. */
export interface OpeningSpan {
  open: number
  close: number
  days?: readonly number[]
}

/** Somewhere that people go into. */
export interface Place {
  /** Unique in its plan. */
  id: string
  kind: PlaceKind
  /** What its sign says. */
  name?: string
  /** The middle of the threshold, on the wall. */
  door: Spot
  /** The heading of someone who walks out of it, in radians about Y. At 0 that is −Z. */
  facing: number
  /** Its index in `buildings`. */
  building?: number
  /** Metres of shopfront, with the door in the middle. 0 for a door alone. The default follows the kind. */
  frontage?: number
  /** The default follows the kind. With none in the list it never opens. */
  hours?: readonly OpeningSpan[]
}

export interface Bench {
  /** The middle of the seat. */
  at: Spot
  /** The heading of those who sit on it. */
  facing: number
}

export const AREA_KINDS = ['square', 'park', 'water'] as const

export interface Area {
  kind: (typeof AREA_KINDS)[number]
  outline: readonly Spot[]
  holes?: readonly (readonly Spot[])[]
}

/** A town as plain JSON, in world metres. North is −Z. */
export interface TownPlan {
  version: 1
  name?: string
  nodes: readonly Spot[]
  streets: readonly Street[]
  buildings?: readonly Building[]
  places?: readonly Place[]
  benches?: readonly Bench[]
  areas?: readonly Area[]
  /** Without these lists, they are set out along the streets and in the parks. */
  lamps?: readonly Spot[]
  trees?: readonly Spot[]
}
