import type { Animation, AnimationSampler, Node } from '@gltf-transform/core'
import { Quaternion } from 'three/webgpu'
import { floatsOf } from '../../../gltf/arrays.js'
import { RATE, timesOf, WIDTHS, type SidecarClip, type SidecarTrack } from '../format.js'

/** Of a frame: a clip that runs past one by less ends on it. */
const SLACK = 0.05

function sample(sampler: AnimationSampler, width: number, times: Float32Array): number[] {
  const [keys, values, kind] = [
    floatsOf(sampler.getInput()!),
    floatsOf(sampler.getOutput()!),
    sampler.getInterpolation(),
  ]
  const cubic = kind === 'CUBICSPLINE'
  const valueAt = (key: number, part = 1): number[] => {
    const first = (cubic ? key * 3 + part : key) * width
    return Array.from(values.subarray(first, first + width))
  }
  let key = 0
  return [...times].flatMap((time) => {
    while (key + 1 < keys.length && keys[key + 1] <= time) key++
    if (kind === 'STEP' || key + 1 === keys.length || time <= keys[key]) return valueAt(key)
    const [from, to, span] = [valueAt(key), valueAt(key + 1), keys[key + 1] - keys[key]]
    const t = (time - keys[key]) / span
    if (cubic) {
      const [leaving, arriving, eased] = [valueAt(key, 2), valueAt(key + 1, 0), t * t * (3 - 2 * t)]
      return from.map((x, c) => x + (to[c] - x) * eased + span * t * (1 - t) * ((1 - t) * leaving[c] - t * arriving[c]))
    }
    if (width === 4) return new Quaternion().fromArray(from).slerp(new Quaternion().fromArray(to), t).toArray()
    return from.map((x, c) => x + (to[c] - x) * t)
  })
}

/** A glTF clip at the sidecar's rate. A track that never changes is one value. */
export function sampleClip(animation: Animation, boneOf: ReadonlyMap<Node, number>): SidecarClip {
  const duration = Math.max(0, ...animation.listSamplers().map((sampler) => sampler.getInput()!.getMax([])[0]))
  const frames = Math.max(Math.ceil(duration * RATE - SLACK), 0) + 1
  const [times, tracks] = [timesOf({ duration, frames }), new Map<number, SidecarTrack>()]
  for (const channel of animation.listChannels()) {
    const [bone, path] = [boneOf.get(channel.getTargetNode()!), channel.getTargetPath()]
    if (bone === undefined || !path || path === 'weights') continue
    const [values, width] = [sample(channel.getSampler()!, WIDTHS[path], times), WIDTHS[path]]
    const held = values.every((value, i) => value === values[i % width])
    tracks.set(bone, { ...tracks.get(bone), bone, [path]: held ? values.slice(0, width) : values })
  }
  const { motionId } = animation.getExtras() as Pick<SidecarClip, 'motionId'>
  return { name: animation.getName(), motionId, duration, frames, tracks: [...tracks.values()] }
}
