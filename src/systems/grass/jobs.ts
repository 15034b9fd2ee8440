import { BATCH, BLADES_PER_CLUMP, CELL_PERIOD, JOB_ATTRIBUTES } from '../../shaders/grass/layout.js'
import { wrap } from '../base/math.js'
import { distanceToSquare, touchesSquare } from '../base/region.js'
import type { View } from '../stage/view.js'
import { consideredShare } from './capacity.js'
import { cellsPerPatch, firstCell, PATCHES } from './grid.js'
import type { GrassLayout, GrassLook } from './settings.js'
import type { Tile, TileStore } from './tiles.js'

export const JOB_FLOATS = JOB_ATTRIBUTES.length * 4

/** Patches are ordered by distance in this many steps, which is as much as hiding pixels needs. */
const DISTANCE_STEPS = 64

/** Takes the frame's jobs, a patch at a time. */
export interface JobSink {
  /**
   * @param job The patch's first job. The others differ only in the last number, the first blade.
   * @param count How many jobs the patch needs.
   * @param distance From the camera to the patch, in detail distances.
   */
  addPatch(job: Float32Array, count: number, distance: number): void
}

/** Copies a patch's job into a list, with its first blade. */
export function writeJob(list: Float32Array, index: number, job: Float32Array, batch: number): void {
  const start = index * JOB_FLOATS
  list.set(job, start)
  list[start + JOB_FLOATS - 1] = batch * BATCH
}

/** Culls the resident patches, and gives each as many jobs as its distance calls for, nearest first. */
export class JobPlanner {
  readonly #job = new Float32Array(JOB_FLOATS)
  readonly #distances: Float32Array
  /** A linked list of patches for each step of distance. */
  readonly #heads = new Int32Array(DISTANCE_STEPS)
  readonly #links: Int32Array

  constructor(
    private readonly layout: GrassLayout,
    private readonly store: TileStore,
  ) {
    this.#distances = new Float32Array(store.tiles.length * PATCHES ** 2)
    this.#links = new Int32Array(this.#distances.length)
  }

  plan(view: View, look: GrassLook, detail: number, sink: JobSink): void {
    const { tiles } = this.store
    this.#heads.fill(-1)
    for (let i = 0; i < tiles.length; i++)
      if (tiles[i].resident && tiles[i].low <= tiles[i].high) this.#cull(tiles[i], view, look)

    const blades = cellsPerPatch(this.layout) ** 2 * BLADES_PER_CLUMP
    for (let step = 0; step < DISTANCE_STEPS; step++) {
      for (let id = this.#heads[step]; id >= 0; id = this.#links[id]) {
        const distance = this.#distances[id]
        this.#describe(tiles[Math.floor(id / PATCHES ** 2)], id % PATCHES ** 2, view)
        sink.addPatch(this.#job, Math.ceil((consideredShare(distance, detail) * blades) / BATCH), distance / detail)
      }
    }
  }

  #cull(tile: Tile, view: View, look: GrassLook): void {
    const { tileSize, bounds, dissolve } = this.layout
    const { x: eyeX, y: eyeY, z: eyeZ } = view.position
    const tileX = tile.column * tileSize
    const tileZ = tile.row * tileSize
    // Room for a blade that leans out of its patch, or has been widened.
    const margin = look.height[1] * 1.25 + look.width * 12 + look.jitter
    if (!view.sees(tileX - margin, tileZ - margin, tileSize + 2 * margin, tile.low - margin, tile.high + margin)) return

    const size = tileSize / PATCHES
    for (let patch = 0; patch < PATCHES ** 2; patch++) {
      const x = tileX + (patch % PATCHES) * size
      const z = tileZ + Math.floor(patch / PATCHES) * size
      const low = tile.patchLow[patch]
      const high = tile.patchHigh[patch]
      const level = distanceToSquare(eyeX, eyeZ, x, z, size)
      const distance = Math.max(Math.sqrt(level ** 2 + Math.max(low - eyeY, 0, eyeY - high) ** 2) - look.jitter, 0)
      if (!(distance < dissolve[1]) || !touchesSquare(bounds, x - look.jitter, z - look.jitter, size + 2 * look.jitter))
        continue
      if (!view.sees(x - margin, z - margin, size + 2 * margin, low - margin, high + margin)) continue
      const id = tile.slot * PATCHES ** 2 + patch
      const step = Math.floor(Math.sqrt(distance / dissolve[1]) * DISTANCE_STEPS)
      this.#distances[id] = distance
      this.#links[id] = this.#heads[step]
      this.#heads[step] = id
    }
  }

  #describe(tile: Tile, patch: number, view: View): void {
    const shortX = this.#describeAxis(0, tile.column, patch % PATCHES, view.origin.x)
    const shortZ = this.#describeAxis(1, tile.row, Math.floor(patch / PATCHES), view.origin.z)
    this.#job[2] = tile.slot
    this.#job[3] = tile.refined ? 1 : 0
    this.#job[10] = shortX + 2 * shortZ
  }

  /** Fills in the job's numbers for one axis. Returns 1 if the patch is a cell short along it. */
  #describeAxis(axis: number, tileIndex: number, patchIndex: number, origin: number): number {
    const { tileSize, spacing } = this.layout
    const corner = tileIndex * tileSize
    const tileCell = firstCell(corner, spacing)
    const patchCell = firstCell(corner + (patchIndex * tileSize) / PATCHES, spacing)
    const nextCell = firstCell(corner + ((patchIndex + 1) * tileSize) / PATCHES, spacing)
    this.#job[axis] = corner - origin
    this.#job[4 + axis] = wrap(tileCell, CELL_PERIOD)
    this.#job[6 + axis] = (tileCell + 0.5) * spacing - corner
    this.#job[8 + axis] = patchCell - tileCell
    return nextCell - patchCell < cellsPerPatch(this.layout) ? 1 : 0
  }
}
