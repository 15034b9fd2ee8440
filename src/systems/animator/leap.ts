import { Vector3 } from 'three/webgpu'
import { lerp, smoothstep } from '../base/math.js'
import { pointAt } from '../retarget/curves.js'
import { Take } from '../retarget/take.js'
import type { Rig } from '../rig/rig.js'
import { stanceOf } from '../rig/stance.js'

import { Playhead, type Action, type Passage } from './playhead.js'
import type { Pose } from './pose.js'
import type { Reel } from './reel.js'

/** The part of a jump clip that is in the air. */
export interface Flight {
  reel: Reel
  /** Seconds into the clip. */
  takeOff: number
  landing: number
  /** At even times between those, how far the clip itself lifts the body, in the model's units. */
  rises: number[]
}

/** Seconds that both feet must be up for. */
const LEAST_FLIGHT = 0.2
/** The share of the flight at which a long fall holds its pose: reaching for the ground. */
const HELD = 0.9
const RATE = 60
/** Metres a second over which a leap takes on the run's stride, how much of it, how fast that goes on, and the seconds over which landing ends it. */
const STRIDE = { from: 0.8, to: 3, share: 0.8, rate: 0.15, lag: 0.08 } as const

/** The longest time between contacts in a clip, if it has a flight. */
export function findFlight(reel: Reel, rig: Rig): Flight | null {
  const { contacts, clip } = reel.result
  let [takeOff, landing, down] = [0, 0, Infinity]
  for (const [from, to] of [...contacts.left, ...contacts.right].sort((a, b) => a[0] - b[0])) {
    if (from - down > landing - takeOff) [takeOff, landing] = [down, from]
    down = down === Infinity ? to : Math.max(down, to)
  }
  if (landing - takeOff < LEAST_FLIGHT) return null
  const take = new Take(clip, stanceOf(rig), RATE)
  const frames = [...take.times.keys()].filter((frame) => take.times[frame] >= takeOff && take.times[frame] <= landing)
  const heights = frames.map((frame) => pointAt(take.position(rig.bones.hips!), frame, new Vector3()).y)
  const rises = heights.map((height, i) => height - lerp(heights[0], heights.at(-1)!, i / (heights.length - 1)))
  return { reel, takeOff, landing, rises }
}

/** A jump whose height and length are someone else's: it plays from take-off without its own rise, and lands when told. */
export class Leap implements Action {
  readonly reel: Reel
  landed = false
  readonly #head: Playhead
  readonly #stride: Playhead | null
  #striding: number
  #age = 0

  /** @param run With some speed, a stride of this is held through the flight. */
  constructor(
    private readonly flight: Flight,
    run: Reel | null,
    speed: number,
  ) {
    this.#stride = run && new Playhead(run, true).seek(run.midStance + run.stride / 5)
    this.#striding = run ? STRIDE.share * smoothstep(STRIDE.from, STRIDE.to, speed) : 0
    this.reel = flight.reel
    this.#head = new Playhead(flight.reel, false).seek(flight.takeOff)
  }

  get finished(): boolean {
    return this.#head.finished
  }

  advance(seconds: number, weight: number, heard: boolean, passage: Passage): void {
    const { takeOff, landing, rises } = this.flight
    const head = this.#head
    const length = landing - takeOff
    this.#age += seconds
    // What is left of the flight is hurried through, so that landing does not snap.
    if (this.landed) head.advance(head.time < landing ? seconds * 3 : seconds, 0, heard, passage)
    else head.seek(takeOff + HELD * length * Math.tanh(this.#age / (HELD * length)))
    if (this.#age < 2 * length) this.#stride?.seek(this.#stride.time + seconds * STRIDE.rate)
    if (this.landed) this.#striding *= Math.exp(-seconds / STRIDE.lag)
    const place = ((head.time - takeOff) / length) * (rises.length - 1)
    const frame = Math.floor(place)
    if (frame + 1 < rises.length)
      passage.mixture.sink += weight * (1 - this.#striding) * lerp(rises[frame], rises[frame + 1], place - frame)
  }

  sample(pose: Pose, weight: number, upperOnly: boolean): void {
    this.#head.sample(pose, weight * (1 - this.#striding), upperOnly)
    this.#stride?.sample(pose, weight * this.#striding, upperOnly)
  }
}
