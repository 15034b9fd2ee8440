import type { Vector3 } from 'three/webgpu'
import { RECORD_VECTORS, VIEWS } from '../../shaders/figures/layout.js'
import { scramble } from '../base/random.js'
import type { BakedClip } from './models/model.js'
import type { PackedModels } from './packModels.js'
import type { Poses } from './poses.js'

export const RECORD_FLOATS = RECORD_VECTORS * 4

/** Which of the packed models a look takes: `choices[look % choices.length]`, or a stand-in where that is −1. */
export interface Casting {
  readonly choices: readonly number[]
  /** The built-in people are the first this many models. */
  readonly standIns: number
}

/** How `along` becomes a share of one model's clip. */
interface Timing {
  readonly firstFrame: number
  readonly span: number
  /** Shares for each unit of `along`, which for a gait is first divided by the height. */
  readonly rate: number
  readonly gait: boolean
  readonly loops: boolean
}

function timingOf({ name, firstFrame, frameCount, duration, distance, loops }: BakedClip): Timing {
  const gait = distance > 0
  const length = name === 'sitDown' || name === 'standUp' ? 1 : gait ? distance : duration
  return { firstFrame, span: frameCount - 1, rate: length > 0 ? 1 / length : 0, gait, loops }
}

function shareOf({ rate, gait, loops }: Timing, along: number, height: number): number {
  const passed = (gait ? along / height : along) * rate
  const share = loops ? passed - Math.floor(passed) : passed
  return share > 0 ? (share < 1 ? share : 1) : 0
}

/** Turns poses into the records that shaders read. */
export class RecordWriter {
  /** For each clip, 1 once a figure has played it. */
  readonly played: Uint8Array
  /** How many figures that were written were present, and how many of those had an umbrella. Its user zeroes them. */
  present = 0
  umbrellas = 0
  readonly #timings: Timing[][]

  constructor(
    private readonly packed: PackedModels,
    private readonly casting: Casting,
  ) {
    this.played = new Uint8Array(packed.runs.length)
    this.#timings = packed.models.map(({ motion: { clips } }) =>
      packed.runs.map((_, clip) => timingOf(clips[clip] ?? clips[0])),
    )
  }

  /** Writes the first `count` slots from a float of `data` on. A pose that is not finite is not drawn. */
  write(poses: Poses, count: number, origin: Vector3, footings: Float32Array, data: Float32Array, start: number): void {
    const { models, entries, palettes, runs, poseCount } = this.packed
    const { choices } = this.casting
    // Unless both sides of a remainder are known to be unsigned, it is taken in floating point, which is slow.
    const standIns = this.casting.standIns >>> 0
    let present = 0
    let umbrellas = 0
    for (let slot = 0, at = start; slot < count; slot++, at += RECORD_FLOATS) {
      const x = poses.x[slot] - origin.x
      const y = poses.y[slot]
      const z = poses.z[slot] - origin.z
      const height = poses.height[slot]
      const heading = poses.heading[slot]
      const shown = slot < poses.count && poses.presence[slot] > 0 && height > 0
      if (!shown || !Number.isFinite(x + y + z + height + heading)) {
        data[at + 5] = 0
        continue
      }
      const look = poses.look[slot]
      const chosen = choices[(look % choices.length) >>> 0]
      const model = chosen < 0 ? (look % standIns) >>> 0 : chosen
      const bits = scramble(look)
      const timings = this.#timings[model]
      const clip = poses.clip[slot] < runs.length ? poses.clip[slot] : 0
      const timing = timings[clip]
      const share = shareOf(timing, poses.along[slot], height)
      const lastWeight = poses.lastWeight[slot] > 0 ? Math.min(poses.lastWeight[slot], 1) : 0
      const last = timings[poses.lastClip[slot] < runs.length ? poses.lastClip[slot] : 0]
      const umbrella = poses.umbrella[slot] > 0 ? poses.umbrella[slot] : 0
      const run = runs[clip]
      const pose = run.first + Math.min(Math.floor(share * run.count), run.count - 1)
      const { count: paletteCount, slots } = models[model].palettes

      data[at] = x
      data[at + 1] = y
      data[at + 2] = z
      data[at + 3] = height
      data[at + 4] = heading
      data[at + 5] = Math.min(poses.presence[slot], 1)
      data[at + 6] = poses.headTurn[slot] || 0
      data[at + 7] = umbrella
      data[at + 8] = timing.firstFrame + share * timing.span
      data[at + 9] = lastWeight && last.firstFrame + shareOf(last, poses.lastAlong[slot], height) * last.span
      data[at + 10] = lastWeight
      data[at + 11] = entries[model]
      data[at + 12] = palettes[model] + ((bits & 0xffff) % paletteCount) * slots
      data[at + 13] = (model * poseCount + pose) * VIEWS
      data[at + 14] = bits >>> 16
      data[at + 15] = footings[slot]
      this.played[clip] = 1
      present++
      if (umbrella > 0) umbrellas++
    }
    this.present += present
    this.umbrellas += umbrellas
  }
}
