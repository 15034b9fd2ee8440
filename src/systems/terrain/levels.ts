import { POSITIVE } from '../base/check.js'
import type { TerrainOptions } from './options.js'
import { terrainCheck } from './source.js'

/** Cells along a patch. */
export const PATCH_CELLS = 16

/** One ring of the terrain, whose patches are twice the size of the last ring's. */
export interface Level {
  /** Metres along a patch. */
  readonly size: number
  /** Metres from the camera at which it starts to turn into the next level, and has become it. */
  readonly morphStart: number
  readonly range: number
  /** Slots along each side of its wrapping grid, and the first of them in the atlas. */
  readonly span: number
  readonly firstSlot: number
}

/** In patches. A level blends into the next over this much of its range. */
const MORPH_WIDTH = 0.8
/** In patches. A finer level's patches can jut √2 of these into a level's ring, and the morph must start past them. */
const MIN_RING = Math.SQRT2 + MORPH_WIDTH + 0.03
/** In patches. No level ends closer than this, which bounds how large a triangle looks. */
const MIN_RANGE = 4.5
/** In patches. Ground is sampled this far ahead of being needed. */
export const LOOKAHEAD = 0.5

const MAX_SLOTS = 16384

/** Equal for two sets of options exactly when one terrain can serve both without being rebuilt. */
export function levelsKey({ cellSize, detailRadius, distance }: TerrainOptions): string {
  return [cellSize, detailRadius, distance].map(String).join(' ')
}

export function slotCount(levels: readonly Level[]): number {
  return levels.reduce((sum, level) => sum + level.span ** 2, 0)
}

/** The levels from finest to coarsest. The last reaches exactly as far as the terrain is drawn. */
export function planLevels(options: TerrainOptions): Level[] {
  const cellSize = terrainCheck.number('cellSize', options.cellSize ?? 1, { min: 0.25, max: 64 })
  const detailRadius = terrainCheck.number('detailRadius', options.detailRadius ?? 59, POSITIVE)
  const distance = terrainCheck.number('distance', options.distance ?? 2000, { above: 0, max: 100_000 })

  const levels: Level[] = []
  for (let size = cellSize * PATCH_CELLS, inner = 0; inner < distance; size *= 2) {
    const wanted = Math.max(inner ? inner + MIN_RING * size : detailRadius + MORPH_WIDTH * size, MIN_RANGE * size)
    const range = Math.min(wanted, distance)
    const span = 2 * (Math.floor(range / size + LOOKAHEAD) + 2)
    const morphStart = range === distance ? Infinity : range - MORPH_WIDTH * size
    levels.push({ size, range, span, morphStart, firstSlot: slotCount(levels) })
    inner = range
  }
  if (slotCount(levels) > MAX_SLOTS) {
    terrainCheck.refuse(
      'detailRadius',
      detailRadius,
      `With cellSize ${cellSize} that needs ${slotCount(levels)} patches, and ${MAX_SLOTS} is the most. Lower it, or raise cellSize.`,
    )
  }
  return levels
}
