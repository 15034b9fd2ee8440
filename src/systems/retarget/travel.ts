import { Vector3 } from 'three/webgpu'
import { pointAt, type Points } from './curves.js'

/** In leg lengths: the least that counts as going somewhere, and how far off a straight line is still sway. */
const LEAST = 0.25
const SWAY = 0.4
/** Seconds over which the path of a walk that turns is smoothed: about one stride. */
const STRIDE = 1.1

export function displacement(points: Points, frames: number): Vector3 {
  return pointAt(points, frames - 1, new Vector3())
    .sub(pointAt(points, 0, new Vector3()))
    .setY(0)
}

/**
 * How far a body has gone over the ground in each frame, without its sway, or `null` if it stays in place. Sitting
 * down or falling over moves the hips and not the feet, and is no travel.
 */
export function findTravel(times: Float32Array, pelvis: Points, feet: Points[], leg: number): Points | null {
  const frames = times.length
  if (pelvis.length < 6) return null
  const whole = displacement(pelvis, frames)
  const path = new Float32Array(frames * 3)
  let stray = 0
  for (let frame = 0; frame < frames; frame++) {
    const share = times[frame] / times[frames - 1]
    path[frame * 3] = whole.x * share
    path[frame * 3 + 2] = whole.z * share
    stray = Math.max(
      stray,
      Math.hypot(pelvis[frame * 3] - pelvis[0] - whole.x * share, pelvis[frame * 3 + 2] - pelvis[2] - whole.z * share),
    )
  }
  const goes =
    whole.length() > LEAST * leg && feet.every((foot) => displacement(foot, frames).dot(whole) > 0.6 * whole.lengthSq())
  if (stray < SWAY * leg) return goes ? path : null
  return goes || stray > 2 * leg ? smoothPath(times, pelvis) : null
}

function smoothPath(times: Float32Array, pelvis: Points): Points {
  const frames = times.length
  const half = Math.round((STRIDE / 2) * (frames / times[frames - 1]))
  const path = new Float32Array(frames * 3)
  for (let frame = 0; frame < frames; frame++) {
    const reach = Math.min(half, frame, frames - 1 - frame)
    for (let other = frame - reach; other <= frame + reach; other++)
      for (let k = 0; k < 3; k += 2) path[frame * 3 + k] += (pelvis[other * 3 + k] - pelvis[k]) / (2 * reach + 1)
  }
  return path
}
