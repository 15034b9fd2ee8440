import { BARE, SLOPE_ONSET } from '../../shaders/grass/layout.js'
import type { Deadline, Slices } from '../base/deadline.js'
import type { Sampler } from '../base/guard.js'
import { lerp, splitCell } from '../base/math.js'
import { CELLS, DENSITY_EDGE, type CoarseSamples } from './coarseSamples.js'
import type { TileSource } from './source.js'

/** Fine cells along a coarse one. */
const SPLIT = 4
const FINE_CELLS = CELLS * SPLIT
const FINE_SAMPLES = FINE_CELLS + 1

/** Metres that midpoints may miss their prediction by. A crease between them can stray twice as far, so 2 cm holds. */
const TOLERANCE = 0.008

/** What a fine cell knows. Without a flag, the coarse samples are good enough there. */
const FINE_HEIGHT = 1
const FINE_DENSITY = 2
const EXACT_HEIGHT = 4
const EXACT_DENSITY = 8

/** A tile's fine samples, each taken when it is first needed. */
class FineLattice {
  readonly #values = new Float64Array(FINE_SAMPLES ** 2)

  reset(coarse: (column: number, row: number) => number): void {
    this.#values.fill(Infinity)
    for (let row = 0; row <= CELLS; row++) {
      for (let column = 0; column <= CELLS; column++)
        this.#values[(row * FINE_SAMPLES + column) * SPLIT] = coarse(column, row)
    }
  }

  at(x: number, z: number): number {
    return this.#values[z * FINE_SAMPLES + x]
  }

  /** Samples what is missing of every `stride`th point in the coarse cell that starts at (x, z). */
  *take(sample: Sampler, x: number, z: number, stride: number, deadline: Deadline): Slices {
    for (let row = z; row <= z + SPLIT; row += stride) {
      for (let column = x; column <= x + SPLIT; column += stride) {
        if (this.at(column, row) !== Infinity) continue
        this.#values[row * FINE_SAMPLES + column] = sample(column, row)
        if (deadline.passed) yield
      }
    }
  }

  /** How far the midpoints of a square are from the triangles through its corners. NaN beside a hole. */
  deviation(x: number, z: number, size: number): number {
    let worst = 0
    for (let i = 1; i < 8; i++) {
      const u = (i % 3) / 2
      const v = Math.floor(i / 3) / 2
      worst = Math.max(worst, Math.abs(this.at(x + u * size, z + v * size) - this.within(x, z, u, v, size)))
    }
    return worst
  }

  within(x: number, z: number, u: number, v: number, size = 1): number {
    return splitCell(this.at(x, z), this.at(x + size, z), this.at(x, z + size), this.at(x + size, z + size), u, v)
  }

  spread(x: number, z: number): number {
    const corners = [this.at(x, z), this.at(x + 1, z), this.at(x, z + 1), this.at(x + 1, z + 1)]
    return Math.max(...corners) - Math.min(...corners)
  }

  allHoles(x: number, z: number, size: number): boolean {
    for (let i = 0; i < (size + 1) ** 2; i++) {
      if (!Number.isNaN(this.at(x + (i % (size + 1)), z + Math.floor(i / (size + 1))))) return false
    }
    return true
  }
}

function triangleRise(h00: number, h10: number, h01: number, h11: number, u: number, v: number): number {
  const middle = u >= v ? h10 : h01
  return Math.sqrt((middle - h00) ** 2 + (h11 - middle) ** 2)
}

/**
 * Looks closer wherever a tile's coarse samples do not tell enough: first at midpoints, then at a quarter of the
 * spacing, and along creases and edges at each clump's very root.
 */
export class Refinement {
  /** Whether the coarse samples fall short anywhere in the tile. */
  needed = false
  readonly #heights = new FineLattice()
  readonly #densities = new FineLattice()
  readonly #flags = new Uint8Array(FINE_CELLS ** 2)
  #x = 0
  #z = 0
  #fineStep = 1

  constructor(
    private readonly coarse: CoarseSamples,
    private readonly source: TileSource,
    private readonly deadline: Deadline,
  ) {}

  *take(x: number, z: number, step: number): Slices {
    const { coarse, source } = this
    this.#x = x
    this.#z = z
    this.#fineStep = step / SPLIT
    this.needed = false
    const alreadyExact = source.latticeSize !== null && Number.isInteger(source.latticeSize / step)
    const holed = coarse.heights.includes(NaN)
    if (alreadyExact && !holed && !source.density) return

    this.#flags.fill(0)
    this.#heights.reset((column, row) => coarse.height(column, row))
    this.#densities.reset((column, row) => coarse.density(column, row))
    for (let cell = 0; cell < CELLS ** 2; cell++) {
      const column = cell % CELLS
      const row = Math.floor(cell / CELLS)
      const spread = source.density ? coarse.densitySpread(column, row) : 0
      if (spread < 0) continue
      if (spread > DENSITY_EDGE) yield* this.#refineDensity(column * SPLIT, row * SPLIT)
      const hidden = Number.isNaN(coarse.height(column, row)) && source.mayHide(x + column * step, z + row * step, step)
      const besideHole = hidden || (holed && coarse.bordersHole(column, row))
      if (besideHole || (!alreadyExact && coarse.mayBend(column, row)))
        yield* this.#refineHeight(column * SPLIT, row * SPLIT, besideHole)
    }
  }

