import type { Mark } from '../base/frame.js'
import type { Spot } from '../plan/plan.js'
import type { Guest } from './townspeople.js'

/** A gig, as the street outside and its room see it. */
export interface Show {
  /** Whether it is within its hours in this fixed step. */
  readonly on: boolean
}

/** How someone stands at the end of a fixed step. */
export interface Stance extends Mark {
  /** From 0, not drawn, to 1. */
  presence: number
  /** What they play while they are still, as a place in `FIGURE_CLIPS`. */
  act: number
}

/** One of the crowd, lent to a gig. The crowd goes on drawing them, and keeps them wherever the focus goes. */
export interface Patron {
  readonly guest: Guest
  /** Where they were when they were lent. */
  readonly start: Readonly<Mark & { vx: number; vz: number }>
  /** Whether they have been startled, or sent somewhere else. */
  readonly restless: boolean
  /** Moves them. Call it in every step that they are outdoors, after the crowd's. */
  lead(stance: Stance, doing: 'queuing' | 'entering'): void
  /** Takes them off the street, as an occupant of the venue. */
  keep(): void
  /** Gives them back. They walk on from where they stand, or come out of the door. */
  dismiss(): void
}

/** The crowd's side of a venue's door. A crowd that is rebuilt has another, and its old patrons are no more. */
export interface VenueDoor {
  /** Whether the gig is on. Until this is first set, the crowd is as it would be with no gig. */
  open: boolean
  /** Where the next to come would wait, or `null` with no queue. */
  tail: Spot | null
  /** How many more it wants for the queue, and how many it has drawn who are on their way. */
  wanted: number
  readonly coming: number
  /** Whether walkers may go straight in, without queuing. */
  welcoming: boolean
  /** Whether someone of the crowd is in the doorway. */
  readonly busy: boolean
  /** Keeps the crowd from coming out for some seconds. */
  reserve(seconds: number): void
  /** Leads on those who are coming. Call it in every step while it is open, after the crowd's. */
  step(): void
  /** Someone who has reached the tail. */
  takeFromTail(): Patron | null
  /** Someone who has gone in by themselves. They are kept already. */
  takeFromInside(): Patron | null
  /** Starts someone toward the queue now, out of a door if no walker is near, and says whether anyone could be found. */
  fetch(whim: number): boolean
  /** Moves someone who is out of sight to a mark. `whim`, from 0 to 1, chooses who. */
  produce(stance: Stance, whim: number): Patron | null
  /** The same for one person, wherever they are. `null` if they are not of this crowd. */
  claim(stance: Stance, id: string): Patron | null
}
