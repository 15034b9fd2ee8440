import type { Bytes } from '../../systems/model/file.js'
import type { GltfAccessor, GltfJson, GltfRange } from '../../systems/model/gltf/json.js'
import type { GltfData } from '../../systems/model/gltf/readGltf.js'

const FLOAT = 5126
const TYPE_SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4 } as const
const GLB = { magic: 0x46546c67, version: 2, json: 0x4e4f534a, bin: 0x004e4942 } as const

const padded = (length: number): number => Math.ceil(length / 4) * 4

/** A place in the JSON that holds an index. */
type Reference = readonly [holder: object, key: string]

function accessorReferences({ meshes = [], skins = [], nodes = [], animations = [] }: GltfJson): Reference[] {
  const primitives = meshes.flatMap((mesh) => mesh.primitives)
  const maps = [
    ...primitives.flatMap(({ attributes, targets = [] }) => [attributes, ...targets]),
    ...nodes.map((node) => node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {}),
  ]
  const at = (holders: readonly object[], key: string): Reference[] =>
    holders.filter((holder) => key in holder).map((holder) => [holder, key])
  const samplers = animations.flatMap((animation) => animation.samplers)
  return [
    ...maps.flatMap((map) => Object.keys(map).map((key) => [map, key] as const)),
    ...at(primitives, 'indices'),
    ...at(
      primitives.flatMap((primitive) => primitive.extensions?.CESIUM_primitive_outline ?? []),
      'indices',
    ),
    ...at(skins, 'inverseBindMatrices'),
    ...at(samplers, 'input'),
    ...at(samplers, 'output'),
  ]
}

/** Extensions too call a reference to a view `bufferView`. */
function viewReferences(value: unknown): Reference[] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, child]): Reference[] =>
    key === 'bufferView' && typeof child === 'number' ? [[value, key]] : key === 'extras' ? [] : viewReferences(child),
  )
}

/** Keeps the items that are referred to, in their order, and renumbers the references. */
function prune<T>(items: readonly T[] = [], references: readonly Reference[]): T[] | undefined {
  const indices: number[] = references.map(([holder, key]) => Reflect.get(holder, key))
  const kept = [...new Set(indices)].sort((a, b) => a - b)
  const renumbered = new Map(kept.map((index, i) => [index, i]))
  references.forEach(([holder, key], i) => Reflect.set(holder, key, renumbered.get(indices[i])))
  return kept.length > 0 ? kept.map((index) => items[index]) : undefined
}

function chunk(type: number, bytes: Uint8Array, filler: number): Buffer {
  const whole = Buffer.alloc(8 + padded(bytes.length), filler)
  whole.writeUInt32LE(padded(bytes.length), 0)
  whole.writeUInt32LE(type, 4)
  whole.set(bytes, 8)
  return whole
}

/**
 * A glTF document that is edited as JSON. Only accessors, views and buffers are ever renumbered, so VRM's and other
 * extensions stay valid and compressed data stays as it is. A library's object model drops what it does not know.
 */
export class GltfDraft {
  readonly json: GltfJson
  readonly #buffers: (Bytes | null)[]

  constructor({ json, buffers }: GltfData) {
    this.json = json
    this.#buffers = [...buffers]
  }

  addView(bytes: Bytes): number {
    const buffer = this.#buffers.push(bytes) - 1
    return (this.json.bufferViews ??= []).push({ buffer, byteLength: bytes.length }) - 1
  }

  addFloats(values: Float32Array, type: keyof typeof TYPE_SIZES, bounds?: Pick<GltfAccessor, 'min' | 'max'>): number {
    const bufferView = this.addView(new Uint8Array(values.slice().buffer))
    const accessor = { bufferView, componentType: FLOAT, type, count: values.length / TYPE_SIZES[type], ...bounds }
    return (this.json.accessors ??= []).push(accessor) - 1
  }

  /** Moves every range that has data into one buffer, the first. */
  #gather(): Uint8Array {
    const { json } = this
    const views = json.bufferViews ?? []
    const compressed = views.flatMap((view) => Object.values(view.extensions ?? {})).filter((it) => 'buffer' in it)
    const ranges = [...views, ...(compressed as GltfRange[])]
    const [held, implied] = [true, false].map((has) => ranges.filter(({ buffer }) => !!this.#buffers[buffer] === has))
    const body = new Uint8Array(held.reduce((sum, { byteLength }) => sum + padded(byteLength), 0))
    let end = 0
    for (const range of held) {
      const { buffer, byteOffset = 0, byteLength } = range
      body.set(this.#buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength), end)
      Object.assign(range, { buffer: 0, byteOffset: end })
      end += padded(byteLength)
    }
    const fallbacks =
      prune(
        json.buffers,
        implied.map((range) => [range, 'buffer']),
      ) ?? []
    for (const range of implied) range.buffer++
    json.buffers = [{ byteLength: body.length }, ...fallbacks.map((buffer) => ({ ...buffer, uri: undefined }))]
    // An uncompressed twin in a side file is left behind, so the decoder is no longer optional.
    const decoders = fallbacks.flatMap((buffer) => Object.keys(buffer.extensions ?? {}))
    if (decoders.length > 0) json.extensionsRequired = [...new Set([...(json.extensionsRequired ?? []), ...decoders])]
    return body
  }

  /** Writes one GLB, without the data that nothing refers to. It ends the draft. */
  finish(): Uint8Array {
    const { json } = this
    json.accessors = prune(json.accessors, accessorReferences(json))
    json.bufferViews = prune(json.bufferViews, viewReferences(json))
    const body = this.#gather()
    const chunks = [chunk(GLB.json, Buffer.from(JSON.stringify(json)), 0x20), chunk(GLB.bin, body, 0)]
    const header = new Uint32Array([GLB.magic, GLB.version, 12 + chunks[0].length + chunks[1].length])
    return Buffer.concat([new Uint8Array(header.buffer), ...chunks])
  }
}
