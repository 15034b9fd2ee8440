import { smoothstep } from '../../base/math.js'
import { FIGURE_CLIPS, type Poses } from '../../figures/poses.js'
import type { Ground } from '../../ground/ground.js'
import { FIXED_STEP } from '../../world/clock.js'
import { CROSSFADE } from './bearing.js'
import { CLIP, STAGE, type People } from './people.js'
import { MOST_CLIPS } from './repertoire.js'
import { seatedHeight } from './seats.js'

/** Metres that someone moves, for each tick of their stride, before the ground under them is asked for again. */
const RESAMPLE = 0.1
/** Seconds over which they follow it, which turns a kerb into a step. */
const FOOTING = 0.05
/** Shares of the way from standing to seated between which someone crouches. */
const CROUCH = { from: 0.15, to: 0.75 } as const

/** Fills poses for drawing. What it keeps follows the frames, so the simulation never reads it. */
export class Writer {
  /** The `Poses.clip` of each clip that a user has named. */
  readonly clipIndices = new Uint8Array(MOST_CLIPS)
  readonly #sampledX: Float64Array
  readonly #sampledZ: Float64Array
  readonly #sampled: Float32Array
  readonly #y: Float32Array
  #version = -1
  #time = 0.5

  constructor(
    private readonly people: People,
    private readonly ground: Ground,
  ) {
    this.#sampledX = new Float64Array(people.capacity)
    this.#sampledZ = new Float64Array(people.capacity)
    this.#sampled = new Float32Array(people.capacity)
    this.#y = new Float32Array(people.capacity)
  }

  write(poses: Poses, alpha: number): void {
    const { people, ground } = this
    const { stage, due, stride, fresh, clip, changed, tick, count } = people
    const sampledX = this.#sampledX
    const sampledZ = this.#sampledZ
    const sampled = this.#sampled
    const ys = this.#y
    const time = tick + alpha
    const ease = 1 - Math.exp((-Math.max(time - this.#time, 0) * FIXED_STEP) / FOOTING)
    const stale = ground.version !== this.#version
    this.#time = time
    this.#version = ground.version
    poses.count = count
    poses.height.set(people.height)
    poses.look.set(people.look)
    poses.umbrella.set(people.umbrella)
    for (let i = 0; i < count; i++) {
      if (stage[i] === STAGE.empty) {
        poses.presence[i] = 0
        continue
      }
      // The share of their latest move that is still to be shown.
      const rest = Math.max(due[i] - time, 0) / stride[i]
      const x = (poses.x[i] = people.x[i] - people.byX[i] * rest)
      const z = (poses.z[i] = people.z[i] - people.byZ[i] * rest)
      poses.presence[i] = Math.min(Math.max(people.presence[i] - people.byPresence[i] * rest, 0), 1)
      poses.heading[i] = people.heading[i] - people.byHeading[i] * rest
      poses.headTurn[i] = people.headTurn[i] - people.byHeadTurn[i] * rest
      poses.clip[i] = this.#indexOf(clip[i])
      poses.along[i] = within(clip[i], people.along[i] - people.byAlong[i] * rest)
      if (clip[i] >= CLIP.sitDown && clip[i] <= CLIP.standUp) this.#fitToSeat(poses, i)
      const left = 1 - (time - changed[i]) / CROSSFADE
      poses.lastWeight[i] = left > 0 ? left * left * (3 - 2 * left) : 0
      if (left > 0) {
        poses.lastClip[i] = this.#indexOf(people.lastClip[i])
        poses.lastAlong[i] = within(people.lastClip[i], people.lastAlong[i] - people.byLastAlong[i] * rest)
      }

      const snap = stale || fresh[i] === 1
      if (snap || Math.abs(x - sampledX[i]) + Math.abs(z - sampledZ[i]) > RESAMPLE * stride[i]) {
        const height = ground.heightAt(x, z)
        // Over a hole they keep the height that they had.
        if (Number.isFinite(height)) sampled[i] = height
        else if (fresh[i]) sampled[i] = 0
        sampledX[i] = x
        sampledZ[i] = z
        fresh[i] = 0
      }
      const rise = sampled[i] - ys[i]
      poses.y[i] = ys[i] = snap || Math.abs(rise) < 1e-4 ? sampled[i] : ys[i] + rise * ease
    }
  }

  #fitToSeat({ height, along }: Poses, i: number): void {
    const clip = this.people.clip[i]
    const seated = clip === CLIP.sit ? 1 : clip === CLIP.sitDown ? along[i] : 1 - along[i]
    height[i] += (seatedHeight(height[i]) - height[i]) * smoothstep(CROUCH.from, CROUCH.to, seated)
  }

  #indexOf(clip: number): number {
    return clip < FIGURE_CLIPS.length ? clip : this.clipIndices[clip - FIGURE_CLIPS.length]
  }
}

const within = (clip: number, along: number): number =>
  clip === CLIP.sitDown || clip === CLIP.standUp ? Math.min(Math.max(along, 0), 1) : along
