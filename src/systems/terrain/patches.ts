import { HOLE, MAX_COVERS, NORMAL_STEPS } from '../../shaders/terrain.js'
import type { Deadline, Slices } from '../base/deadline.js'
import type { Sampler } from '../base/guard.js'
import { wrap } from '../base/math.js'
import { contains, touchesSquare, type Region } from '../base/region.js'
import { Staleness } from '../base/staleness.js'
import type { GroundCover } from '../ground/cover.js'
import { TileAtlas } from '../stage/tileAtlas.js'
import { PATCH_CELLS, slotCount, type Level } from './levels.js'

const CORNERS = PATCH_CELLS + 1
/** Heights are sampled this many cells past a patch, for the normals of the coarser level at its edge. */
const APRON = 2
const SAMPLES = CORNERS + 2 * APRON

/** What is out of date in a patch. */
export const STALE_SHAPE = 1
export const STALE_GROWTH = 2

/** One slot of the store, and the square of ground that it holds. */
export class Patch {
  /** In patches from the world's origin. NaN while the slot is empty. */
  column = NaN
  row = NaN
  stale = 0
  readonly staleness = new Staleness()
  low = 0
  high = 0

  constructor(
    readonly level: Level,
    readonly slot: number,
  ) {}
}

function packNormal(gradientX: number, gradientZ: number): number {
  const scale = -1 / Math.sqrt(gradientX ** 2 + gradientZ ** 2 + 1)
  const steps = NORMAL_STEPS / 2 - 1
  return Math.round((gradientX * scale + 1) * steps) * NORMAL_STEPS + Math.round((gradientZ * scale + 1) * steps)
}

/** The terrain's sampled patches. A patch's slot is its place modulo its level's span, so moving allocates nothing. */
export class PatchStore {
  readonly shape: TileAtlas
  readonly growth: TileAtlas
  /** Smallest first, since a small field lies on top of a large one. Only the first few lend their colour. */
  covers: readonly GroundCover[] = []
  readonly #patches: Patch[]
  readonly #heights = new Float64Array(SAMPLES ** 2)
  readonly #weights = new Uint8Array(CORNERS ** 2 * 4)

  constructor(
    levels: readonly Level[],
    private readonly heightAt: Sampler,
    private readonly deadline: Deadline,
  ) {
    this.#patches = levels.flatMap((level) =>
      Array.from({ length: level.span ** 2 }, (_, i) => new Patch(level, level.firstSlot + i)),
    )
    this.shape = new TileAtlas('Backlot terrain shape', 'rgba32', CORNERS, slotCount(levels))
    this.growth = new TileAtlas('Backlot terrain growth', 'rgba8', CORNERS, slotCount(levels))
  }

  find(level: Level, column: number, row: number): Patch | null {
    const patch = this.#slotFor(level, column, row)
    return patch.column === column && patch.row === row ? patch : null
  }

  invalidate(region: Region, what: number, change: number): void {
    for (const patch of this.#patches) {
      const { size } = patch.level
      const apron = (size / PATCH_CELLS) * APRON
      if (!touchesSquare(region, patch.column * size - apron, patch.row * size - apron, size + 2 * apron)) continue
      patch.stale |= what
      patch.staleness.mark(change)
    }
  }

  /** Samples what a patch lacks, and commits it whole. */
  *load(level: Level, column: number, row: number): Slices {
    const stale = this.find(level, column, row)?.stale ?? STALE_SHAPE | STALE_GROWTH
    const step = level.size / PATCH_CELLS
    const x = column * PATCH_CELLS
    const z = row * PATCH_CELLS
    for (let i = 0; stale & STALE_SHAPE && i < SAMPLES ** 2; i++) {
      this.#heights[i] = this.heightAt((x + (i % SAMPLES) - APRON) * step, (z + Math.floor(i / SAMPLES) - APRON) * step)
      if (this.deadline.passed) yield
    }
    const masked = this.covers.some((cover) => cover.density)
    for (let i = 0; stale & STALE_GROWTH && i < CORNERS ** 2; i++) {
      this.#weigh(i * 4, (x + (i % CORNERS)) * step, (z + Math.floor(i / CORNERS)) * step)
      if (masked && this.deadline.passed) yield
    }

    const patch = this.#slotFor(level, column, row)
    patch.staleness.loaded(this.find(level, column, row) !== null)
    patch.column = column
    patch.row = row
    patch.stale = 0
    if (stale & STALE_SHAPE) this.#commitShape(patch, step)
    if (stale & STALE_GROWTH) {
      this.growth.data.set(this.#weights, this.growth.offset(patch.slot))
      this.growth.upload(patch.slot)
    }
  }

  dispose(): void {
    this.shape.dispose()
    this.growth.dispose()
  }

  #slotFor(level: Level, column: number, row: number): Patch {
    return this.#patches[level.firstSlot + wrap(row, level.span) * level.span + wrap(column, level.span)]
  }

  /** Shares a point out among the covers. It is bare as far as a field could grow there and none does. */
  #weigh(offset: number, x: number, z: number): void {
    let left = 1
    let claimed = false
    this.#weights.fill(0, offset, offset + 4)
    for (let i = 0; i < this.covers.length && left > 0; i++) {
      const cover = this.covers[i]
      if (!contains(cover.bounds, x, z)) continue
      const share = left * (cover.density?.(x, z) ?? 1)
      if (i < MAX_COVERS) this.#weights[offset + i] = Math.round(share * 255)
      left -= share
      claimed = true
    }
    if (claimed) this.#weights[offset + 3] = Math.round(left * 255)
  }

  #rise(index: number, stride: number): number {
    return (this.#heights[index + stride] - this.#heights[index - stride]) / 2 || 0
  }

  #commitShape(patch: Patch, step: number): void {
    const heights = this.#heights
    patch.low = Infinity
    patch.high = -Infinity
    for (let i = 0; i < heights.length; i++) {
      if (heights[i] < patch.low) patch.low = heights[i]
      if (heights[i] > patch.high) patch.high = heights[i]
    }
    if (patch.low > patch.high) return

    const { data } = this.shape
    for (let z = 0, out = this.shape.offset(patch.slot); z < CORNERS; z++) {
      for (let x = 0; x < CORNERS; x++, out += 4) {
        const i = (z + APRON) * SAMPLES + x + APRON
        const hole = Number.isNaN(heights[i])
        // In the coarser level, an odd corner lies halfway along an edge or a diagonal between two even ones.
        const half = (z & 1) * SAMPLES + (x & 1)
        const coarse = (heights[i - half] + heights[i + half]) / 2
        const coarseX = (this.#rise(i - half, 2) + this.#rise(i + half, 2)) / (4 * step)
        const coarseZ = (this.#rise(i - half, 2 * SAMPLES) + this.#rise(i + half, 2 * SAMPLES)) / (4 * step)
        data[out] = hole ? patch.low : heights[i]
        data[out + 1] = Number.isNaN(coarse) ? data[out] : coarse
        data[out + 2] = hole ? HOLE : packNormal(this.#rise(i, 1) / step, this.#rise(i, SAMPLES) / step)
        data[out + 3] = packNormal(coarseX, coarseZ)
      }
    }
    this.shape.upload(patch.slot)
  }
}
