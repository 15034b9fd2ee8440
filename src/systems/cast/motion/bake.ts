import { AnimationClip, QuaternionKeyframeTrack, VectorKeyframeTrack, type Quaternion } from 'three/webgpu'
import type { Work } from '../../base/work.js'
import { hipsOf } from './frames.js'
import type { Motion } from './pose.js'
import { solvedBones, solvePose } from './solve.js'

/** A track that never strays further than this from its first key is stored as that key. */
const STILL = 1e-6

function keysOf(times: Float32Array, values: Float32Array): [times: Float32Array, values: Float32Array] {
  const size = values.length / times.length
  const moves = values.some((value, i) => Math.abs(value - values[i % size]) > STILL)
  return moves ? [times.slice(), values] : [times.slice(0, 1), values.slice(0, size)]
}

/** Writes a key on the hemisphere of the one before it. */
function writeTurn(values: Float32Array, frame: number, turn: Quaternion): void {
  const { x, y, z, w } = turn
  const last = 4 * (frame - 1)
  const dot = frame > 0 ? x * values[last] + y * values[last + 1] + z * values[last + 2] + w * values[last + 3] : w
  if (dot < 0) turn.set(-x, -y, -z, -w)
  turn.toArray(values, 4 * frame)
}

/** Samples a motion evenly, both ends included. */
export function* bake(name: string, { duration, rate, poseAt }: Motion): Work<AnimationClip> {
  const times = Float32Array.from({ length: Math.round(duration * rate) + 1 }, (_, frame) => frame / rate)
  const bones = solvedBones()
  const hips = new Float32Array(3 * times.length)
  const turns = bones.map(() => new Float32Array(4 * times.length))
  for (let frame = 0; frame < times.length; frame++) {
    const pose = poseAt(frame / rate)
    hipsOf(pose.trunk).toArray(hips, 3 * frame)
    solvePose(pose).forEach((turn, i) => writeTurn(turns[i], frame, turn))
    yield
  }
  return new AnimationClip(name, duration, [
    new VectorKeyframeTrack('hips.position', ...keysOf(times, hips)),
    ...bones.map((bone, i) => new QuaternionKeyframeTrack(`${bone}.quaternion`, ...keysOf(times, turns[i]))),
  ])
}
