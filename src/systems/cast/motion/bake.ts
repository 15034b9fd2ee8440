import { AnimationClip, Quaternion, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three/webgpu'
import { CAST_BONES } from '../skeleton.js'
import { hipsOf } from './frames.js'
import type { Motion } from './pose.js'
import { solvePose } from './solve.js'

/** A track that never strays further than this from its first key is stored as that key. */
const STILL = 1e-6

function keysOf(times: Float32Array, values: Float32Array): [times: Float32Array, values: Float32Array] {
  const size = values.length / times.length
  const moves = values.some((value, i) => Math.abs(value - values[i % size]) > STILL)
  return moves ? [times.slice(), values] : [times.slice(0, 1), values.slice(0, size)]
}

function onOneHemisphere(turns: Quaternion[]): Float32Array {
  const values = new Float32Array(turns.length * 4)
  let last = new Quaternion()
  turns.forEach((turn, i) => {
    if (turn.dot(last) < 0) turn.set(-turn.x, -turn.y, -turn.z, -turn.w)
    last = turn.normalize()
    turn.toArray(values, i * 4)
  })
  return values
}

/** Samples a motion evenly, both ends included. */
export function bake(name: string, { duration, rate, poseAt }: Motion): AnimationClip {
  const times = Float32Array.from({ length: Math.round(duration * rate) + 1 }, (_, frame) => frame / rate)
  const poses = Array.from(times, (_, frame) => poseAt(frame / rate))
  const solved = poses.map(solvePose)
  const hips = new Float32Array(poses.flatMap(({ trunk }) => hipsOf(trunk).toArray()))
  return new AnimationClip(name, duration, [
    new VectorKeyframeTrack('hips.position', ...keysOf(times, hips)),
    ...CAST_BONES.map((bone) => {
      const values = onOneHemisphere(solved.map((turns) => turns[bone] ?? new Quaternion()))
      return new QuaternionKeyframeTrack(`${bone}.quaternion`, ...keysOf(times, values))
    }),
  ])
}
