import type { Input } from '../input/input.js'
import { FIXED_STEP } from '../world/clock.js'
import type { Binding } from './bindings.js'
import type { Action } from './define.js'
import { Reading } from './reading.js'

/** One action, followed twice: a press belongs to one frame and also to one fixed step, which may be in another frame. */
export interface Tracked {
  readonly action: Action
  readonly frame: Reading
  readonly step: Reading
  on: boolean
}

/** Keeps the readings of a set of actions in time with frames and fixed steps. */
export class Readings {
  readonly #all: Tracked[] = []
  /** Seconds in the frame that has begun and not been read, else `null`. */
  #due: number | null = null
  #sensed = false
  #replaying = false

  constructor(private readonly input: Input) {}

  track(action: Action, on: boolean): Tracked {
    const tracked = { action, on, frame: new Reading(this.input, action), step: new Reading(this.input, action) }
    this.bind(tracked, action.bindings)
    this.#all.push(tracked)
    return tracked
  }

  bind({ frame, step }: Tracked, bindings: readonly Binding[]): void {
    frame.bind(bindings)
    step.bind(bindings)
  }

  /** The reading that a caller gets now. */
  of(tracked: Tracked): Reading {
    this.input.engine.use()
    if (this.input.stepping) return tracked.step
    this.#settle()
    return tracked.frame
  }

  turn(tracked: Tracked, on: boolean): void {
    if (on === tracked.on) return
    this.#settle()
    tracked.on = on
    const { views } = this.input.engine.hub
    if (on) {
      tracked.frame.demandFreshPress(this.#sensed ? null : views.frame)
      tracked.step.demandFreshPress(views.next)
    } else {
      tracked.frame.disarm()
      tracked.step.disarm()
    }
  }

  /** The frame is read when it is first asked about, so that what an earlier tick pressed is in it. */
  beginFrame(delta: number): void {
    if (!this.#sensed) this.#due = delta
  }

  beginStep(): void {
    const { hub } = this.input.engine
    for (let i = 0; i < this.#all.length; i++) {
      const { step, on } = this.#all[i]
      // What was held before a replay is no part of it.
      if (hub.replaying && !this.#replaying) step.silence()
      step.sense(hub.views.step, true, on, FIXED_STEP)
    }
    this.#replaying = hub.replaying
  }

  endFrame(): void {
    this.#settle()
    for (let i = 0; i < this.#all.length; i++) this.#all[i].frame.clearEdges()
    this.#sensed = false
  }

  /** Reads a whole frame of an `Input` that has no world, where each frame is also a step. */
  readAlone(delta: number): void {
    const { frame } = this.input.engine.hub.views
    for (let i = 0; i < this.#all.length; i++) this.#all[i].frame.sense(frame, true, this.#all[i].on, delta)
  }

  #settle(): void {
    if (this.#due === null) return
    const { frame } = this.input.engine.hub.views
    for (let i = 0; i < this.#all.length; i++) this.#all[i].frame.sense(frame, false, this.#all[i].on, this.#due)
    this.#due = null
    this.#sensed = true
  }
}
