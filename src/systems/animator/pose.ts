import type { AnimationClip, Object3D } from 'three/webgpu'
import { isBelow, isWithin, type Joint } from '../rig/joint.js'
import { openChannel, readChannel, writeChannel, type Channel } from './channel.js'
import { Cursor } from './cursor.js'
import type { Puppet } from './puppet.js'

/** A clip's tracks, each with the channel that it writes. */
export interface BoundClip {
  tracks: { channel: Channel; cursor: Cursor }[]
  /** Whether it moves any joint. One that does not is a face's, or a prop's. */
  skeletal: boolean
}

/**
 * Blends clips onto a puppet in layers. Unlike three's mixer it sets every channel in every frame, whether or not its
 * clip has changed it, which is why nothing laid on afterwards can accumulate.
 */
export class Pose {
  readonly #channels: Channel[] = []
  readonly #byName = new Map<string, Channel | null>()
  readonly #upperRoots: Joint[]
  readonly #rest: number[] = []
  /** What the layers so far have made, and the weighted sum of the layer being gathered. A weight lies at its channel's offset. */
  #values = new Float64Array()
  #sums = new Float64Array()
  #weights = new Float64Array()
  #sample = new Float64Array(5)

  constructor(readonly puppet: Puppet) {
    const { bones, spine, humanoid } = puppet.rig
    const waist = spine.find((joint) => !isBelow(bones.leftUpperLeg!, joint))
    const tops = [waist, bones.head, bones.leftUpperArm, bones.rightUpperArm, bones.leftHand, bones.rightHand]
    this.#upperRoots = humanoid ? tops.filter((joint) => joint !== undefined) : []
    for (const { node } of [...Object.values(bones), ...spine]) {
      this.#channel(node, 'quaternion')
      this.#channel(node, 'position')
    }
  }

  bind(clip: AnimationClip): BoundClip {
    const { names, jointOf, model } = this.puppet.rig
    const bound: BoundClip = { tracks: [], skeletal: false }
    for (const track of clip.tracks) {
      const target = track.times.length > 0 ? names.resolve(track.name) : null
      // Where the root stands is its owner's to say.
      if (!target || (target.node === model.scene && !target.property.startsWith('morph'))) continue
      const channel = this.#channel(target.node, target.property)
      const cursor = channel && new Cursor(track)
      if (!channel || cursor?.size !== channel.size) continue
      bound.tracks.push({ channel, cursor })
      bound.skeletal ||= jointOf.has(target.node)
    }
    return bound
  }

  reset(): void {
    const { length } = this.#rest
    if (this.#values.length !== length) {
      this.#values = new Float64Array(length)
      this.#sums = new Float64Array(length)
      this.#weights = new Float64Array(length)
    }
    this.#values.set(this.#rest)
  }

  /** Adds a clip at some time to the layer being gathered. */
  add({ tracks }: BoundClip, time: number, weight: number, upperOnly: boolean): void {
    const sample = this.#sample
    const sums = this.#sums
    sample[0] = time
    for (let i = 0; i < tracks.length; i++) {
      const { channel, cursor } = tracks[i]
      if (upperOnly && !channel.upper) continue
      const { offset, size } = channel
      cursor.read(sample)
      const signed = channel.quaternion && opposed(sums, offset, sample, 1) ? -weight : weight
      for (let k = 0; k < size; k++) sums[offset + k] += sample[1 + k] * signed
      this.#weights[offset] += weight
    }
  }

  /** Lays the gathered layer over those before it, which show through where its weights are short of 1. */
  flatten(): void {
    const channels = this.#channels
    const values = this.#values
    const sums = this.#sums
    for (let i = 0; i < channels.length; i++) {
      const { offset, size, quaternion } = channels[i]
      const weight = this.#weights[offset]
      if (weight === 0) continue
      const under = Math.max(1 - weight, 0) * (quaternion && opposed(sums, offset, values, offset) ? -1 : 1)
      let squares = 0
      for (let k = offset; k < offset + size; k++) {
        sums[k] += values[k] * under
        squares += sums[k] * sums[k]
      }
      const length = quaternion ? Math.sqrt(squares) : Math.max(weight, 1)
      if (length > 0) for (let k = offset; k < offset + size; k++) values[k] = sums[k] / length
    }
    sums.fill(0)
    this.#weights.fill(0)
  }

  restore(): void {
    this.reset()
    this.write()
  }

  write(): void {
    const channels = this.#channels
    for (let i = 0; i < channels.length; i++) writeChannel(channels[i], this.#values)
  }

  #channel(original: Object3D, property: string): Channel | null {
    const name = `${original.id} ${property}`
    if (this.#byName.has(name)) return this.#byName.get(name)!
    const joint = this.puppet.rig.jointOf.get(original)
    const upper = !joint || this.#upperRoots.length === 0 || this.#upperRoots.some((top) => isWithin(joint, top))
    const channel = openChannel(this.puppet.twin(original), property, this.#rest.length, upper)
    this.#byName.set(name, channel)
    if (!channel) return null
    this.#channels.push(channel)
    this.#rest.push(...readChannel(channel))
    if (channel.size >= this.#sample.length) this.#sample = new Float64Array(channel.size + 1)
    return channel
  }
}

function opposed(a: Float64Array, i: number, b: Float64Array, j: number): boolean {
  return a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3] < 0
}
