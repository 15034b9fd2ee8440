import { POSITIVE, type Check } from '../base/check.js'
import { lerp } from '../base/math.js'
import { FIXED_STEP } from '../world/clock.js'

export const SPEEDS = { slow: 0.32, norm: 1, fast: 2.8 } as const satisfies Record<Exclude<Speed, number>, number>

export type Speed = 'slow' | 'norm' | 'fast' | number

const MOST_SPEED = 100
/** Seconds that a change takes unless it says otherwise. */
export const USUAL_RAMP = 1.5

export function checkSpeed(check: Check, name: string, speed: unknown): number {
  if (typeof speed === 'string') return SPEEDS[check.oneOf(name, speed, Object.keys(SPEEDS) as (keyof typeof SPEEDS)[])]
  return check.number(name, speed, { min: 0, max: MOST_SPEED })
}

export const checkRamp = (check: Check, seconds: unknown): number =>
  seconds === 0 ? 0 : check.number('seconds', seconds, POSITIVE)

/** A number that goes to each goal in a set time, by fixed steps, with no jump in its rate when the goal changes on the way. */
export class Ramp {
  value: number
  goal: number
  #before: number
  #rate = 0
  #from = 0
  #fromRate = 0
  #seconds = 0
  #passed = 0

  constructor(value: number) {
    this.value = this.goal = this.#before = value
  }

  get moving(): boolean {
    return this.value !== this.goal || this.#before !== this.goal
  }

  aim(goal: number, seconds: number): void {
    if (goal === this.goal && seconds > 0) return
    this.goal = goal
    this.#from = this.value
    this.#fromRate = this.#rate
    this.#seconds = seconds
    this.#passed = 0
    if (seconds > 0) return
    this.value = this.#before = goal
    this.#rate = 0
  }

  step(): void {
    this.#before = this.value
    this.#passed += FIXED_STEP
    const p = this.#passed / this.#seconds
    const coast = this.#fromRate * this.#seconds * p * (1 - p) ** 2
    this.value = p < 1 ? Math.max(lerp(this.#from, this.goal, p * p * (3 - 2 * p)) + coast, 0) : this.goal
    this.#rate = (this.value - this.#before) / FIXED_STEP
  }

  /** As it is drawn, a share of a step after the last. */
  at(alpha: number): number {
    return lerp(this.#before, this.value, alpha)
  }
}
