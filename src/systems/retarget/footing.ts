import { clamp } from '../base/math.js'
import { SIDES, type Side } from '../rig/humanoid.js'
import { liftAt, OFF, type Tread } from './contacts.js'
import { upward } from './curves.js'
import type { Motion } from './motion.js'
import type { Frames } from './series.js'

/** One of the target's feet as the bare rotations leave it, beside when the source's is planted. */
export interface Foot {
  side: Side
  treads: Tread[]
  contacts: Uint8Array
  /** How high its lowest point is. */
  lifts: Float32Array
  /** How high that should be while it is planted. */
  wanted: Float32Array
}

/** Metres on a person that a planted foot may keep of the source's own lift, so that it lands and leaves softly. */
const SOFT = 0.006
/** Seconds that a foot takes to bear the body's weight, and over which the body's height is smoothed. */
const LOADING = 0.1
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
  const [lifts, wanted] = [new Float32Array(study.take.frames), new Float32Array(study.take.frames)]
  for (let frame = 0; frame < lifts.length; frame++) {
    lifts[frame] = Math.min(liftAt(treads[0], frame), liftAt(treads[1], frame))
    const own = Math.min(liftAt(source.treads[0], frame), liftAt(source.treads[1], frame))
    wanted[frame] = clamp((own * motion.scale) / 3, 0, SOFT * stance.metre)
  }
  return { side, treads, contacts: source.contacts, lifts, wanted }
}

/** Raises or lowers the body in each frame until what is planted is on the ground. It turns no bone. */
export function standOnGround(motion: Motion, frames: Frames): void {
  const [sums, weights] = [new Float32Array(frames.times.length), new Float32Array(frames.times.length)]
  const loading = frames.span(LOADING) + 1
  for (const side of SIDES) {
    const { contacts, lifts, wanted } = footOf(motion, side)
    for (const [from, to] of frames.stretches((frame) => contacts[frame] !== OFF)) {
      const always = to - from + 1 === frames.count
      for (let i = from; i <= to; i++) {
        const frame = frames.at(i)
        const weight = always ? loading : Math.min(i - from + 1, to - i + 1, loading)
        sums[frame] += (wanted[frame] - lifts[frame]) * weight
        weights[frame] += weight
      }
    }
  }
  for (let frame = 0; frame < frames.count; frame++) sums[frame] /= weights[frame] || 1
  const heights = frames.bridge(sums, (frame) => weights[frame] > 0)
  motion.shift(upward(frames.filter(heights, frames.span(SMOOTHING), 'mean')))
}
