import type { Poses } from '../../figures/poses.js'
import type { Guest } from '../../world/townspeople.js'
import type { Moves } from './moves.js'

/** Who a figure is, and which place of the audience is theirs. */
export interface Seat extends Guest {
  /** Counts from the front. `null` for someone who has given theirs up, and is on the way out. */
  slot: number | null
  /** Whether they came in from the street. */
  guest: boolean
}

/** Where an audience stands, and how it comes and goes. */
export interface Floor {
  readonly poses: Poses
  readonly moves: Moves
  /** How many places there are. */
  readonly size: number
  resize(size: number): void
  /** In `simulate`. */
  step(): void
  /** In `update`: writes all of `poses` but the clips. */
  place(delta: number): void
  /** Who a figure that is present is. */
  seatOf(i: number): Seat
}
