import { Check } from '../base/check.js'
import { checkObstacle, type Obstacle } from './obstacle.js'

/** @internal */
export interface Solid extends Required<Obstacle> {
  /** Metres along X or Z, whichever is more. */
  width: number
  /** Whether it is part of a town's building with a room open. The crowd knows the building whole, and ignores it. */
  indoors: boolean
}

/** Metres along a cell of the index, and the most cells that one obstacle is filed in. A larger one is always looked at. */
const CELL = 8
const MOST_CELLS = 256

const check = /* @__PURE__ */ new Check('world.scope.obstacles')

/** Cells far apart may share a key, which costs only a wasted look. */
const keyOf = (column: number, row: number): number => ((column & 0x3fff) << 14) | (row & 0x3fff)
const cellOf = (metres: number): number => Math.floor(metres / CELL)

/** The least and the greatest X, then Z. */
function extentOf({ outline, radius }: Required<Obstacle>): number[] {
  return [0, 1].flatMap((axis) => {
    const values = outline.map((corner) => corner[axis])
    return [values.reduce((a, b) => Math.min(a, b)) - radius, values.reduce((a, b) => Math.max(a, b)) + radius]
  })
}

function keysOf(extent: number[]): number[] | null {
  const [west, east, north, south] = extent.map(cellOf)
  if ((east - west + 1) * (south - north + 1) > MOST_CELLS) return null
  const keys: number[] = []
  for (let column = west; column <= east; column++)
    for (let row = north; row <= south; row++) keys.push(keyOf(column, row))
  return keys
}

/** What stands in the way in a scope. The player is stopped by these, and the camera stays out of them. */
export class Obstacles {
  readonly #cells = new Map<number | null, Solid[]>()
  #size = 0
  /** @internal Rises whenever one is added or removed. */
  version = 0

  get size(): number {
    return this.#size
  }

  /** Adds a copy of an obstacle, and returns the function that removes it. */
  add(obstacle: Obstacle): () => void {
    return this.#add(obstacle, false)
  }

  /** @internal See `Solid.indoors`. */
  addIndoors(obstacle: Obstacle): () => void {
    return this.#add(obstacle, true)
  }

  #add(obstacle: Obstacle, indoors: boolean): () => void {
    const checked = checkObstacle(check, obstacle)
    const extent = extentOf(checked)
    const solid = { ...checked, indoors, width: Math.max(extent[1] - extent[0], extent[3] - extent[2]) }
    const keys: (number | null)[] = keysOf(extent) ?? [null]
    for (const key of keys) this.#cells.set(key, [...(this.#cells.get(key) ?? []), solid])
    this.#size++
    this.version++
    return () => {
      this.version++
      if (keys.length > 0) this.#size--
      for (const key of keys.splice(0)) {
        const others = this.#cells.get(key)!.filter((other) => other !== solid)
        if (others.length > 0) this.#cells.set(key, others)
        else this.#cells.delete(key)
      }
    }
  }

  /** @internal Writes those that may be within some metres of a point into the start of a list, and returns how many. */
  near(x: number, z: number, reach: number, found: Solid[]): number {
    let count = this.#gather(null, found, 0)
    if (this.#size === 0) return count
    for (let column = cellOf(x - reach); column <= cellOf(x + reach); column++)
      for (let row = cellOf(z - reach); row <= cellOf(z + reach); row++)
        count = this.#gather(keyOf(column, row), found, count)
    return count
  }

  #gather(key: number | null, found: Solid[], before: number): number {
    const solids = this.#cells.get(key)
    let count = before
    for (let i = 0; solids && i < solids.length; i++)
      if (before === 0 || found.lastIndexOf(solids[i], before - 1) < 0) found[count++] = solids[i]
    return count
  }
}
