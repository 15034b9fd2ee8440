import { Check } from '../base/check.js'

/** Seconds in one step of the `simulate` phase. */
export const FIXED_STEP = 1 / 60

/** The longest frame that counts, in seconds: after a stall or a hidden tab the world goes on from where it was. */
export const MAX_DELTA = 0.1

/** In steps. Keeps a sum of frame times that rounds just under a step from losing that step. */
const ROUNDING = 1e-6

const check = new Check('world.clock')

/** The world's time. */
export class Clock {
  /** @internal Real seconds that this frame took, however long and whatever the clock's scale. */
  elapsed = 0
  #time = 0
  #delta = 0
  #tick = 0
  #scale = 1
  #paused = false
  #requestedSteps = 0

  /** @internal @param wake Asks for a frame, for canvases that draw on demand. */
  constructor(private readonly wake: () => void) {}

  /** Seconds since the world began. */
  get time(): number {
    return this.#time
  }

  /** Seconds that this frame added to `time`. */
  get delta(): number {
    return this.#delta
  }

  /** How many fixed steps have begun. Inside `simulate`, the simulation's own time is `tick * FIXED_STEP`. */
  get tick(): number {
    return this.#tick
  }

  /** How far this frame lies past the last fixed step, from 0 to 1, for interpolating what `simulate` moved. */
  get alpha(): number {
    return Math.min(Math.max(this.#time / FIXED_STEP - this.#tick, 0), 1)
  }

  get paused(): boolean {
    return this.#paused
  }

  /** Whether the next frame will move time. */
  get running(): boolean {
    return this.#requestedSteps > 0 || (!this.#paused && this.#scale > 0)
  }

  /** World seconds in a real second, from 0 to 1000. */
  get scale(): number {
    return this.#scale
  }

  set scale(scale: number) {
    this.#scale = check.number('scale', scale, { min: 0, max: 1000 })
    this.wake()
  }

  pause(): void {
    this.#paused = true
  }

  resume(): void {
    this.#paused = false
    this.wake()
  }

  /** Adds whole fixed steps to the next frame, also while paused. */
  step(steps = 1): void {
    this.#requestedSteps += check.number('steps', steps, { min: 0, integer: true })
    this.wake()
  }

  /** @internal Starts a frame that took `elapsed` real seconds. */
  advance(elapsed: number): void {
    this.elapsed = elapsed > 0 ? elapsed : 0
    const counted = elapsed > 0 && !this.#paused ? Math.min(elapsed, MAX_DELTA) : 0
    this.#delta = counted * this.#scale + this.#requestedSteps * FIXED_STEP
    this.#requestedSteps = 0
    this.#time += this.#delta
  }

  /** @internal Begins a fixed step if one is due. */
  takeStep(): boolean {
    if (this.#time / FIXED_STEP + ROUNDING < this.#tick + 1) return false
    this.#tick++
    return true
  }
}
