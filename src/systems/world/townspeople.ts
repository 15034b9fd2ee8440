import type { FigureLooks } from '../figures/figures.js'
import type { VenueDoor } from './show.js'

/** Metres from the focus within which nobody dissolves in or out. */
export const PLAIN_VIEW = 30

/** Each is from 0 to 1. */
export interface Habits {
  /** How readily they stop. */
  readonly lingering: number
  /** How readily they go into places. */
  readonly visiting: number
  /** How readily they raise an umbrella. Those over a half carry one. */
  readonly umbrella: number
}

/** What follows from the seed and a person's id alone. */
export interface Identity {
  /** The bits that choose the model and the colours. */
  readonly look: number
  /** Metres. */
  readonly height: number
  /** Metres a second, alone and in fair weather. */
  readonly pace: number
  readonly habits: Habits
}

/** Someone who can be known again. */
export interface Guest {
  id: string
  identity: Identity
}

export interface Occupant extends Guest {
  /** When they went in, in seconds on the world's clock. */
  since: number
  /** When they will leave, on the same clock. `Infinity` for someone who is kept in, as by a gig. */
  until: number
}

export interface Occupancy {
  count: number
  /** In the order that they went in. */
  people: Occupant[]
}

/** The crowd of a town, as other features see it. */
export interface Townspeople {
  /** The files that they are drawn from. It is another object once those differ. */
  readonly looks: FigureLooks
  /** Rises whenever anyone goes into a place or out of one. */
  readonly occupancyVersion: number
  occupancyOf(placeId: string): Occupancy
  /** The crowd's side of a place's door, for its gig. `null` if the crowd does not know the place. Asking changes nothing. */
  doorOf(placeId: string): VenueDoor | null
}
