import { InterpolateDiscrete, type AnimationClip, type KeyframeTrack } from 'three/webgpu'
import { BacklotError, show } from '../base/errors.js'
import { clamp } from '../base/math.js'

/** Hz. Sparser keys are filled in, since a foot that is locked at the keys would slide between them. */
const RATE = { least: 30, most: 120 } as const
/** An hour at the highest rate. */
const MOST_FRAMES = 432_000
/** Seconds that the jump of a stepped track takes. */
const STEP = 1e-4

function rateOf(tracks: readonly KeyframeTrack[]): number {
  let rate = 0
  for (const { times } of tracks)
    if (times.length > 2) rate = Math.max(rate, (times.length - 1) / (times.at(-1)! - times[0]))
  if (!(rate > 0 && rate < Infinity)) return RATE.least
  // A whole multiple keeps the source's own keys among the frames.
  return clamp(rate * Math.ceil(RATE.least / rate - 0.02), 1, RATE.most)
}

/** When to sample a clip's moving tracks: evenly, and on both sides of each step. */
export function frameTimes(clip: AnimationClip, moving: readonly KeyframeTrack[], rate = rateOf(moving)): Float32Array {
  const { duration } = clip
  const count = Math.max(Math.round(duration * rate), 1)
  if (!(duration >= 0 && count < MOST_FRAMES))
    throw new BacklotError(show(clip.name), `it lasts ${duration} s. A clip may have at most ${MOST_FRAMES} frames.`)
  if (duration === 0) return Float32Array.of(0)
  const even = Array.from({ length: count + 1 }, (_, frame) => (frame * duration) / count)
  const stepped = moving.filter((track) => track.getInterpolation() === InterpolateDiscrete)
  if (stepped.length === 0) return Float32Array.from(even)

  const steps = [...new Set(stepped.flatMap(({ times }) => [...times]))].filter(
    (time) => time > STEP && time <= duration,
  )
  const near = new Set(steps.flatMap((time) => [-1, 0, 1].map((side) => Math.round(time / (2 * STEP)) + side)))
  const clear = even.filter((time) => time === 0 || !near.has(Math.round(time / (2 * STEP))))
  const all = Float32Array.from([...clear, ...steps.flatMap((time) => [time - STEP, time])]).sort()
  return all.filter((time, i) => time !== all[i - 1])
}