  /**
   * The height of a root at a point of the tile, or `BARE`.
   * @param chances The clump's own random bits, which decide whether it takes on thin or steep ground.
   */
  rootAt(x: number, z: number, chances: number, maxGradient: number): number {
    const { coarse, source } = this
    const fineX = Math.min(Math.floor(x / this.#fineStep), FINE_CELLS - 1)
    const fineZ = Math.min(Math.floor(z / this.#fineStep), FINE_CELLS - 1)
    const flags = this.#flags[fineZ * FINE_CELLS + fineX]
    const fineU = x / this.#fineStep - fineX
    const fineV = z / this.#fineStep - fineZ
    const column = Math.floor(fineX / SPLIT)
    const row = Math.floor(fineZ / SPLIT)
    const u = (fineX + fineU) / SPLIT - column
    const v = (fineZ + fineV) / SPLIT - row

    let density: number
    if (flags & EXACT_DENSITY) density = source.density?.(this.#x + x, this.#z + z) ?? 1
    else if (flags & FINE_DENSITY) density = this.#densities.within(fineX, fineZ, fineU, fineV)
    else density = coarse.densityWithin(column, row, u, v)
    if (((chances & 255) + 0.5) / 256 >= density) return BARE

    const fine = flags & FINE_HEIGHT
    const size = fine ? 1 : SPLIT
    const cornerX = fine ? fineX : column * SPLIT
    const cornerZ = fine ? fineZ : row * SPLIT
    const h00 = this.#heights.at(cornerX, cornerZ)
    const h10 = this.#heights.at(cornerX + size, cornerZ)
    const h01 = this.#heights.at(cornerX, cornerZ + size)
    const h11 = this.#heights.at(cornerX + size, cornerZ + size)
    const gradient = triangleRise(h00, h10, h01, h11, fine ? fineU : u, fine ? fineV : v) / (size * this.#fineStep)
    if (gradient >= maxGradient * lerp(SLOPE_ONSET, 1, (((chances >>> 8) & 255) + 0.5) / 256)) return BARE

    const height =
      flags & EXACT_HEIGHT
        ? source.height(this.#x + x, this.#z + z)
        : splitCell(h00, h10, h01, h11, fine ? fineU : u, fine ? fineV : v)
    return Number.isNaN(height) ? BARE : height
  }

  /** Whether `rootAt` would call the user for a point of the tile. */
  isExact(x: number, z: number): boolean {
    const fineX = Math.min(Math.floor(x / this.#fineStep), FINE_CELLS - 1)
    const fineZ = Math.min(Math.floor(z / this.#fineStep), FINE_CELLS - 1)
    return this.#flags[fineZ * FINE_CELLS + fineX] >= EXACT_HEIGHT
  }

  readonly #sampleHeight: Sampler = (x, z) =>
    this.source.height(this.#x + x * this.#fineStep, this.#z + z * this.#fineStep)

  readonly #sampleDensity: Sampler = (x, z) =>
    this.source.density?.(this.#x + x * this.#fineStep, this.#z + z * this.#fineStep) ?? 1;

  *#refineHeight(x: number, z: number, besideHole: boolean): Slices {
    const heights = this.#heights
    yield* heights.take(this.#sampleHeight, x, z, SPLIT / 2, this.deadline)
    if (!besideHole && heights.deviation(x, z, SPLIT) < TOLERANCE) return
    yield* heights.take(this.#sampleHeight, x, z, 1, this.deadline)
    for (let quarter = 0; quarter < 4; quarter++) {
      const quarterX = x + (quarter & 1) * 2
      const quarterZ = z + (quarter & 2)
      const settled = heights.deviation(quarterX, quarterZ, 2) < TOLERANCE || heights.allHoles(quarterX, quarterZ, 2)
      for (let i = 0; i < 4; i++)
        this.#flag(quarterX + (i & 1), quarterZ + (i >> 1), FINE_HEIGHT | (settled ? 0 : EXACT_HEIGHT))
    }
  }

  *#refineDensity(x: number, z: number): Slices {
    yield* this.#densities.take(this.#sampleDensity, x, z, 1, this.deadline)
    for (let row = z; row < z + SPLIT; row++) {
      for (let column = x; column < x + SPLIT; column++) {
        this.#flag(column, row, FINE_DENSITY | (this.#densities.spread(column, row) > DENSITY_EDGE ? EXACT_DENSITY : 0))
      }
    }
  }

  #flag(x: number, z: number, flags: number): void {
    this.#flags[z * FINE_CELLS + x] |= flags
    this.needed = true
  }
}
