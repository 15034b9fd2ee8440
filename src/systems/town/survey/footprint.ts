import { lerp, smoothstep } from '../../base/math.js'
import type { Region } from '../../base/region.js'
import { boundsOf, LAYER, sweep, type Grid } from './shapes.js'
import type { Tracing } from './trace.js'

/** Metres along a cell, and the most cells along the grid. A larger town has larger cells. */
const CELL = 5
const MOST_CELLS = 600
/** In cells from anything built: where the land starts to rise from under the floor, where it is level, and where the floor ends. */
const RIM = { sunk: 1.5, level: 4, floor: 5 } as const
/** Metres beyond the floor over which the land returns to its own height. */
const BLEND = 130
/** Metres from anything built at which ground is open country, even with streets all round it. */
const OPEN = 35
/** Passes of smoothing, which take the creases out of the slopes round a town. */
const SMOOTHING = 3

/** A coarse map of how far the ground is from anything built. */
export class Footprint {
  /** Beyond this the land is as it was. */
  readonly reach: Region
  readonly #grid: Grid
  /** In cells. */
  readonly #distances: Float32Array
  readonly #wildness: Float32Array
  readonly #country: Uint8Array
  readonly #wet: Uint8Array

  constructor({ shapes, outlines }: Tracing) {
    const [minX, minZ, maxX, maxZ] = boundsOf(shapes)
    const step = Math.max(CELL, Math.max(maxX - minX, maxZ - minZ) / MOST_CELLS)
    const margin = BLEND + (RIM.floor + SMOOTHING + 2) * step
    const [columns, rows] = [maxX - minX, maxZ - minZ].map((span) => Math.ceil((span + 2 * margin) / step) + 1)
    const grid = (this.#grid = { x: minX - margin, z: minZ - margin, step, columns, rows })
    this.reach = [grid.x, grid.z, maxX + margin, maxZ + margin]

    const distances = (this.#distances = new Float32Array(columns * rows).fill(columns + rows))
    const wet = (this.#wet = new Uint8Array(columns * rows))
    const mark = (layer: number) => (cell: number) => {
      distances[cell] = 0
      if (layer === LAYER.water) wet[cell] = 1
    }
    for (const shape of shapes) sweep(grid, shape, step * Math.SQRT1_2, mark(shape.layer))
    for (const outline of outlines) outline.fill(grid, mark(outline.layer))
    spread(distances, columns)
    this.#country = flood(distances, columns, OPEN / step)
    this.#wildness = distances.map((cells) => smoothstep(0, BLEND, (cells - RIM.floor - SMOOTHING) * step))
    for (let pass = 0; pass < SMOOTHING; pass++) for (const stride of [1, columns]) smooth(this.#wildness, stride)
  }

  /** Whether the town draws the ground at a point. */
  hasFloor(x: number, z: number): boolean {
    return this.#read(this.#distances, x, z, Infinity) < RIM.floor
  }

  /** Whether any of a square may have floor. */
  touches(x: number, z: number, size: number): boolean {
    const { x: west, z: north, step, columns, rows } = this.#grid
    const lastColumn = Math.min(Math.ceil((x + size - west) / step), columns - 1)
    const lastRow = Math.min(Math.ceil((z + size - north) / step), rows - 1)
    for (let row = Math.max(Math.floor((z - north) / step), 0); row <= lastRow; row++)
      for (let column = Math.max(Math.floor((x - west) / step), 0); column <= lastColumn; column++)
        if (this.#distances[row * columns + column] < RIM.floor) return true
    return false
  }

  /** How far under the floor the land lies, from 0 to 1. */
  sinkingAt(x: number, z: number): number {
    return 1 - smoothstep(RIM.sunk, RIM.level, this.#read(this.#distances, x, z, Infinity))
  }

  /** How much of its own height the land keeps, from 0 to 1. */
  wildnessAt(x: number, z: number): number {
    return this.#read(this.#wildness, x, z, 1)
  }

  /** Whether a point is outside the town, and not in a yard. */
  isCountry(x: number, z: number): boolean {
    return this.#country[this.#cellAt(x, z)] !== 0
  }

  mayBeWater(x: number, z: number): boolean {
    return this.#wet[this.#cellAt(x, z)] === 1
  }

  #cellAt(x: number, z: number): number {
    const grid = this.#grid
    const column = Math.round((x - grid.x) / grid.step)
    return column >= 0 && column < grid.columns ? Math.round((z - grid.z) / grid.step) * grid.columns + column : -1
  }

  #read(values: Float32Array, x: number, z: number, outside: number): number {
    const { x: west, z: north, step, columns, rows } = this.#grid
    const u = (x - west) / step
    const v = (z - north) / step
    if (!(u >= 0 && v >= 0 && u < columns - 1 && v < rows - 1)) return outside
    const column = Math.floor(u)
    const row = Math.floor(v)
    const i = row * columns + column
    const near = lerp(values[i], values[i + 1], u - column)
    return lerp(near, lerp(values[i + columns], values[i + columns + 1], u - column), v - row)
  }
}

/** Turns zeros into distances from them, in two passes. The grid's margin is too wide for one to leak round a row's end. */
function spread(cells: Float32Array, columns: number): void {
  for (const way of [1, -1]) {
    for (let i = way > 0 ? columns + 1 : cells.length - columns - 2; i >= 0 && i < cells.length; i += way) {
      const before = i - way * columns
      const straight = Math.min(cells[i - way], cells[before]) + 1
      cells[i] = Math.min(cells[i], straight, Math.min(cells[before - 1], cells[before + 1]) + Math.SQRT2)
    }
  }
}

/** Marks what can be reached from open ground without crossing anything built, and the cell that stops it. */
function flood(distances: Float32Array, columns: number, open: number): Uint8Array {
  const reached = new Uint8Array(distances.length)
  const queue: number[] = []
  for (let cell = 0; cell < distances.length; cell++) {
    if (distances[cell] <= open) continue
    reached[cell] = 1
    if (distances[cell] <= open + 2) queue.push(cell)
  }
  const sides = [1, -1, columns, -columns]
  for (const cell of queue) {
    for (const side of sides) {
      if (reached[cell + side] !== 0) continue
      reached[cell + side] = 1
      if (distances[cell + side] > 0) queue.push(cell + side)
    }
  }
  return reached
}

function smooth(values: Float32Array, stride: number): void {
  const before = values.slice()
  for (let i = stride; i < values.length - stride; i++)
    values[i] = (before[i - stride] + before[i] + before[i + stride]) / 3
}
