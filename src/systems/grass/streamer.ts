import type { Deadline, Slices } from '../base/deadline.js'
import { distanceToSquare, touchesSquare, type Region } from '../base/region.js'
import { CELLS } from './coarseSamples.js'
import type { GrassLayout, GrassLook } from './settings.js'
import type { TileStore } from './tiles.js'

/** Keeps the tiles round the focus resident: nearest first, and only until the deadline in any one frame. */
export class TileStreamer {
  /** Tiles in range that were missing or stale when it last stopped. */
  pending = Infinity
  /** Those of them that the world waits for. */
  awaited = Infinity
  #changes = 0
  /** Whether the tile being loaded has changed since it began. It is finished all the same, or it might never be. */
  #overtaken = false
  #loading: Slices | null = null
  #column = 0
  #row = 0

  constructor(
    private readonly layout: GrassLayout,
    private readonly store: TileStore,
    private readonly deadline: Deadline,
  ) {}

  update(focusX: number, focusZ: number, look: GrassLook): void {
    const { tiles } = this.store
    for (let i = 0; i < tiles.length; i++) {
      const tile = tiles[i]
      if (tile.resident && this.#distance(focusX, focusZ, tile.column, tile.row) > this.layout.hideRadius)
        tile.resident = false
    }
    if (this.#distance(focusX, focusZ, this.#column, this.#row) > this.layout.showRadius) this.#loading = null

    for (let first = true; ; first = false) {
      if (!this.#loading && !this.#chooseNearest(focusX, focusZ)) return
      if (!first && this.deadline.passed) return
      if (!this.#loading) this.#overtaken = false
      this.#loading ??= this.store.load(this.#column, this.#row, look)
      if (!this.#loading.next().done) return
      this.#loading = null
      if (this.#overtaken) this.store.find(this.#column, this.#row)!.staleness.mark(this.#changes)
    }
  }

  /** Marks every tile that samples any of a region to be sampled again. */
  invalidate(region: Region): void {
    const { tileSize } = this.layout
    const ring = tileSize / CELLS
    const touches = (column: number, row: number): boolean =>
      touchesSquare(region, column * tileSize - ring, row * tileSize - ring, tileSize + 2 * ring)
    this.#changes++
    for (const tile of this.store.tiles) if (touches(tile.column, tile.row)) tile.staleness.mark(this.#changes)
    if (touches(this.#column, this.#row)) this.#overtaken = true
    this.pending = Math.max(this.pending, 1)
  }

  #distance(x: number, z: number, column: number, row: number): number {
    const { tileSize } = this.layout
    return distanceToSquare(x, z, column * tileSize, row * tileSize, tileSize)
  }

  #chooseNearest(x: number, z: number): boolean {
    const { tileSize, showRadius, bounds } = this.layout
    const firstColumn = Math.floor(Math.max(x - showRadius, bounds[0]) / tileSize)
    const lastColumn = Math.floor(Math.min(x + showRadius, bounds[2]) / tileSize)
    const lastRow = Math.floor(Math.min(z + showRadius, bounds[3]) / tileSize)
    let nearest = Infinity
    this.pending = this.awaited = 0
    for (let row = Math.floor(Math.max(z - showRadius, bounds[1]) / tileSize); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const staleness = this.store.find(column, row)?.staleness
        if (staleness?.since === 0) continue
        const distance = this.#distance(x, z, column, row)
        if (distance > showRadius) continue
        this.pending++
        if (staleness?.awaited ?? true) this.awaited++
        const urgency = staleness?.urgency(distance) ?? distance
        if (urgency >= nearest) continue
        nearest = urgency
        this.#column = column
        this.#row = row
      }
    }
    return this.pending > 0
  }
}
