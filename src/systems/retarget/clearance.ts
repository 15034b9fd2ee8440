import { Quaternion, Vector3 } from 'three/webgpu'
import { smoothstep } from '../base/math.js'
import type { Joint } from '../rig/joint.js'
import { pointAt, rotate, rotationAt, upward } from './curves.js'
import type { Motion } from './motion.js'
import type { Frames } from './series.js'

/** The cosines of the hips' tilt over which a body goes from lying to standing, when its feet alone carry it. */
const TILT = [0.5, 0.8] as const
/** Metres on a person that flesh may give. */
const GIVE = 0.025
/** Seconds either side of a frame over which the body is lifted. */
const EASE = 0.07

/** The lowest point in each frame of the ellipsoid within a joint's bounds. */
function lowestOf(motion: Motion, joint: Joint, lowest: Float32Array): void {
  const { rotation, scale } = motion.stance.of(joint)
  const half = joint.bounds.getSize(new Vector3()).multiplyScalar(Math.abs(scale) / 2)
  const centres = motion.carried(
    joint,
    joint.bounds.getCenter(new Vector3()).applyQuaternion(rotation).multiplyScalar(scale),
  )
  const [turn, down] = [new Quaternion(), new Vector3()]
  for (let frame = 0; frame < lowest.length; frame++) {
    down.set(0, -1, 0).applyQuaternion(rotationAt(motion.turns.get(joint)!, frame, turn).multiply(rotation).invert())
    lowest[frame] = Math.min(lowest[frame], centres[frame * 3 + 1] - down.multiply(half).length())
  }
}

/** Lifts a body that lies or rolls until its trunk and head are out of the floor, unless the source is under its own. */
export function keepTrunkClear(motion: Motion, frames: Frames): void {
  const { stance, study, scale } = motion
  const { bones, spine } = stance.rig
  const ups = rotate(motion.turns.get(bones.hips!)!, Float32Array.of(0, 1, 0))
  if (!ups.some((value, i) => i % 3 === 1 && value < TILT[1])) return

  const lowest = new Float32Array(frames.times.length).fill(Infinity)
  for (const joint of [bones.hips!, ...spine, bones.head!]) if (!joint.bounds.isEmpty()) lowestOf(motion, joint, lowest)
  const point = new Vector3()
  const lifts = lowest.map((height, frame) => {
    const submerged = smoothstep(0, -0.2 * stance.leg, pointAt(study.pelvis, frame, point).y * scale)
    return (
      Math.max(-height - GIVE * stance.metre, 0) *
      smoothstep(TILT[1], TILT[0], pointAt(ups, frame, point).y) *
      (1 - submerged)
    )
  })
  const reach = frames.span(EASE)
  motion.shift(upward(frames.filter(frames.filter(lifts, reach, 'greatest'), reach, 'mean')))
}
