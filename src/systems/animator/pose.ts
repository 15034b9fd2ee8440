import type { AnimationClip, Mesh, Object3D } from 'three/webgpu'
import { interpolantOf, type TrackSampler } from '../rig/interpolant.js'
import { isBelow, isWithin, type Joint } from '../rig/joint.js'
import type { Puppet } from './puppet.js'

/** One property of one node that clips write. */
interface Channel {
  rotation: boolean
  upper: boolean
  rest: readonly number[]
  /** What the layers so far have made, and the weighted sum of the layer being gathered. */
  value: number[]
  sum: number[]
  weight: number
  write(value: readonly number[]): void
}

/** A clip's tracks, each with the channel that it writes. */
export interface BoundClip {
  tracks: { channel: Channel; sampler: TrackSampler }[]
  /** Whether it moves any joint. One that does not is a face's, or a prop's. */
  skeletal: boolean
}

type Access = Pick<Channel, 'rest' | 'write'>

function accessTo(node: Object3D, property: string): Access | null {
  if (property === 'position' || property === 'quaternion' || property === 'scale') {
    const target = node[property]
    return { rest: target.toArray(), write: (value) => void target.fromArray(value as number[]) }
  }
  const [, whole, key] = /^(morphTargetInfluences)(?:\[(.+)\])?$/s.exec(property) ?? []
  const { morphTargetInfluences: influences, morphTargetDictionary: dictionary } = node as Mesh
  if (!whole || !influences) return null
  const first = key === undefined ? 0 : (dictionary?.[key] ?? Number(key))
  if (!(first in influences)) return null
  return {
    rest: influences.slice(first, key === undefined ? undefined : first + 1),
    write(value) {
      for (let i = 0; i < value.length; i++) influences[first + i] = value[i]
    },
  }
}

/**
 * Blends clips onto a puppet in layers. Unlike three's mixer it writes every channel in every frame, whether or not it
 * has changed, which is why nothing laid on afterwards can accumulate.
 */
export class Pose {
  readonly #channels: Channel[] = []
  readonly #byName = new Map<string, Channel | null>()
  readonly #upperRoots: Joint[]

  constructor(private readonly puppet: Puppet) {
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
      const sampler = channel && interpolantOf(track)
      if (!channel || sampler?.evaluate(0).length !== channel.rest.length) continue
      bound.tracks.push({ channel, sampler })
      bound.skeletal ||= jointOf.has(target.node)
    }
    return bound
  }

  reset(): void {
    for (const { value, rest } of this.#channels) for (let k = 0; k < rest.length; k++) value[k] = rest[k]
  }

  /** Adds a clip at some time to the layer being gathered. */
  add({ tracks }: BoundClip, time: number, weight: number, upperOnly: boolean): void {
    for (let i = 0; i < tracks.length; i++) {
      const { channel, sampler } = tracks[i]
      if (channel.upper || !upperOnly) gather(channel, sampler.evaluate(time), weight)
    }
  }

  /** Lays the gathered layer over those before it, which show through where its weights are short of 1. */
  flatten(): void {
    for (const channel of this.#channels) {
      if (channel.weight === 0) continue
      const { sum, value, rotation } = channel
      if (channel.weight < 1) gather(channel, value, 1 - channel.weight)
      const length = rotation ? Math.sqrt(sum[0] ** 2 + sum[1] ** 2 + sum[2] ** 2 + sum[3] ** 2) : channel.weight
      for (let k = 0; k < sum.length; k++) {
        if (length > 0) value[k] = sum[k] / length
        sum[k] = 0
      }
      channel.weight = 0
    }
  }

  restore(): void {
    this.reset()
    this.write()
  }

  write(): void {
    for (const channel of this.#channels) channel.write(channel.value)
  }

  #channel(original: Object3D, property: string): Channel | null {
    const name = `${original.id} ${property}`
    if (this.#byName.has(name)) return this.#byName.get(name)!
    const access = accessTo(this.puppet.twin(original), property)
    const joint = this.puppet.rig.jointOf.get(original)
    const channel = access && {
      ...access,
      rotation: property === 'quaternion',
      upper: !joint || this.#upperRoots.length === 0 || this.#upperRoots.some((top) => isWithin(joint, top)),
      value: [...access.rest],
      sum: access.rest.map(() => 0),
      weight: 0,
    }
    this.#byName.set(name, channel)
    if (channel) this.#channels.push(channel)
    return channel
  }
}

function gather(channel: Channel, sample: ArrayLike<number>, weight: number): void {
  const { sum } = channel
  const opposed =
    channel.rotation && sum[0] * sample[0] + sum[1] * sample[1] + sum[2] * sample[2] + sum[3] * sample[3] < 0
  for (let k = 0; k < sum.length; k++) sum[k] += sample[k] * (opposed ? -weight : weight)
  channel.weight += weight
}
