import { shown } from '../common/names.js'
import { Buckets } from './buckets.js'
import { TOLERANCE, type SidecarMesh } from './format.js'

/** Different positions in one bucket. More would make the search quadratic, and its answers arbitrary. */
const MOST_CROWDED = 256
/** Summed over a vertex's joints: weights that differ by less are the same. */
const SAME_WEIGHTS = 1e-5

/** The vertices of all a sidecar's meshes, numbered in one run. Those within the tolerance of another share a site. */
export class SourceVertices {
  readonly count: number
  readonly positions: Float32Array
  readonly joints: Uint16Array
  readonly weights: Float32Array
  readonly meshOf: Uint16Array
  /** A site has the number of its first vertex. */
  readonly siteOf: Int32Array
  /** The vertices of each site where they differ in weights, so that position alone does not decide. */
  readonly contested = new Map<number, number[]>()
  readonly triangles: number[] = []
  readonly #buckets: Buckets

  constructor(
    readonly meshes: readonly SidecarMesh[],
    path: string,
  ) {
    this.count = meshes.reduce((sum, { positions }) => sum + positions.length / 3, 0)
    this.positions = new Float32Array(this.count * 3)
    this.joints = new Uint16Array(this.count * 4)
    this.weights = new Float32Array(this.count * 4)
    this.meshOf = new Uint16Array(this.count)
    let first = 0
    meshes.forEach(({ positions, joints, weights, triangles = [] }, m) => {
      this.positions.set(positions, first * 3)
      this.joints.set(joints, first * 4)
      this.weights.set(weights, first * 4)
      this.meshOf.fill(m, first, first + positions.length / 3)
      for (let i = 0; i < triangles.length; i++) this.triangles.push(first + triangles[i])
      first += positions.length / 3
    })
    // Exporters pad with any joint, 65535 too.
    for (let i = 0; i < this.weights.length; i++) if (this.weights[i] <= 0) this.joints[i] = this.weights[i] = 0

    this.#buckets = new Buckets(this.positions)
    this.siteOf = new Int32Array(this.count)
    this.#findSites(path)
  }

  nearest(x: number, y: number, z: number): number {
    return this.#buckets.nearest(x, y, z)
  }

  /** From 0 for equal weights to 2 for vertices with no joint in common. */
  unlikeness(a: number, b: number): number {
    const differences = new Map<number, number>()
    for (let c = 0; c < 8; c++) {
      const i = (c < 4 ? a : b) * 4 + (c % 4)
      differences.set(this.joints[i], (differences.get(this.joints[i]) ?? 0) + (c < 4 ? 1 : -1) * this.weights[i])
    }
    return [...differences.values()].reduce((sum, difference) => sum + Math.abs(difference), 0)
  }

  areAlike(a: number, b: number): boolean {
    return this.unlikeness(a, b) < SAME_WEIGHTS
  }

  #findSites(path: string): void {
    const sites = new Buckets(this.positions)
    for (let vertex = 0; vertex < this.count; vertex++) {
      const [x, y, z] = this.positions.subarray(vertex * 3, vertex * 3 + 3)
      const twin = this.#buckets.nearest(x, y, z, 0)
      if (twin < 0 && this.#buckets.add(vertex) > MOST_CROWDED)
        throw new Error(
          `${shown(path)} has over ${MOST_CROWDED} positions too close together to tell apart at ${TOLERANCE}. Export it in smaller units, and give the actor a height.`,
        )
      const site = twin < 0 ? sites.nearest(x, y, z) : this.siteOf[twin]
      this.siteOf[vertex] = site < 0 ? vertex : site
      if (site < 0) sites.add(vertex)
      else if (!this.areAlike(site, vertex)) this.contested.set(site, [])
    }
    this.siteOf.forEach((site, vertex) => this.contested.get(site)?.push(vertex))
  }
}
