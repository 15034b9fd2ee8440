import type { Object3D, SkinnedMesh } from 'three/webgpu'
import { show } from '../../systems/base/errors.js'
import { FileFault } from '../../systems/model/file.js'
import type { GltfAccessor, GltfJson, GltfRange } from '../../systems/model/gltf/json.js'
import type { GltfData } from '../../systems/model/gltf/readGltf.js'

/** What one source may hold. `bytes` are those of its geometry and clips once they are decoded. */
export const LIMITS = { nodes: 20_000, depth: 512, bytes: 2 ** 30 } as const

const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 }
const BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4, 5130: 8, 5131: 2 }

export const damaged = (what: string): FileFault => new FileFault(`is damaged: ${what}. Export it again.`)
export const tooLarge = (what: string, limit: string | number): FileFault =>
  new FileFault(`is too large: ${what}, and the limit is ${limit}. Split it, or export less.`)

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0

/** The tree has no cycle by now. */
function checkNodes({ nodes = [], skins = [], scenes = [] }: GltfJson): void {
  if (nodes.length > LIMITS.nodes) throw tooLarge(`it has ${nodes.length} nodes`, LIMITS.nodes)
  const parents = new Map<number, number>()
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if (parents.has(child) && parents.get(child) !== parent) throw damaged(`node ${child} has two parents`)
      parents.set(child, parent)
    }
  })
  for (const index of nodes.keys())
    for (let depth = 0, at = parents.get(index); at !== undefined; at = parents.get(at))
      if (++depth >= LIMITS.depth) throw tooLarge(`node ${index} lies over ${depth} deep`, LIMITS.depth)
  for (const scene of scenes) scene.nodes = scene.nodes?.filter((node) => !parents.has(node))
  skins.forEach(({ joints }, index) => {
    const stray = joints.find((joint) => !nodes[joint])
    if (stray !== undefined) throw damaged(`skin ${index} has the joint ${stray}, and there are ${nodes.length} nodes`)
    if (new Set(joints).size < joints.length) throw damaged(`skin ${index} lists a joint twice`)
  })
}

function checkViews({ json, buffers }: GltfData): number {
  let decoded = 0
  json.bufferViews?.forEach((view, index) => {
    const packed = view.extensions?.EXT_meshopt_compression as
      (GltfRange & { count: number; byteStride: number }) | undefined
    const { buffer, byteOffset = 0, byteLength } = packed ?? view
    const has = buffers[buffer]?.length ?? 0
    if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > has)
      throw damaged(`view ${index} ends at byte ${byteOffset + byteLength} of a buffer of ${has}`)
    if (packed && !(packed.count * packed.byteStride >= view.byteLength))
      throw damaged(`view ${index} is short of data`)
    if (packed) decoded += packed.count * packed.byteStride
  })
  return decoded
}

function checkAccessors({ accessors = [], bufferViews = [] }: GltfJson): number {
  let decoded = 0
  accessors.forEach((accessor: GltfAccessor & { byteOffset?: number; sparse?: { count: number } }, index) => {
    const { type, componentType, count, bufferView, byteOffset = 0, sparse } = accessor
    const size = COMPONENTS[type] * BYTES[componentType]
    if (!size || !isCount(count) || !isCount(byteOffset) || (sparse && !(sparse.count <= count)))
      throw damaged(`accessor ${index} has no valid type and count`)
    decoded += count * COMPONENTS[type] * 4
    if (bufferView === undefined) return
    const { byteLength = 0, byteStride = size } = (bufferViews[bufferView] ?? {}) as {
      byteLength?: number
      byteStride?: number
    }
    const end = byteOffset + (count - 1) * byteStride + size
    if (!(end <= byteLength)) throw damaged(`accessor ${index} ends at byte ${end} of a view of ${byteLength}`)
  })
  return decoded
}

/** Refuses a glTF that is past the limits or points outside itself, before anything of its stated sizes is allocated. */
export function checkLimits(data: GltfData): void {
  checkNodes(data.json)
  const bytes = Math.max(checkViews(data), checkAccessors(data.json))
  if (bytes > LIMITS.bytes)
    throw tooLarge(`it unpacks to ${Math.ceil(bytes / 2 ** 20)} MB`, `${LIMITS.bytes / 2 ** 20} MB`)
}

/** The same limits on a tree that three has parsed. */
export function checkScene(scene: Object3D): void {
  let nodes = 0
  const visit = (node: Object3D, depth: number): void => {
    if (depth > LIMITS.depth) throw tooLarge(`a node lies ${depth} deep`, LIMITS.depth)
    nodes += node.children.length
    // Bones that hang from each other are in no tree, and only a skin leads to them.
    for (const bone of (node as SkinnedMesh).skeleton?.bones ?? [])
      for (let steps = 0, at: Object3D | null = bone; at; at = at.parent)
        if (++steps > LIMITS.nodes) throw damaged(`its bones form a cycle through ${show(at.name)}`)
    for (const child of node.children) visit(child, depth + 1)
  }
  visit(scene, 0)
  if (nodes > LIMITS.nodes) throw tooLarge(`it has ${nodes} nodes`, LIMITS.nodes)
}
