import type { Mark } from '../../base/frame.js'
import { clamp, headingOf, shortestTurn } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Guest } from '../../world/townspeople.js'

/** Metres from a goal at which it is reached, and over which a walker slows to it. */
const NEAR = { mark: 0.08, mat: 0.45, slowing: 0.5 } as const
/** The share of their pace that people keep indoors. */
const STROLL = 0.8
/** Radians a second. */
const TURN = 6
/** The share of the way back to their mark that someone who was nudged goes in a step. */
const SETTLE = 0.05

/** Outside the door, walking by way of the mat to their mark, on it, and walking back. */
export type Leg = 'outside' | 'toMat' | 'toMark' | 'watching' | 'backToMat' | 'toDoor'

/** One of an audience in a room, in its frame. */
export class Patron implements Mark {
  leg: Leg = 'outside'
  x = 0
  z = 0
  heading = Math.PI
  walked = 0
  /** Seconds that they have spent on this leg. */
  since = 0
  /** The slot of `Poses` that draws them. */
  figure = -1
  /** Where they were a step ago. */
  readonly before = { x: 0, z: 0, heading: 0, walked: 0 }

  /** @param guest Whether they came from the street, and go back to it. */
  constructor(
    readonly who: Guest,
    readonly guest: boolean,
    public slot: number | null,
  ) {}

  get walking(): boolean {
    return this.leg !== 'watching'
  }

  put({ x, z, heading }: Mark, leg: Leg): void {
    Object.assign(this, { x, z, heading })
    this.start(leg)
    this.remember()
  }

  start(leg: Leg): void {
    this.leg = leg
    this.since = 0
  }

  remember(): void {
    const { before } = this
    before.x = this.x
    before.z = this.z
    before.heading = this.heading
    before.walked = this.walked
  }

  stand(mark: Mark): void {
    this.x += (mark.x - this.x) * SETTLE
    this.z += (mark.z - this.z) * SETTLE
    this.#turnTo(mark.heading)
  }

  /** Takes a step, and returns whether the goal is reached. One that is only on the way need not be met exactly. */
  walk(goal: { x: number; z: number }, last: boolean): boolean {
    const x = goal.x - this.x
    const z = goal.z - this.z
    const distance = Math.sqrt(x * x + z * z)
    if (distance < (last ? NEAR.mark : NEAR.mat)) return true
    const askew = this.#turnTo(headingOf(x, z))
    const slowing = last ? clamp(distance / NEAR.slowing, 0.5, 1) : 1
    const stride = this.who.identity.pace * STROLL * slowing * Math.max(Math.cos(askew), 0) * FIXED_STEP
    this.x += (x / distance) * stride
    this.z += (z / distance) * stride
    this.walked += stride
    return false
  }

  /** Returns the radians that are left. */
  #turnTo(heading: number): number {
    const left = shortestTurn(this.heading, heading)
    const turn = clamp(left * 0.2, -TURN * FIXED_STEP, TURN * FIXED_STEP)
    this.heading += turn
    return left - turn
  }
}
