import { MATRIX_FLOATS, type FigureTier } from './model.js'

export const INFLUENCES = 4

/** A tier in the making, which may have more vertices than 16 bits can count. */
export type Surface = Omit<FigureTier, 'indices'> & { readonly indices: Uint32Array }

const SIZES = { positions: 3, normals: 3, bones: INFLUENCES, weights: INFLUENCES, colors: 3, uvs: 2, paint: 2 } as const

export function createSurface(vertexCount: number, indices: Uint32Array): Surface {
  const floats = (size: number): Float32Array => new Float32Array(vertexCount * size)
  return {
    vertexCount,
    indices,
    positions: floats(3),
    normals: floats(3),
    bones: new Uint8Array(vertexCount * INFLUENCES),
    weights: floats(INFLUENCES),
    colors: floats(3).fill(1),
    uvs: floats(2),
    paint: floats(2),
  }
}

/** A new surface whose vertices are copies of those listed. */
export function gather(from: Surface, vertices: ArrayLike<number>, indices: Uint32Array): Surface {
  const to = createSurface(vertices.length, indices)
  for (const name of Object.keys(SIZES) as (keyof typeof SIZES)[]) {
    const [size, source, target] = [SIZES[name], from[name], to[name]]
    for (let i = 0; i < vertices.length; i++)
      for (let k = 0; k < size; k++) target[i * size + k] = source[vertices[i] * size + k]
  }
  return to
}

/** Some of a surface's triangles, with only the vertices that they use. */
export function compact(from: Surface, indices = from.indices): Surface {
  const places = new Int32Array(from.vertexCount).fill(-1)
  const used: number[] = []
  const renumbered = new Uint32Array(indices.length)
  for (let i = 0; i < indices.length; i++) {
    if (places[indices[i]] < 0) places[indices[i]] = used.push(indices[i]) - 1
    renumbered[i] = places[indices[i]]
  }
  return gather(from, used, renumbered)
}

export const toTier = (surface: Surface): FigureTier => ({ ...surface, indices: new Uint16Array(surface.indices) })

/** Gathers the bones of one vertex, and keeps the heaviest. */
export class Influences {
  readonly #bones: number[] = []
  readonly #weights: number[] = []

  add(bone: number, weight: number): void {
    if (!(weight > 0)) return
    const known = this.#bones.indexOf(bone)
    if (known >= 0) this.#weights[known] += weight
    else this.#weights[this.#bones.push(bone) - 1] = weight
  }

  /** Writes them to a vertex and starts again. With none, it follows bone 0. */
  write({ bones, weights }: Surface, vertex: number): void {
    const at = vertex * INFLUENCES
    const found = this.#weights
    if (found.length === 0) this.add(0, 1)
    let total = 0
    for (let k = 0; k < INFLUENCES; k++) {
      let heaviest = 0
      for (let i = 1; i < found.length; i++) if (found[i] > found[heaviest]) heaviest = i
      bones[at + k] = found[heaviest] > 0 ? this.#bones[heaviest] : bones[at]
      total += weights[at + k] = found[heaviest]
      found[heaviest] = 0
    }
    for (let k = 0; k < INFLUENCES; k++) weights[at + k] /= total
    found.length = this.#bones.length = 0
  }
}

/** Where a vertex is along one axis, under the matrices of a frame that starts at `start`. */
export function skinnedAlong(
  { positions, bones, weights }: Surface | FigureTier,
  vertex: number,
  axis: number,
  matrices: Float32Array,
  start: number,
): number {
  const x = positions[vertex * 3]
  const y = positions[vertex * 3 + 1]
  const z = positions[vertex * 3 + 2]
  let sum = 0
  for (let k = vertex * INFLUENCES; k < (vertex + 1) * INFLUENCES && weights[k] > 0; k++) {
    const row = start + bones[k] * MATRIX_FLOATS + axis * 4
    sum += weights[k] * (matrices[row] * x + matrices[row + 1] * y + matrices[row + 2] * z + matrices[row + 3])
  }
  return sum
}
