import { Check, POSITIVE } from '../base/check.js'
import type { Region } from '../base/region.js'
import type { Lattice } from './lattice.js'

export interface HeightfieldOptions {
  /** The ground to cover. It grows outward to whole cells. */
  bounds: Region
  /** Metres between samples. Default: the terrain's own, which gives exactly its corners. */
  cellSize?: number
}

export interface Heightfield {
  /** Cells along X. There is one sample more than cells. */
  columns: number
  /** Cells along Z. */
  rows: number
  cellSize: number
  /** `heights[column * (rows + 1) + row]`, which is Rapier's order. A hole takes the lowest height in the field. */
  heights: Float32Array
  /** Where the field's middle belongs, in world metres. */
  center: [x: number, y: number, z: number]
  /** The field's extent in metres, with `y: 1` since the heights are metres already. */
  scale: { x: number; y: number; z: number }
}

const MAX_SAMPLES = 4097 ** 2
const check = new Check('ground.heightfield')

export function sampleHeightfield(lattice: Lattice, options: HeightfieldOptions): Heightfield {
  const cellSize = check.number('cellSize', options.cellSize ?? lattice.cellSize, POSITIVE)
  const [minX, minZ, maxX, maxZ] = check.region('bounds', options.bounds).map((edge) => edge / cellSize)
  const [firstColumn, firstRow] = [Math.floor(minX), Math.floor(minZ)]
  const [columns, rows] = [Math.ceil(maxX) - firstColumn, Math.ceil(maxZ) - firstRow]
  if ((columns + 1) * (rows + 1) > MAX_SAMPLES) {
    check.refuse(
      'bounds',
      options.bounds,
      `That is ${columns} × ${rows} cells, and 4096 × 4096 is the most. Raise cellSize.`,
    )
  }

  const heights = new Float32Array((columns + 1) * (rows + 1))
  let lowest = Infinity
  for (let column = 0, i = 0; column <= columns; column++) {
    for (let row = 0; row <= rows; row++, i++) {
      heights[i] = lattice.heightAt((firstColumn + column) * cellSize, (firstRow + row) * cellSize)
      if (heights[i] < lowest) lowest = heights[i]
    }
  }
  for (let i = 0; i < heights.length; i++) if (Number.isNaN(heights[i])) heights[i] = lowest < Infinity ? lowest : 0

  return {
    columns,
    rows,
    cellSize,
    heights,
    center: [(firstColumn + columns / 2) * cellSize, 0, (firstRow + rows / 2) * cellSize],
    scale: { x: columns * cellSize, y: 1, z: rows * cellSize },
  }
}
