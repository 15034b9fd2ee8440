import { BacklotError } from '../base/errors.js'
import { CELL } from '../../shaders/figures/layout.js'
import { planCells } from './impostorCells.js'
import type { FigureModel } from './models/model.js'
import { inSlices } from './models/slices.js'
import { packModels, type PackedModels } from './packModels.js'
import type { Casting } from './recordWriter.js'
import { tableRows } from './textures.js'

/** The fewest layers that a device may allow in an array texture. */
const MOST_ATLASES = 256
/** Rows of the table whose addresses a float holds exactly. */
const MOST_ROWS = 8192

/** Models ready to draw, and who plays whom. */
export interface Company {
  readonly packed: PackedModels
  readonly casting: Casting
}

/**
 * Packs a cast.
 *
 * @param cast With `null` for each share that the stand-ins play.
 */
export async function assemble(
  cast: readonly (FigureModel | null)[],
  standIns: readonly FigureModel[],
  signal: AbortSignal,
): Promise<Company> {
  const needed = cast.includes(null) ? standIns : []
  const models = [...new Set([...needed, ...cast.filter((model) => model !== null)])]
  const choices = cast.map((model) => (model ? models.indexOf(model) : -1))
  return { packed: await inSlices(packModels(models), signal), casting: { choices, standIns: needed.length } }
}

/** Refuses a company whose textures the device cannot hold. */
export function checkFit(owner: string, { packed }: Company, maxTextureSize: number): void {
  const { columns, rows } = planCells(packed)
  const side = Math.max(columns * CELL.width, rows * CELL.height)
  const tall = tableRows(packed.table) > Math.min(maxTextureSize, MOST_ROWS)
  if (side <= maxTextureSize && !tall && packed.atlases.length <= MOST_ATLASES) return
  throw new BacklotError(
    owner,
    `${packed.models.length} models with ${packed.runs.length} clips each do not fit this device's textures, of ${maxTextureSize} pixels a side. Give fewer in cast or clips.`,
  )
}
