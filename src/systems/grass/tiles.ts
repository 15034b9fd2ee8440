import { BARE, MOWN, TILE_SAMPLES } from '../../shaders/grass/layout.js'
import type { Deadline, Slices } from '../base/deadline.js'
import { splitCell, wrap } from '../base/math.js'
import { scramble } from '../base/random.js'
import { Staleness } from '../base/staleness.js'
import { TileAtlas } from '../stage/tileAtlas.js'
import type { GrassCapacity } from './capacity.js'
import { CELLS, CoarseSamples } from './coarseSamples.js'
import { cellsPerTile, clumpSeed, firstCell, jittered, PATCHES } from './grid.js'
import { Refinement } from './refinement.js'
import { gradientOf, type GrassLayout, type GrassLook } from './settings.js'
import type { TileSource } from './source.js'

/** One slot of the store, and the tile that it holds if it is resident. */
export class Tile {
  /** In tiles from the world's origin. */
  column = 0
  row = 0
  resident = false
  /** Whether it is still drawn but waits to be sampled again. */
  readonly staleness = new Staleness()
  /** Whether the store holds a height for each of its clumps. */
  refined = false
  /** The lowest and highest root in the tile. Low is above high where nothing grows. */
  low = 0
  high = 0
  /** The same for each patch, row by row. */
  readonly patchLow = new Float64Array(PATCHES ** 2)
  readonly patchHigh = new Float64Array(PATCHES ** 2)

  constructor(readonly slot: number) {}
}

const PATCH_CELLS = CELLS / PATCHES

/** The resident tiles and their data. A tile's slot is its place modulo the store's size, so moving allocates nothing. */
export class TileStore {
  readonly tiles: readonly Tile[]
  readonly samples: TileAtlas
  readonly roots: TileAtlas
  readonly #coarse = new CoarseSamples()
  readonly #refinement: Refinement
  // A tile is sampled aside and committed whole, so that the old one can be drawn meanwhile.
  readonly #draft = new Tile(-1)
  readonly #draftRoots: Float32Array

  constructor(
    private readonly layout: GrassLayout,
    private readonly capacity: GrassCapacity,
    private readonly source: TileSource,
    private readonly seed: number,
    private readonly deadline: Deadline,
  ) {
    const slots = capacity.columns * capacity.rows
    this.tiles = Array.from({ length: slots }, (_, slot) => new Tile(slot))
    this.samples = new TileAtlas('Backlot grass samples', 'rgba32', TILE_SAMPLES, slots)
    this.roots = new TileAtlas('Backlot grass roots', 'r32', cellsPerTile(layout), slots)
    this.#draftRoots = new Float32Array(cellsPerTile(layout) ** 2)
    this.#refinement = new Refinement(this.#coarse, source, deadline)
  }

  find(column: number, row: number): Tile | null {
    const tile = this.#slotFor(column, row)
    return tile.resident && tile.column === column && tile.row === row ? tile : null
  }

  /** The height of the coarse samples at a point, or NaN where no grass is resident. It calls no one. */
  heightAt(x: number, z: number): number {
    const { tileSize } = this.layout
    const tile = this.find(Math.floor(x / tileSize), Math.floor(z / tileSize))
    if (!tile || tile.low > tile.high) return NaN
    const u = Math.min((x / tileSize - tile.column) * CELLS, CELLS - 1e-6)
    const v = Math.min((z / tileSize - tile.row) * CELLS, CELLS - 1e-6)
    const i = this.samples.offset(tile.slot) + (Math.floor(v) * TILE_SAMPLES + Math.floor(u)) * 4
    const { data } = this.samples
    return splitCell(data[i], data[i + 4], data[i + TILE_SAMPLES * 4], data[i + TILE_SAMPLES * 4 + 4], u % 1, v % 1)
  }

  /** Samples a tile and makes it resident. */
  *load(column: number, row: number, look: GrassLook): Slices {
    const { tileSize } = this.layout
    const draft = this.#draft
    draft.patchLow.fill(Infinity)
    draft.patchHigh.fill(-Infinity)
    draft.refined = false
    yield* this.#coarse.take(this.source, column * tileSize, row * tileSize, tileSize / CELLS, this.deadline)
    if (!this.#coarse.barren) {
      yield* this.#refinement.take(column * tileSize, row * tileSize, tileSize / CELLS)
      draft.refined = this.#refinement.needed
      if (draft.refined) yield* this.#placeRoots(column * tileSize, row * tileSize, look)
      else this.#measurePatches()
    }
    this.#commit(column, row)
  }

