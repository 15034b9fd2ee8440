import {
  BATCH,
  BLADES_PER_CLUMP,
  FLOWER_END,
  FLOWER_JOBS,
  LEVEL_BLUR,
  LEVEL_ENDS,
  POSE_VECTORS,
  THINNING_MARGIN,
  THINNING_POWER,
} from '../../shaders/grass/layout.js'
import { BacklotError } from '../base/errors.js'
import type { RendererDescription } from '../renderer/describe.js'
import { QUALITY_PRESETS } from '../renderer/quality.js'
import { TileAtlas } from '../stage/tileAtlas.js'
import { cellsPerPatch, cellsPerTile, PATCHES } from './grid.js'
import { grassCheck, type GrassLayout } from './settings.js'

/** How much a field may need at once. All of it is allocated at the start. */
export interface GrassCapacity {
  /** The longest detail distance that it serves, in metres. */
  readonly detail: number
  /** Resident tiles along X and Z. */
  readonly columns: number
  readonly rows: number
  readonly jobs: number
  /** Blades in each list, in whole batches. */
  readonly lists: readonly number[]
}

/** A long lens pushes detail out by up to this factor. Its frustum is narrow, so the blades still fit. */
export const MAX_ZOOM = 2.5

/** WebGPU's guaranteed storage buffer. WebGL2 has no such buffer, and is held to the same so that fields are portable. */
const PORTABLE_BYTES = 128 * 2 ** 20
const MAX_ATLAS_BYTES = 512 * 2 ** 20
const MAX_TILES = 4096
const MAX_WORKGROUPS = 65535

/** The share of blades that is considered at a distance. */
export function consideredShare(distance: number, detail: number): number {
  return Math.min(1, (detail / distance) ** THINNING_POWER * THINNING_MARGIN)
}

/** Sums something for each square metre over a disc, of which no more than `area` is grown. */
function overDisc(radius: number, area: number, perArea: (distance: number) => number): number {
  const rings = 256
  const step = Math.min(radius, Math.sqrt(area / Math.PI)) / rings
  let sum = 0
  for (let ring = 0.5; ring < rings; ring++) sum += 2 * Math.PI * ring * step * step * perArea(ring * step)
  return sum
}

/** Works out a field's needs from its layout, and refuses one that the device cannot hold. */
function planCapacity(layout: GrassLayout, detail: number, device: RendererDescription | null): GrassCapacity {
  const { bounds, tileSize, spacing, hideRadius } = layout
  const span = (min: number, max: number): number =>
    Math.min(Math.floor((2 * hideRadius) / tileSize) + 2, Math.floor(max / tileSize) - Math.floor(min / tileSize) + 1)
  const [columns, rows] = [span(bounds[0], bounds[2]), span(bounds[1], bounds[3])]

  const patchSize = tileSize / PATCHES
  const area = (bounds[2] - bounds[0] + 2 * patchSize) * (bounds[3] - bounds[1] + 2 * patchSize)
  const reach = layout.dissolve[1]
  // Endless grass is sized for a full circle, which holds any frustum and any lens. A patch may be wholly in view.
  const lens = area < Math.PI * reach ** 2 ? detail * MAX_ZOOM : detail
  const blades = (radius: number): number =>
    overDisc(
      Math.min(radius, reach),
      area,
      (distance) => (consideredShare(distance, lens) * BLADES_PER_CLUMP) / spacing ** 2,
    )
  const patchJobs = (distance: number): number =>
    (consideredShare(Math.max(distance - patchSize, 1e-3), lens) * BLADES_PER_CLUMP * cellsPerPatch(layout) ** 2) /
      BATCH +
    1
  const jobs = Math.ceil(overDisc(reach + 1.5 * patchSize, area, (distance) => patchJobs(distance) / patchSize ** 2))
  const flowers = overDisc(
    Math.min(lens * FLOWER_END, reach) + patchSize,
    area,
    () => (FLOWER_JOBS * BATCH) / patchSize ** 2 / 2,
  )
  const levels = [
    ...LEVEL_ENDS.map((end) => blades(lens * end * (1 + LEVEL_BLUR))),
    blades(reach) * (lens > detail ? 1 : 0.85),
  ]
  const lists = [...levels, flowers].map((count) => Math.ceil(count / BATCH + 1) * BATCH)

  const refuse = (need: string, limit: string, fix: string): never => {
    const given = `spacing ${spacing}, tileSize ${tileSize}, showRadius ${layout.showRadius} and hideRadius ${hideRadius}`
    throw new BacklotError(grassCheck.owner, `${given} need ${need}, and ${limit}. ${fix}`)
  }
  const count = (value: number): string => Math.round(value).toLocaleString('en-US')
  const needed = lists.reduce((sum, list) => sum + list)
  const allowed = (device?.maxStorageBytes || PORTABLE_BYTES) / (POSE_VECTORS * 16)
  const sparser = 'Raise spacing, or lower showRadius or the quality.'
  if (!(needed <= allowed)) refuse(`room for ${count(needed)} blades`, `this device holds ${count(allowed)}`, sparser)
  if (columns * rows > MAX_TILES)
    refuse(`${count(columns * rows)} tiles`, `the most is ${MAX_TILES}`, 'Raise tileSize or lower hideRadius.')
  if (jobs > MAX_WORKGROUPS)
    refuse(`${count(jobs * BATCH)} blades considered`, `this device takes ${count(MAX_WORKGROUPS * BATCH)}`, sparser)
  const side = cellsPerTile(layout)
  const clumps = side ** 2 * columns * rows
  if (clumps * 4 > MAX_ATLAS_BYTES || TileAtlas.height(side, columns * rows) > (device?.maxTextureSize ?? Infinity)) {
    refuse(
      `${count(clumps * BLADES_PER_CLUMP)} resident blades`,
      "this device's textures cannot hold their roots",
      'Raise spacing, or lower hideRadius or tileSize.',
    )
  }
  return { detail, columns, rows, jobs, lists }
}

/** Room for `high` quality at least, so that raising the quality allocates nothing; or for less, if only that fits. */
export function planForQuality(
  layout: GrassLayout,
  grassDetail: number,
  device: RendererDescription | null,
): GrassCapacity {
  const needed = planCapacity(layout, grassDetail * layout.preset.detail, device)
  try {
    return planCapacity(layout, Math.max(grassDetail, QUALITY_PRESETS.high.grassDetail) * layout.preset.detail, device)
  } catch {
    return needed
  }
}
