import type { Layout } from '../../plan/layout.js'
import type { PlaceKind, Spot } from '../../plan/plan.js'
import type { Identity } from '../../world/townspeople.js'

export type { Identity, Occupancy, Occupant } from '../../world/townspeople.js'

/** Open ground, in world metres. */
export interface CrowdArea {
  outline: readonly Spot[]
  holes?: readonly (readonly Spot[])[]
}

/** Seconds, or the least and the most. */
export type Duration = number | readonly [least: number, most: number]

/** Something that people stop to do. */
export interface Behaviour {
  /** What `doing` says meanwhile. It also names the behaviour's random stream. */
  name: string
  /** The name of a built-in clip or of one of the user's. Without that clip they stand idle for as long. */
  clip: string
  /** From 0 to 1, for about every 10 m walked. */
  chance: number
  /** Default 4 to 10 s. */
  duration?: Duration
  /** At any shop window, at that of one kind of place, or within some metres of a point. Default `'anywhere'`. */
  where?: 'anywhere' | 'window' | PlaceKind | { at: Spot; reach: number }
}

/** Something that people gather round and face. */
export interface Attraction {
  at: Spot
  /** Metres from which it draws them. Default 20. */
  reach?: number
  /** The share of those in reach who come, from 0 to 1. Default 0.5. */
  share?: number
  /** Default 10 to 30 s. */
  stay?: Duration
  /** What they play there. Default `'idle'`. */
  clip?: string
}

export interface PopulationOptions {
  /** A town, whose people stream in round the focus. Give this or `area`. */
  layout?: Layout
  /** Open ground, whose people are all live. */
  area?: CrowdArea
  /** People at the busiest hour in fair weather: exactly so many in an area, and about so many in range in a town. */
  count?: number
  /** In place of `count`: people to a metre of ordinary pavement (default 0.22), or to a m² of an area (default 0.1). */
  density?: number
  /** Metres round the focus in which a town is peopled, from 32 to 2,000. Default 140. */
  radius?: number
  /** Keeps the numbers at their peak, whatever the hour and the weather. Default false. */
  steady?: boolean
  behaviours?: readonly Behaviour[]
  /** @internal With false, everyone is stepped in every step, however far away. */
  coarse?: boolean
}

export const ACTIVITIES = [
  'walking',
  'standing',
  'looking',
  'browsing',
  'talking',
  'sitting',
  'entering',
  'inside',
  'exiting',
  'watching',
  'queuing',
  'startled',
  'fleeing',
] as const

/** One of the built-in activities, or the name of a behaviour. */
export type Activity = (typeof ACTIVITIES)[number] | (string & {})

/** Someone as they were when it was asked for. */
export interface Person {
  id: string
  identity: Identity
  position: [x: number, y: number, z: number]
  /** Radians about Y. At 0 they face −Z. */
  heading: number
  doing: Activity
  /** The id of the place that they are in, or in the door of. */
  place: string | null
  /** The id of whoever they walk with. */
  partner: string | null
}

/** `cancelled` when they are sent elsewhere first, or the crowd is unmounted. */
export type SendResult = 'arrived' | 'unreachable' | 'cancelled'

export interface PopulationStats {
  /** All who are simulated, and those of them who are not indoors. */
  people: number
  outdoors: number
  /** Chunks that are loaded. An area is one. */
  chunks: number
  doing: Record<Activity, number>
}
