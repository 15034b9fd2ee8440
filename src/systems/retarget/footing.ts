import { smoothstep } from '../base/math.js'
import { SIDES, type Side } from '../rig/humanoid.js'
import { liftAt, type Tread } from './contacts.js'
import { upward } from './curves.js'
import type { Motion } from './motion.js'
import type { Frames } from './series.js'

/** One of the target's feet as the bare rotations leave it, beside what the source's does. */
export interface Foot {
  side: Side
  treads: Tread[]
  contacts: Uint8Array
  /** How high its lowest point is, and how high that should be. */
  lifts: Float32Array
  wanted: Float32Array
  /** From 1 where the source's foot is on the floor, to 0 where it is well clear. */
  nearness: Float32Array
}

/** Metres on a person: a source's lift under the first is none, and over the second is kept whole. */
const LANDING = [0.015, 0.1] as const
/** Metres on a person over which a rising foot stops being held to the source's height. */
const CLEAR = [0.03, 0.12] as const
/** Seconds over which the body's height is smoothed. */
const SMOOTHING = 0.03

export function footOf(motion: Motion, side: Side): Foot {
  const { stance, study } = motion
  const joint = stance.rig.bones[`${side}Foot`]!
  const [ball, flat] = [stance.balls[side]!, stance.at(joint).y]
  const treads = [
    { path: motion.position(joint), flat },
    { path: motion.carried(joint, ball), flat: flat + ball.clone().applyQuaternion(stance.toTPose[`${side}Foot`]!).y },
  ]
  const source = study.feet[side]!
  const { metre } = study.take.stance
  const [lifts, wanted, nearness] = [0, 1, 2].map(() => new Float32Array(study.take.frames))
  for (let frame = 0; frame < lifts.length; frame++) {
    const own = Math.min(liftAt(source.treads[0], frame), liftAt(source.treads[1], frame)) / metre
    lifts[frame] = Math.min(liftAt(treads[0], frame), liftAt(treads[1], frame))
    wanted[frame] = own * smoothstep(LANDING[0], LANDING[1], own) * stance.metre
    // Feet far below the floor are swimming or hanging, and not standing on it.
    nearness[frame] = smoothstep(CLEAR[1], CLEAR[0], own) * smoothstep(-0.5, -0.25, own)
  }
  return { side, treads, contacts: source.contacts, lifts, wanted, nearness }
}

/** Raises or lowers the body in each frame until the feet that are down are on the ground. It turns no bone. */
export function standOnGround(motion: Motion, frames: Frames): void {
  const [heights, weights] = [new Float32Array(frames.times.length), new Float32Array(frames.times.length)]
  for (const side of SIDES) {
    const { lifts, wanted, nearness } = footOf(motion, side)
    for (let frame = 0; frame < frames.count; frame++) {
      const weight = nearness[frame] ** 4
      heights[frame] += (wanted[frame] - lifts[frame]) * weight
      weights[frame] += weight
    }
  }
  for (let frame = 0; frame < frames.count; frame++) heights[frame] /= weights[frame] || 1
  frames.bridge(heights, (frame) => weights[frame] > 0.05)
  motion.shift(upward(frames.filter(heights, frames.span(SMOOTHING), 'mean')))
}
