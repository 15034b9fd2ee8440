import { InterpolateLinear, Vector3, type AnimationClip, type KeyframeTrack } from 'three/webgpu'
import { BacklotError, show } from '../base/errors.js'
import { interpolantOf, isCubic } from '../rig/interpolant.js'
import type { Joint } from '../rig/joint.js'
import { flipOf, type Stance } from '../rig/stance.js'
import { add, constantPoint, constantRotation, isSteady, multiply, rotate, scratch, tidy } from './curves.js'
import type { Points, Rotations } from './curves.js'
import { frameTimes } from './timeline.js'

const CHANNELS = { position: 3, quaternion: 4, scale: 3 } as const

export type Channel = keyof typeof CHANNELS

const isChannel = (property: string): property is Channel => Object.hasOwn(CHANNELS, property)

function isOnFrames(track: KeyframeTrack, times: Float32Array): boolean {
  if (track.times.length !== times.length || track.getInterpolation() !== InterpolateLinear) return false
  for (let i = 0; i < times.length; i++) if (Math.abs(track.times[i] - times[i]) > 2e-5) return false
  return true
}

/** A clip played on its own rig: where each joint is in each frame, in the rig's upright frame. Joints are worked out on demand. */
export class Take {
  readonly times: Float32Array
  /** The tracks that move a joint, by the joint's index. */
  readonly tracks: Partial<Record<Channel, KeyframeTrack>>[]
  /** The tracks that do not. */
  readonly others: KeyframeTrack[] = []
  readonly #moving = new Set<KeyframeTrack>()
  #rotations: Rotations[] = []
  #turns: Rotations[] = []
  #positions: Points[] = []
  readonly #scales: number[] = []
  #skipsFirst = false

  constructor(
    readonly clip: AnimationClip,
    readonly stance: Stance,
    rate?: number,
  ) {
    const { joints, names, jointOf } = stance.rig
    this.tracks = joints.map(() => ({}))
    for (const track of clip.tracks) {
      const target = names.resolve(track.name)
      const joint = target && jointOf.get(target.node)
      if (!joint || !isChannel(target.property) || track.times.length === 0) this.others.push(track)
      else this.#admit((this.tracks[joint.index][target.property] = track), CHANNELS[target.property])
    }
    this.times = frameTimes(clip, [...this.#moving], rate)
  }

  get frames(): number {
    return this.times.length
  }

  /** Whether any joint is moved or posed by the clip. */
  get bound(): boolean {
    return this.others.length < this.clip.tracks.length
  }

  moves(track: KeyframeTrack): boolean {
    return this.#moving.has(track)
  }

  /** From now on, the first frame is the same as the second. */
  skipFirstFrame(): void {
    this.#skipsFirst = true
    this.#rotations = []
    this.#turns = []
    this.#positions = []
  }

  /** A joint's rotation away from its rest. */
  turn(joint: Joint): Rotations {
    const rest = this.stance.of(joint).rotation
    return (this.#turns[joint.index] ??= multiply(
      this.rotation(joint),
      Float32Array.of(-rest.x, -rest.y, -rest.z, rest.w),
    ))
  }

  rotation(joint: Joint | null): Rotations {
    if (!joint) return constantRotation(this.stance.root.rotation)
    return (this.#rotations[joint.index] ??= multiply(this.rotation(joint.parent), this.#localRotation(joint)))
  }

  position(joint: Joint | null): Points {
    if (!joint) return constantPoint(this.stance.root.position)
    const { parent, index } = joint
    return (this.#positions[index] ??= add(
      this.position(parent),
      rotate(this.rotation(parent), this.localPosition(joint), this.scale(parent)),
    ))
  }

  localPosition(joint: Joint): Points {
    return this.#sample(joint, 'position') ?? constantPoint(joint.local.position)
  }

  /** A joint's scale as it is in the first frame. Squash and stretch do not carry over. */
  scale(joint: Joint | null): number {
    if (!joint) return 1
    if (this.#scales[joint.index] === undefined) {
      const keyed = this.#sample(joint, 'scale')
      const { x, y, z } = keyed ? new Vector3().fromArray(keyed) : joint.local.scale
      this.#scales[joint.index] = this.scale(joint.parent) * Math.cbrt(x * y * z)
    }
    return this.#scales[joint.index]
  }

  #admit(track: KeyframeTrack, size: number): void {
    const { values, times } = track
    let sum = 0
    for (let i = 0; i < values.length; i++) sum += values[i]
    if (
      !Number.isFinite(sum + times[times.length - 1]) ||
      values.length !== times.length * size * (isCubic(track) ? 3 : 1)
    )
      throw new BacklotError(
        show(this.clip.name),
        `its track ${show(track.name)} has keys that are missing or not finite.`,
      )
    if (times.length > 1 && (isCubic(track) || !isSteady(values, size, 1e-6))) this.#moving.add(track)
  }

  #localRotation(joint: Joint): Rotations {
    const rotations = tidy(this.#sample(joint, 'quaternion') ?? constantRotation(joint.local.quaternion))
    const { x, y, z } = joint.local.scale
    return Math.min(x, y, z) < 0 ? multiply(rotations, constantRotation(flipOf(joint.local))) : rotations
  }

  #sample(joint: Joint, channel: Channel): Float32Array | null {
    const track = this.tracks[joint.index][channel]
    if (!track) return null
    const size = CHANNELS[channel]
    if (!this.#moving.has(track)) {
      const first = isCubic(track) ? size : 0
      return new Float32Array(track.values.slice(first, first + size))
    }
    const values = isOnFrames(track, this.times) ? new Float32Array(track.values) : this.#resample(track, size)
    return this.#skipsFirst ? values.copyWithin(0, size, size * 2) : values
  }

  #resample(track: KeyframeTrack, size: number): Float32Array {
    const values = scratch(this.frames * size)
    const sampler = interpolantOf(track)
    for (let frame = 0; frame < this.frames; frame++) {
      const value = sampler.evaluate(this.times[frame])
      for (let k = 0; k < size; k++) values[frame * size + k] = value[k]
    }
    return values
  }
}
