import { clamp, smoothstep } from '../base/math.js'
import { Playhead, type Action, type Passage } from './playhead.js'
import type { Pose } from './pose.js'
import type { Reel } from './reel.js'
import { CROSSFADE } from './requests.js'

/** The walk stays whole up to this multiple of its own speed, and the run is whole from this share of its own. */
const WALK_TOP = 1.3
const RUN_BOTTOM = 0.75
/** In heights a second: how fast a gait is taken to go when its feet do not say. */
const USUAL_PACE = { walk: 0.75, run: 2.1 } as const
/** Under this share, the steps of a figure that is nearly standing make no sound. */
const AUDIBLE = 0.25
/** From this share of lesser gaits on, a pose counts wholly as a blend. */
const MIXED = 0.05

/**
 * Stand, walk and run blended by speed. Walk and run share one phase, counted from the middle of the left foot's
 * contact, and it advances by the distance gone over the blended stride, so the feet keep pace with the ground.
 */
export class Gait implements Action {
  readonly finished = false
  readonly #heads: Playhead[]
  readonly #weights = [1, 0, 0]
  /** The shares of stepping over standing, and of running over walking, that are shown. */
  #moving = 0
  #running = 0
  #started = false
  /** In the model's units: each gait's speed. */
  readonly #speeds: number[]

  constructor(stand: Reel, walk: Reel, run: Reel, height: number, phase: number) {
    this.#heads = [
      new Playhead(stand, true).seek(stand.from + phase * stand.length),
      ...[walk, run].map((reel) => new Playhead(reel, true).seek(reel.midStance + phase * reel.stride)),
    ]
    const [slow, fast] = [walk, run].map((reel) => reel.result.velocity.length())
    this.#speeds = [0, slow || USUAL_PACE.walk * height, fast || USUAL_PACE.run * height]
  }

  get reel(): Reel {
    const weights = this.#weights
    const stepping = weights[2] > weights[1] ? 2 : 1
    return this.#heads[weights[stepping] > weights[0] ? stepping : 0].reel
  }

  advance(seconds: number, weight: number, heard: boolean, passage: Passage): void {
    const heads = this.#heads
    const weights = this.#weights
    const speeds = this.#speeds
    const speed = passage.speed / passage.unit
    // Below its own speed a walk takes both shorter and slower steps, as people do.
    const moving = Math.min(Math.sqrt(speed / speeds[1]), 1)
    const top = WALK_TOP * speeds[1]
    const running = smoothstep(top, Math.max(RUN_BOTTOM * speeds[2], 1.2 * top), speed)
    const reach =
      moving * ((1 - running) * speeds[1] * heads[1].reel.stride + running * speeds[2] * heads[2].reel.stride)
    const strides = reach > 0 ? (speed * seconds) / reach : 0

    // A jump in speed changes the cadence at once, and the pose no faster than a crossfade.
    const most = this.#started ? seconds / CROSSFADE : 1
    this.#started ||= seconds > 0
    this.#moving += clamp(moving - this.#moving, -most, most)
    this.#running += clamp(running - this.#running, -most, most)
    weights[0] = 1 - this.#moving
    weights[1] = this.#moving * (1 - this.#running)
    weights[2] = this.#moving * this.#running

    const mixed = weight * Math.min((1 - Math.max(weights[0], weights[1], weights[2])) / MIXED, 1)
    passage.mixture.share += mixed

    const stepping = this.#moving < AUDIBLE ? 0 : this.#running > 0.5 ? 2 : 1
    for (let i = 0; i < 3; i++)
      heads[i].advance(
        i === 0 ? seconds : strides * heads[i].reel.stride,
        weight * weights[i],
        heard && i === stepping,
        passage,
      )
    const lift = mixed * (1 - this.#running) * Math.min(this.#moving / AUDIBLE, 1)
    if (lift === 0) return
    const { reel, time } = heads[1]
    for (let i = 0; i < 2; i++) passage.mixture.lifts[i] += lift * reel.swing(i, time)
  }

  sample(pose: Pose, weight: number, upperOnly: boolean): void {
    for (let i = 0; i < 3; i++)
      if (this.#weights[i] > 0) this.#heads[i].sample(pose, weight * this.#weights[i], upperOnly)
  }
}
