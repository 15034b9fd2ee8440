import { Vector3 } from 'three/webgpu'
import { smoothstep, wrap } from '../base/math.js'
import type { Retargeted } from '../retarget/retarget.js'
import { SIDES, type Side } from '../rig/humanoid.js'
import { interpolantOf, type TrackSampler } from '../rig/interpolant.js'
import { isLifeless, type Entry } from './library.js'
import type { BoundClip, Pose } from './pose.js'

/** Seconds: a foot that is up for less has not stepped, and a clip that is no true loop blends into its start over this. */
const STUMBLE = 0.2
const SEAM = 0.25

/** One foot's contacts, with those that a moment's lift splits made whole. One that wraps starts before 0. */
function stancesOf({ contacts, seamless, clip }: Retargeted, side: Side): [number, number][] {
  const stances: [number, number][] = []
  for (const [from, to] of contacts[side]) {
    if (stances.length > 0 && from - stances.at(-1)![1] < STUMBLE) stances.at(-1)![1] = to
    else stances.push([from, to])
  }
  if (seamless && stances.length > 1 && stances[0][0] + clip.duration - stances.at(-1)![1] < STUMBLE)
    stances[0][0] = stances.pop()![0] - clip.duration
  return stances
}

/** A clip that is ready to play on one puppet. */
export class Reel {
  /** Seconds: the part that repeats. For a gait that is no true loop, it is a whole number of strides. */
  readonly from: number
  readonly to: number
  /** Seconds that a stride takes, and a time at which the left foot is in the middle of one of its contacts. */
  readonly stride: number
  readonly midStance: number
  readonly footsteps: { time: number; foot: Side }[]
  /** Whether it is a death, or the pose that one ends in. */
  readonly lifeless: boolean
  readonly #stances: [number, number][][]
  readonly #travel: TrackSampler | null
  readonly #point = new Vector3()

  constructor(
    readonly entry: Entry,
    readonly result: Retargeted,
    readonly bound: BoundClip,
  ) {
    const { clip, start, seamless, speed, travel } = result
    this.#stances = SIDES.map((side) => stancesOf(result, side))
    const [left] = this.#stances
    const strikes = left.map(([from]) => from).filter((time) => time > start)
    const trimmed = !seamless && speed > 0 && strikes.length > 1
    this.from = trimmed ? strikes[0] : start
    this.to = trimmed ? strikes.at(-1)! : clip.duration
    this.stride = (this.to - this.from) / Math.max(trimmed ? strikes.length - 1 : left.length, 1)
    const [first] = left.filter(([from]) => !trimmed || from >= this.from)
    this.midStance = first ? (first[0] + first[1]) / 2 : this.from
    this.footsteps = SIDES.flatMap((foot, side) =>
      this.#stances[side]
        .filter(([from, to]) => (seamless ? to - from < clip.duration - STUMBLE : from > start))
        .map(([from]) => ({ foot, time: from < 0 ? from + clip.duration : from })),
    )
    this.lifeless = isLifeless(entry)
    this.#travel = travel && interpolantOf(travel)
  }

  get length(): number {
    return this.to - this.from
  }

  /** From 0 while the left (0) or the right (1) foot is down, to 1 in the middle of its swing. */
  swing(side: number, time: number): number {
    const stances = this.#stances[side]
    const { length } = this
    let since = Infinity
    let until = Infinity
    for (let i = 0; i < stances.length; i++) {
      const stance = stances[i]
      if (wrap(time - stance[0], length) <= stance[1] - stance[0]) return 0
      since = Math.min(since, wrap(time - stance[1], length))
      until = Math.min(until, wrap(stance[0] - time, length))
    }
    return Math.sin((Math.PI * since) / (since + until)) || 0
  }

  /** Adds its pose at a time. As a loop nears its end it gives way to what comes before its start. */
  sample(pose: Pose, time: number, weight: number, upperOnly: boolean, looping: boolean): void {
    const { seamless, start } = this.result
    const early =
      looping && !seamless && this.length > 0 ? smoothstep(this.to - Math.min(SEAM, this.length / 3), this.to, time) : 0
    if (early < 1) pose.add(this.bound, time, weight * (1 - early), upperOnly)
    if (early > 0) pose.add(this.bound, Math.max(time - this.length, start), weight * early, upperOnly)
  }

  /** Adds a share of how far the body goes between two times. */
  addTravel(from: number, to: number, weight: number, sum: Vector3): void {
    if (!this.#travel) return
    sum.addScaledVector(this.#point.fromArray(this.#travel.evaluate(to)), weight)
    sum.addScaledVector(this.#point.fromArray(this.#travel.evaluate(from)), -weight)
  }
}