  dispose(): void {
    this.samples.dispose()
    this.roots.dispose()
  }

  #slotFor(column: number, row: number): Tile {
    return this.tiles[wrap(row, this.capacity.rows) * this.capacity.columns + wrap(column, this.capacity.columns)]
  }

  #include(patch: number, height: number): void {
    if (height < this.#draft.patchLow[patch]) this.#draft.patchLow[patch] = height
    if (height > this.#draft.patchHigh[patch]) this.#draft.patchHigh[patch] = height
  }

  #measurePatches(): void {
    for (let patch = 0; patch < PATCHES ** 2; patch++) {
      const firstColumn = (patch % PATCHES) * PATCH_CELLS
      const firstRow = Math.floor(patch / PATCHES) * PATCH_CELLS
      for (let row = firstRow; row <= firstRow + PATCH_CELLS; row++) {
        for (let column = firstColumn; column <= firstColumn + PATCH_CELLS; column++)
          this.#include(patch, this.#coarse.height(column, row))
      }
    }
  }

  *#placeRoots(tileX: number, tileZ: number, look: GrassLook): Slices {
    const rows = firstCell(tileZ + this.layout.tileSize, this.layout.spacing) - firstCell(tileZ, this.layout.spacing)
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column >= 0;) {
        column = this.#placeRow(tileX, tileZ, row, column, look)
        if (this.deadline.passed) yield
      }
    }
  }

  /** Places a row of clumps from `start`. Returns −1 at its end, or where to go on if the user's callbacks used up the time. */
  #placeRow(tileX: number, tileZ: number, row: number, start: number, { jitter, maxSlope }: GrassLook): number {
    const { tileSize, spacing } = this.layout
    const firstX = firstCell(tileX, spacing)
    const cellZ = firstCell(tileZ, spacing) + row
    const columns = firstCell(tileX + tileSize, spacing) - firstX
    const middleZ = (cellZ + 0.5) * spacing - tileZ
    const patchRow = Math.min(Math.trunc((middleZ / tileSize) * PATCHES), PATCHES - 1) * PATCHES
    const maxGradient = gradientOf(maxSlope)
    const offset = row * cellsPerTile(this.layout)
    for (let column = start; column < columns; column++) {
      const seed = clumpSeed(this.seed, firstX + column, cellZ)
      const middleX = (firstX + column + 0.5) * spacing - tileX
      const x = jittered(middleX, seed & 0xffff, jitter, tileSize)
      const z = jittered(middleZ, seed >>> 16, jitter, tileSize)
      const height = this.#refinement.rootAt(x, z, scramble(seed), maxGradient)
      this.#draftRoots[offset + column] = height
      if (height !== BARE)
        this.#include(patchRow + Math.min(Math.trunc((middleX / tileSize) * PATCHES), PATCHES - 1), height)
      if (this.#refinement.isExact(x, z) && this.deadline.passed) return column + 1
    }
    return -1
  }

  #commit(column: number, row: number): void {
    const draft = this.#draft
    const coarse = this.#coarse
    const tile = this.#slotFor(column, row)
    tile.staleness.loaded(this.find(column, row) !== null)
    tile.column = column
    tile.row = row
    tile.resident = true
    tile.refined = draft.refined
    tile.patchLow.set(draft.patchLow)
    tile.patchHigh.set(draft.patchHigh)
    tile.low = Math.min(...draft.patchLow)
    tile.high = Math.max(...draft.patchHigh)
    if (tile.low > tile.high) return

    const { data } = this.samples
    const perMetre = CELLS / this.layout.tileSize
    for (let z = 0, i = this.samples.offset(tile.slot); z < TILE_SAMPLES; z++) {
      for (let x = 0; x < TILE_SAMPLES; x++, i += 4) {
        const hole = Number.isNaN(coarse.height(x, z))
        data[i] = hole ? tile.low : coarse.height(x, z)
        data[i + 1] = coarse.rise(x, z, 1, 0) * perMetre
        data[i + 2] = coarse.rise(x, z, 0, 1) * perMetre
        data[i + 3] = hole ? 0 : coarse.density(x, z)
        if (this.source.isMown?.((column * CELLS + x) / perMetre, (row * CELLS + z) / perMetre)) data[i + 3] += MOWN
      }
    }
    this.samples.upload(tile.slot)
    if (!tile.refined) return
    this.roots.data.set(this.#draftRoots, this.roots.offset(tile.slot))
    this.roots.upload(tile.slot)
  }
}
