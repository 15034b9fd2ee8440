import { TILE_SAMPLES } from '../../shaders/grass/layout.js'
import type { Deadline, Slices } from '../base/deadline.js'
import { lerp } from '../base/math.js'
import type { TileSource } from './source.js'

export const CELLS = TILE_SAMPLES - 1

/** Densities are sampled one ring past the tile, to notice an edge that pokes in between two of its own samples. */
const RING = TILE_SAMPLES + 2

/** Metres between a cell's corners beyond which it is looked at more closely. */
const STEEP_RISE = 0.35
/** Metres of estimated error beyond which a cell is looked at more closely. */
const SUSPECT_ERROR = 0.01
/** Densities further apart than this have an edge between them, not a gradient. */
export const DENSITY_EDGE = 0.25

/** One tile's 17 × 17 samples, and what they tell about the cells between them. */
export class CoarseSamples {
  readonly heights = new Float64Array(TILE_SAMPLES ** 2)
  readonly #densities = new Float32Array(RING ** 2)
  /** The density in the middle of each cell, which finds a path that runs between the corners. */
  readonly #middles = new Float32Array(CELLS ** 2)
  /** Whether nothing grows anywhere in the tile, in which case the heights are not sampled. */
  barren = false;

  *take(source: TileSource, x: number, z: number, step: number, deadline: Deadline): Slices {
    const { height, density } = source
    this.barren = density !== null
    if (!density) this.#densities.fill(1)
    for (let i = 0; density && i < RING ** 2; i++) {
      this.#densities[i] = density(x + ((i % RING) - 1) * step, z + (Math.floor(i / RING) - 1) * step)
      if (this.#densities[i] > 0) this.barren = false
      if (deadline.passed) yield
    }
    for (let i = 0; density && i < CELLS ** 2; i++) {
      this.#middles[i] = density(x + ((i % CELLS) + 0.5) * step, z + (Math.floor(i / CELLS) + 0.5) * step)
      if (this.#middles[i] > 0) this.barren = false
      if (deadline.passed) yield
    }
    for (let i = 0; !this.barren && i < TILE_SAMPLES ** 2; i++) {
      this.heights[i] = height(x + (i % TILE_SAMPLES) * step, z + Math.floor(i / TILE_SAMPLES) * step)
      if (deadline.passed) yield
    }
  }

  height(column: number, row: number): number {
    return this.heights[row * TILE_SAMPLES + column]
  }

  density(column: number, row: number): number {
    return this.#densities[(row + 1) * RING + column + 1]
  }

  densityWithin(column: number, row: number, u: number, v: number): number {
    const near = lerp(this.density(column, row), this.density(column + 1, row), u)
    return lerp(near, lerp(this.density(column, row + 1), this.density(column + 1, row + 1), u), v)
  }

  /** The rise for each cell at a sample, along X (1, 0) or Z (0, 1). It is one-sided at the tile's edge or a hole's. */
  rise(column: number, row: number, dx: number, dz: number): number {
    const here = this.height(column, row)
    const behind = column < dx || row < dz ? NaN : here - this.height(column - dx, row - dz)
    const ahead = column + dx > CELLS || row + dz > CELLS ? NaN : this.height(column + dx, row + dz) - here
    return Number.isNaN(behind + ahead) ? behind || ahead || 0 : (behind + ahead) / 2
  }

  /** How far apart the densities in and around a cell are, or −1 if they are all 0. */
  densitySpread(column: number, row: number): number {
    let low = 1
    let high = 0
    for (let i = 0; i < 16; i++) {
      const density = this.density(column - 1 + (i & 3), row - 1 + (i >> 2))
      low = Math.min(low, density)
      high = Math.max(high, density)
    }
    for (let z = Math.max(row - 1, 0); z <= Math.min(row + 1, CELLS - 1); z++) {
      for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, CELLS - 1); x++) {
        low = Math.min(low, this.#middles[z * CELLS + x])
        high = Math.max(high, this.#middles[z * CELLS + x])
      }
    }
    return high === 0 ? -1 : high - low
  }

  /** Whether both ground and a hole lie in or around a cell. */
  bordersHole(column: number, row: number): boolean {
    let kinds = 0
    for (let z = Math.max(row - 1, 0); z <= Math.min(row + 2, CELLS); z++) {
      for (let x = Math.max(column - 1, 0); x <= Math.min(column + 2, CELLS); x++)
        kinds |= Number.isNaN(this.height(x, z)) ? 1 : 2
    }
    return kinds === 3
  }

  /** Whether the ground in a cell may stray from the two triangles through its corners. */
  mayBend(column: number, row: number): boolean {
    const h00 = this.height(column, row)
    const h10 = this.height(column + 1, row)
    const h01 = this.height(column, row + 1)
    const h11 = this.height(column + 1, row + 1)
    if (Math.max(h00, h10, h01, h11) - Math.min(h00, h10, h01, h11) > STEEP_RISE) return true
    const first = row * TILE_SAMPLES + column
    const alongX = Math.max(this.#sag(first, 1, column), this.#sag(first + TILE_SAMPLES, 1, column))
    const alongZ = Math.max(this.#sag(first, TILE_SAMPLES, row), this.#sag(first + 1, TILE_SAMPLES, row))
    return Math.max(alongX, alongZ) + Math.abs(h00 + h11 - h10 - h01) / 4 > SUSPECT_ERROR
  }

  /** The most that a crease can stray from the edge that starts at a sample, judged by the bends at its two ends. */
  #sag(index: number, stride: number, place: number): number {
    if (place === 0) return this.#bend(index + stride, stride)
    if (place === CELLS - 1) return this.#bend(index, stride)
    return (this.#bend(index, stride) + this.#bend(index + stride, stride)) / 4
  }

  #bend(index: number, stride: number): number {
    return Math.abs(this.heights[index - stride] - 2 * this.heights[index] + this.heights[index + stride])
  }
}
