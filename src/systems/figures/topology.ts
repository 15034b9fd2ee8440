import { BufferAttribute, InstancedBufferGeometry } from 'three/webgpu'
import type { FigureTier } from './models/model.js'

/**
 * One index buffer that draws the same tier of several models. Each model lists which of its vertices stands at each
 * corner, so that one draw holds them all.
 */
export interface Topology {
  readonly cornerCount: number
  readonly indices: Uint32Array
}

const QUAD = [0, 1, 2, 0, 2, 3]

/** Joins triangles that share an edge, and gives four vertices for each pair. One with no partner repeats a vertex. */
export function pairTriangles({ indices, vertexCount }: Pick<FigureTier, 'indices' | 'vertexCount'>): number[] {
  const next = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1)
  const edges = new Map<number, number>()
  for (let edge = 0; edge < indices.length; edge++) edges.set(indices[edge] * vertexCount + indices[next(edge)], edge)
  const twins = Int32Array.from(indices, (from, edge) => edges.get(indices[next(edge)] * vertexCount + from) ?? -1)
  const taken = new Uint8Array(indices.length / 3)
  const open = (edge: number): boolean => twins[edge] >= 0 && !taken[Math.floor(twins[edge] / 3)]
  const choices = (edge: number): number => +open(edge) + +open(next(edge)) + +open(next(next(edge)))

  const corners: number[] = []
  for (let first = 0; first < indices.length; first += 3) {
    if (taken[first / 3]) continue
    taken[first / 3] = 1
    // The neighbour with the fewest other partners is the one that would otherwise be left over.
    let shared = -1
    for (let edge = first; edge < first + 3; edge++)
      if (open(edge) && (shared < 0 || choices(twins[edge]) < choices(twins[shared]))) shared = edge
    const edge = shared < 0 ? first : shared
    const fourth = shared < 0 ? edge : next(next(twins[edge]))
    taken[Math.floor(fourth / 3)] = 1
    corners.push(indices[next(edge)], indices[next(next(edge))], indices[edge], indices[fourth])
  }
  return corners
}

export function quadTopology(cornerCount: number): Topology {
  const indices = new Uint32Array(cornerCount * 1.5).map((_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6])
  return { cornerCount, indices }
}

/** A geometry whose vertices hold nothing but their number, as the x of their position. */
export function topologyGeometry({ cornerCount, indices }: Topology): InstancedBufferGeometry {
  const positions = new Float32Array(cornerCount * 3)
  for (let corner = 0; corner < cornerCount; corner++) positions[corner * 3] = corner
  return new InstancedBufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute('position', new BufferAttribute(positions, 3))
}

/** A unit square about the origin. */
export function quadGeometry(): InstancedBufferGeometry {
  const corners = Float32Array.of(-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0)
  return new InstancedBufferGeometry().setIndex(QUAD).setAttribute('position', new BufferAttribute(corners, 3))
}
