import type { People } from './people.js'

/** Numbers to a person in `bodies`. */
export const BODY = 4
/** Metres along a cell. A look at four of them covers a circle of half of this. */
export const GRID_CELL = 3.6
const PER_METRE = 1 / GRID_CELL
/** Cells for each person, at the least. */
const ROOMINESS = 2
const LEAST_SIDE = 128

/** Who is in each cell of the ground, as linked lists. It wraps round, so it holds a crowd of any extent. */
export class Grid {
  /** Everyone's X, Z and velocity, side by side so that a look at a neighbour reads one line of memory. */
  readonly bodies: Float64Array
  readonly first: Int32Array
  readonly next: Int32Array
  readonly #previous: Int32Array
  readonly #cellOf: Int32Array
  readonly #side: number

  constructor(private readonly people: People) {
    const { capacity } = people
    this.bodies = new Float64Array(BODY * capacity)
    this.#side = Math.max(2 ** Math.ceil(Math.log2(Math.sqrt(ROOMINESS * capacity))), LEAST_SIDE) | 0
    this.first = new Int32Array(this.#side ** 2).fill(-1)
    this.next = new Int32Array(capacity)
    this.#previous = new Int32Array(capacity)
    this.#cellOf = new Int32Array(capacity).fill(-1)
  }

  cell(column: number, row: number): number {
    const mask = this.#side - 1
    return (row & mask) * this.#side + (column & mask)
  }

  /** Files someone where they now are. */
  update(i: number): void {
    const { people, bodies } = this
    const x = (bodies[BODY * i] = people.x[i])
    const z = (bodies[BODY * i + 1] = people.z[i])
    bodies[BODY * i + 2] = people.vx[i]
    bodies[BODY * i + 3] = people.vz[i]
    const cell = this.cell(Math.floor(x * PER_METRE) | 0, Math.floor(z * PER_METRE) | 0)
    if (cell !== this.#cellOf[i]) this.#file(i, cell)
  }

  #file(i: number, cell: number): void {
    this.remove(i)
    const first = this.first[cell]
    if (first >= 0) this.#previous[first] = i
    this.next[i] = first
    this.#previous[i] = -1
    this.first[cell] = i
    this.#cellOf[i] = cell
  }

  remove(i: number): void {
    if (this.#cellOf[i] < 0) return
    const previous = this.#previous[i]
    const next = this.next[i]
    if (previous >= 0) this.next[previous] = next
    else this.first[this.#cellOf[i]] = next
    if (next >= 0) this.#previous[next] = previous
    this.#cellOf[i] = -1
  }

  /** Whether anyone is within some metres of a point, up to half a cell. */
  anyone(x: number, z: number, within: number): boolean {
    const column = Math.floor(x / GRID_CELL - 0.5) | 0
    const row = Math.floor(z / GRID_CELL - 0.5) | 0
    for (let k = 0; k < 4; k++)
      for (let j = this.first[this.cell(column + (k & 1), row + (k >> 1))]; j >= 0; j = this.next[j])
        if ((this.bodies[BODY * j] - x) ** 2 + (this.bodies[BODY * j + 1] - z) ** 2 < within * within) return true
    return false
  }
}
