import { Vector3 } from 'three/webgpu'
import type { Points } from './curves.js'

/** A point of a foot through a clip, with every frame spelled out, and its height when the foot stands flat. */
export interface Tread {
  path: Points
  flat: number
}

export const OFF = 0
const HEEL = 1
export const BALL = 2

/** Metres on a person, and metres a second: a planted point is lower than `lift` and slower than `speed`. */
const PLANTED = { lift: 0.04, speed: 0.25, shareOfPace: 0.35, heelUp: 0.015 } as const
/** Metres a second on a person, under which feet that creep backward are not walking. */
const LEAST_PACE = 0.2
/** Seconds: speeds are taken over at least this, and a contact or a break in one must last it. */
const BRIEF = 0.03
const SKID = 0.25
/** Metres on a person: a foot that slides further between two contacts is meant to. */
const LONGEST_SKID = 0.3

export const liftAt = ({ path, flat }: Tread, frame: number): number => path[frame * 3 + 1] - flat

export function quantile(values: ArrayLike<number>, share: number): number {
  return Float32Array.from(values).sort()[Math.floor((values.length - 1) * share)]
}

/** A point's velocity from each frame to the next. Very short frames are taken with those after them. */
function velocities(times: Float32Array, { path }: Tread): Points {
  const out = new Float32Array(path.length)
  const last = times.length - 1
  for (let frame = 0; frame < last; frame++) {
    let to = frame + 1
    let from = frame
    while (times[to] - times[from] < BRIEF / 2 && to - from < last) {
      if (to < last) to++
      else from--
    }
    for (let k = 0; k < 3; k++) out[frame * 3 + k] = (path[to * 3 + k] - path[from * 3 + k]) / (times[to] - times[from])
  }
  return out
}

/** How the floor moves under a gait that is played in place: as the lowest point of the feet mostly does. */
export function findBelt(times: Float32Array, treads: Tread[], metre: number): Vector3 {
  const speeds = treads.map((tread) => velocities(times, tread))
  const [xs, zs]: number[][] = [[], []]
  for (let frame = 0; frame + 1 < times.length; frame++) {
    let lowest = -1
    let least = PLANTED.lift * metre
    treads.forEach((tread, i) => {
      const lift = Math.max(liftAt(tread, frame), liftAt(tread, frame + 1))
      if (lift >= least) return
      least = lift
      lowest = i
    })
    if (lowest < 0) continue
    xs.push(speeds[lowest][frame * 3])
    zs.push(speeds[lowest][frame * 3 + 2])
  }
  const belt = xs.length > 1 ? new Vector3(quantile(xs, 0.5), 0, quantile(zs, 0.5)) : new Vector3()
  const along = xs.filter((x, i) => x * belt.x + zs[i] * belt.z > 0.3 * belt.lengthSq())
  if (belt.length() < LEAST_PACE * metre || along.length < 0.6 * xs.length) return new Vector3()
  // Feet that toe out drift a little sideways, and the gait still goes straight.
  if (Math.abs(belt.x) < 0.15 * Math.abs(belt.z)) belt.x = 0
  if (Math.abs(belt.z) < 0.15 * Math.abs(belt.x)) belt.z = 0
  return belt
}

/** In each frame, the lesser of a point's speeds over the floor on the way to it and on the way from it. */
function speedsOver(belt: Vector3, steps: Points): Float32Array {
  const frames = steps.length / 3
  const speeds = new Float32Array(frames).fill(frames > 1 ? Infinity : 0)
  for (let frame = 0; frame + 1 < frames; frame++) {
    const speed = Math.sqrt(
      (steps[frame * 3] - belt.x) ** 2 + steps[frame * 3 + 1] ** 2 + (steps[frame * 3 + 2] - belt.z) ** 2,
    )
    speeds[frame] = Math.min(speeds[frame], speed)
    speeds[frame + 1] = speed
  }
  return speeds
}

/** Which part of one foot is planted in each frame. `pace` is how fast the body goes, in place or not. */
export function findContacts(
  times: Float32Array,
  [ankle, ball]: Tread[],
  { belt, pace, metre }: { belt: Vector3; pace: number; metre: number },
): Uint8Array {
  const frames = times.length
  const limit = PLANTED.speed * metre + PLANTED.shareOfPace * pace
  const [heelSpeeds, ballSpeeds] = [ankle, ball].map((tread) => speedsOver(belt, velocities(times, tread)))
  const parts = new Uint8Array(frames)
  for (let frame = 0; frame < frames; frame++) {
    const heelLift = liftAt(ankle, frame)
    const ballLift = liftAt(ball, frame)
    const onHeel = heelLift < PLANTED.lift * metre && heelSpeeds[frame] < limit
    const onBall = ballLift < PLANTED.lift * metre && ballSpeeds[frame] < limit
    // With both down, the ball is the pivot only if the heel is off the floor and the ball is not swinging round it.
    const pivots =
      heelLift - ballLift > PLANTED.heelUp * metre && ballSpeeds[frame] < 1.5 * heelSpeeds[frame] + 0.02 * metre
    parts[frame] = onHeel && !(onBall && pivots) ? HEEL : onBall ? BALL : OFF
  }
  for (const [from, to] of runsOf(parts, false)) {
    if (from === 0 || to === frames - 1) continue
    const lasts = times[to + 1] - times[from - 1]
    const staysDown = parts
      .subarray(from, to + 1)
      .every((_, i) => Math.min(liftAt(ankle, from + i), liftAt(ball, from + i)) < PLANTED.lift * metre)
    const slid = heelSpeeds
      .subarray(from, to + 1)
      .reduce((sum, speed, i) => sum + speed * (times[from + i + 1] - times[from + i]), 0)
    // In a gait, a foot that skids between two contacts was meant to hold.
    const skids = pace > 0 && staysDown && lasts < SKID && slid < LONGEST_SKID * metre
    if (lasts < 2 * BRIEF || skids) parts.fill(parts[from - 1], from, to + 1)
  }
  for (const [from, to] of runsOf(parts, true))
    if (from > 0 && to < frames - 1 && times[to] - times[from] < BRIEF) parts.fill(OFF, from, to + 1)
  return parts
}

/** The first and last frame of each stretch in which a foot is planted, or is not. */
export function runsOf(parts: Uint8Array, planted: boolean): [from: number, to: number][] {
  const runs: [number, number][] = []
  for (let frame = 0; frame < parts.length; frame++) {
    if ((parts[frame] !== OFF) !== planted) continue
    if (runs.at(-1)?.[1] === frame - 1) runs[runs.length - 1][1] = frame
    else runs.push([frame, frame])
  }
  return runs
}
