import type { RoomShape } from '../../world/room.js'
import { BODY, isClear, matOf, type Spot } from './floorPlan.js'
import { distanceTo, type Piece } from './roomPlan.js'

/** Metres along a cell. */
const CELL = 0.15
/** Metres kept from furniture. A cell's middle may be nearer to it than the mark in that cell is. */
const BERTH = BODY - 0.05
const UNREACHED = -1

/** The ways on foot from a room's door to everywhere in it. */
export class Ways {
  readonly #columns: number
  /** For each cell, the next one toward the door. */
  readonly #next: Int32Array

  constructor(
    private readonly shape: RoomShape,
    private readonly pieces: readonly Piece[],
  ) {
    const { minX, maxX, minZ, maxZ } = shape
    const columns = (this.#columns = Math.ceil((maxX - minX) / CELL))
    const next = (this.#next = new Int32Array(columns * Math.ceil((maxZ - minZ) / CELL)).fill(UNREACHED))
    const queue = [this.#cellAt(matOf(shape))]
    next[queue[0]] = queue[0]
    for (const cell of queue)
      for (const other of [cell + columns, cell - 1, cell + 1, cell - columns]) {
        if (next[other] !== UNREACHED) continue
        const { x, z } = this.#spotOf(other)
        if (Math.min(x - minX, maxX - x, z - minZ, maxZ - z) < BERTH) continue
        if (pieces.some((piece) => distanceTo(piece, x, z) < BERTH)) continue
        next[other] = cell
        queue.push(other)
      }
  }

  reaches(spot: Spot): boolean {
    return this.#next[this.#cellAt(spot)] >= 0
  }

  /** The corners of a way from just inside the door. Where there is no way, it is straight. */
  to(goal: Spot): Spot[] {
    const mat = matOf(this.shape)
    const steps = [goal]
    if (this.reaches(goal))
      for (let cell = this.#cellAt(goal); this.#next[cell] !== cell; cell = this.#next[cell])
        steps.push(this.#spotOf(cell))
    const corners = [mat]
    for (let passed = steps.length; passed > 0;) {
      const from = corners.at(-1)!
      const furthest = steps.findIndex((step, i) => i === passed - 1 || isClear(this.pieces, from, step, BERTH))
      corners.push(steps[(passed = furthest)])
    }
    return corners
  }

  #cellAt({ x, z }: Spot): number {
    return Math.floor((z - this.shape.minZ) / CELL) * this.#columns + Math.floor((x - this.shape.minX) / CELL)
  }

  #spotOf(cell: number): Spot {
    return {
      x: this.shape.minX + ((cell % this.#columns) + 0.5) * CELL,
      z: this.shape.minZ + (Math.floor(cell / this.#columns) + 0.5) * CELL,
    }
  }
}
