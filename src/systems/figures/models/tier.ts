import { Vector3 } from 'three/webgpu'
import { scramble } from '../../base/random.js'
import type { Work } from '../../base/work.js'
import { MATRIX_FLOATS, type FigureTier } from './model.js'

export const INFLUENCES = 4

/** Values that differ by less than this are the same. */
const ALIKE = 1e-5
const VERTICES_A_STEP = 1024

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

/** Every vertex's place under the matrices of a frame that starts at `start`. */
export function skinned({ positions, bones, weights }: Surface, matrices: Float32Array, start: number): Float32Array {
  const posed = new Float32Array(positions.length)
  for (let k = 0; k < weights.length; k++) {
    if (weights[k] === 0) continue
    const at = (k >> 2) * 3
    for (let axis = 0, row = start + bones[k] * MATRIX_FLOATS; axis < 3; axis++, row += 4)
      posed[at + axis] +=
        weights[k] *
        (matrices[row] * positions[at] +
          matrices[row + 1] * positions[at + 1] +
          matrices[row + 2] * positions[at + 2] +
          matrices[row + 3])
  }
  return posed
}

export function concatenate(surfaces: readonly Surface[]): Surface {
  const sum = (count: (surface: Surface) => number): number => surfaces.reduce((total, next) => total + count(next), 0)
  const indices = new Uint32Array(sum((surface) => surface.indices.length))
  const whole = createSurface(
    sum((surface) => surface.vertexCount),
    indices,
  )
  let [vertex, corner] = [0, 0]
  for (const surface of surfaces) {
    for (const name of Object.keys(SIZES) as (keyof typeof SIZES)[])
      whole[name].set(surface[name], vertex * SIZES[name])
    for (const index of surface.indices) indices[corner++] = index + vertex
    vertex += surface.vertexCount
  }
  return whole
}

/** Makes one vertex of those that are alike in everything. */
export function* weld(surface: Surface): Work<Surface> {
  const { vertexCount, positions } = surface
  const lists = Object.entries(SIZES).map(([name, size]) => ({ size, values: surface[name as keyof typeof SIZES] }))
  const alike = (a: number, b: number): boolean =>
    lists.every(({ size, values }) => {
      for (let k = 0; k < size; k++) if (!(Math.abs(values[a * size + k] - values[b * size + k]) < ALIKE)) return false
      return true
    })
  const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length)
  const lasts = new Int32Array(vertexCount).fill(-1)
  const earlier = new Int32Array(vertexCount)
  const firsts = new Uint32Array(vertexCount)
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const bucket =
      scramble(scramble(scramble(bits[vertex * 3]) ^ bits[vertex * 3 + 1]) ^ bits[vertex * 3 + 2]) % vertexCount
    let twin = lasts[bucket]
    while (twin >= 0 && !alike(twin, vertex)) twin = earlier[twin]
    firsts[vertex] = twin < 0 ? vertex : twin
    if (twin < 0) [earlier[vertex], lasts[bucket]] = [lasts[bucket], vertex]
    if (vertex % VERTICES_A_STEP === 0) yield
  }
  return compact(
    surface,
    surface.indices.map((vertex) => firsts[vertex]),
  )
}

/** Adds the other side of some triangles. */
export function withBacks(surface: Surface, triangles: readonly number[]): Surface {
  const corners = triangles.flatMap((triangle) => [2, 1, 0].map((k) => surface.indices[triangle * 3 + k]))
  const backs = compact(surface, Uint32Array.from(corners))
  for (let i = 0; i < backs.normals.length; i++) backs.normals[i] *= -1
  return concatenate([surface, backs])
}

/** Gives each vertex the mean normal of its triangles, by the angle that each has there. */
export function smoothNormals({ positions, normals }: Surface, indices: Uint32Array): void {
  const [corner, next, last, facing] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()]
  normals.fill(0)
  for (let i = 0; i < indices.length; i++) {
    const first = i - (i % 3)
    corner.fromArray(positions, indices[i] * 3)
    next.fromArray(positions, indices[first + ((i + 1) % 3)] * 3).sub(corner)
    last.fromArray(positions, indices[first + ((i + 2) % 3)] * 3).sub(corner)
    const area = facing.crossVectors(next, last).length()
    if (!(area > 0)) continue
    corner.fromArray(normals, indices[i] * 3).addScaledVector(facing, Math.atan2(area, next.dot(last)) / area)
    corner.toArray(normals, indices[i] * 3)
  }
  for (let at = 0; at < normals.length; at += 3) {
    if (corner.fromArray(normals, at).lengthSq() < 1e-12) corner.set(0, 1, 0)
    corner.normalize().toArray(normals, at)
  }
}
