import { Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import type { GltfNode } from '../../systems/model/gltf/json.js'
import type { Channel } from './channels.js'
import type { GltfDraft } from './draft.js'

export interface Animation {
  name: string
  channels: readonly Channel[]
  extras: Record<string, unknown>
}

export const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const

/** glTF does not let a node with a matrix be animated. */
function splitMatrix(node: GltfNode): void {
  if (!node.matrix) return
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()]
  new Matrix4().fromArray(node.matrix).decompose(position, quaternion, scale)
  Object.assign(node, {
    translation: position.toArray(),
    rotation: quaternion.normalize().toArray(),
    scale: scale.toArray(),
  })
  delete node.matrix
}

/** Puts these animations in place of the draft's own. */
export function setAnimations(draft: GltfDraft, animations: readonly Animation[]): void {
  const inputs = new Map<string, number>()
  const inputOf = (times: Float32Array): number => {
    const key = times.join()
    if (!inputs.has(key)) inputs.set(key, draft.addFloats(times, 'SCALAR', { min: [times[0]], max: [times.at(-1)!] }))
    return inputs.get(key)!
  }
  for (const { node } of animations.flatMap(({ channels }) => channels)) splitMatrix(draft.json.nodes![node])
  draft.json.animations = animations.map(({ name, channels, extras }) => ({
    name,
    channels: channels.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
    samplers: channels.map(({ times, values, path, interpolation }) => ({
      input: inputOf(times),
      output: draft.addFloats(values, TYPES[path]),
      interpolation,
    })),
    extras: Object.keys(extras).length > 0 ? extras : undefined,
  }))
}
