import type { Document, Primitive } from '@gltf-transform/core'
import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer'
import { cornersOf, floatsOf, layersOf, pickVertices, setCorners, triangleCount, vertexCount } from '../gltf/arrays.js'
import { trianglesOf } from './facts.js'
import type { Reporting } from './report.js'

/** What a change in each attribute costs, beside a move by the mesh's whole size. */
const COST = { normal: 0.05, uv: 0.5, skin: 0.05 } as const
/** A part keeps this many triangles, or this much of an even share of the budget: eyes are small, and are missed. */
const FEWEST = { triangles: 4, share: 0.25 } as const
/** Each is tried if the last did not get there. The error is a share of the part's size, and its border meets the next part. */
const PASSES: [error: number, flags: SimplifierFlags[]][] = [
  [0.01, ['Regularize', 'LockBorder']],
  [0.03, ['Regularize', 'LockBorder', 'Permissive']],
  [1, ['Regularize', 'Permissive']],
  [1, ['Permissive', 'Prune']],
]
/** Numbers that stand for a vertex's weights. */
const SKIN = 4

/** Indices in which equal vertices are one. A mesh that repeats them has no edges to collapse. */
function welded(primitive: Primitive): Uint32Array {
  const accessors = layersOf(primitive).flatMap((layer) => layer.listAttributes())
  const known = new Map<string, number>()
  const first = Array.from({ length: vertexCount(primitive) }, (_, vertex) => {
    const key = accessors.map((accessor) => accessor.getElement(vertex, [])).join()
    return known.get(key) ?? known.set(key, vertex).get(key)!
  })
  return cornersOf(primitive).map((vertex) => first[vertex])
}

/** Each vertex's normal, texture coordinates and joints, the last as a blend of a scattered point for each joint. */
function traitsOf(primitive: Primitive): { traits: Float32Array; costs: number[] } {
  const [normals, uvs, joints, weights] = ['NORMAL', 'TEXCOORD_0', 'JOINTS_0', 'WEIGHTS_0'].map((semantic) => {
    const accessor = primitive.getAttribute(semantic)
    return accessor && floatsOf(accessor)
  })
  const costs = [COST.normal, COST.normal, COST.normal, COST.uv, COST.uv, ...Array<number>(SKIN).fill(COST.skin)]
  const traits = new Float32Array(vertexCount(primitive) * costs.length)
  for (let vertex = 0, at = 0; at < traits.length; vertex++, at += costs.length) {
    if (normals) traits.set(normals.subarray(vertex * 3, vertex * 3 + 3), at)
    if (uvs) traits.set(uvs.subarray(vertex * 2, vertex * 2 + 2), at + 3)
    if (joints && weights)
      for (let i = vertex * 4; i < vertex * 4 + 4; i++)
        for (let c = 0; c < SKIN; c++)
          traits[at + 5 + c] += weights[i] * (((joints[i] * [97, 57, 151, 211][c]) % 256) / 256)
  }
  return { traits, costs }
}

function simplifyTo(document: Document, primitive: Primitive, triangles: number): void {
  const positions = floatsOf(primitive.getAttribute('POSITION')!)
  const { traits, costs } = traitsOf(primitive)
  let corners = welded(primitive)
  for (const [error, flags] of PASSES) {
    const [fewer] = MeshoptSimplifier.simplifyWithAttributes(
      corners,
      positions,
      3,
      traits,
      costs.length,
      costs,
      null,
      triangles * 3,
      error,
      flags,
    )
    if (fewer.length > 0) corners = fewer
    if (corners.length <= triangles * 3) break
  }
  const places = new Map<number, number>()
  const renumbered = corners.map((vertex) => places.get(vertex) ?? places.set(vertex, places.size).size - 1)
  pickVertices(document, primitive, [...places.keys()])
  setCorners(document, primitive, renumbered)
}

/** Brings the triangles that are drawn within a budget. Large parts give up equal shares. All keep their weights and morphs. */
export async function simplify(document: Document, budget: number, { onWarning }: Reporting): Promise<void> {
  const nodes = document.getRoot().listNodes()
  let left = trianglesOf(nodes)
  if (left <= budget) return
  await MeshoptSimplifier.ready
  const uses = new Map<Primitive, number>()
  for (const primitive of nodes.flatMap((node) => node.getMesh()?.listPrimitives() ?? []))
    uses.set(primitive, (uses.get(primitive) ?? 0) + 1)
  // Small parts go first, so that the large ones make up for what those cannot give.
  const order = (primitive: Primitive): number => (primitive.getMode() === 4 ? triangleCount(primitive) : 0)
  const parts = [...uses.values()].reduce((a, b) => a + b)
  const fewest = Math.max(FEWEST.triangles, Math.floor((budget / parts) * FEWEST.share))
  let allowed = budget
  for (const [primitive, times] of [...uses].sort(([a], [b]) => order(a) - order(b))) {
    const before = triangleCount(primitive)
    const share = Math.max(Math.floor((before * allowed) / left), fewest)
    if (primitive.getMode() === 4 && share < before) simplifyTo(document, primitive, share)
    left -= before * times
    allowed -= triangleCount(primitive) * times
  }
  if (allowed < 0)
    onWarning?.(`It has ${budget - allowed} triangles, and cannot be brought down to the budget of ${budget}.`)
}
