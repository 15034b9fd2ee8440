/** Metres along a cell. A look at four of them covers a circle of half of this. */
export const GRID_CELL = 3.6
/** Cells for each person, at the least. */
const ROOMINESS = 2
const LEAST_SIDE = 128

/** Who is in each cell of the ground, as linked lists. It wraps round, so it holds a crowd of any extent. */
export class Grid {
  readonly first: Int32Array
  readonly next: Int32Array
  readonly #previous: Int32Array
  readonly #cellOf: Int32Array
  readonly #side: number

  constructor(
    private readonly x: Float64Array,
    private readonly z: Float64Array,
  ) {
    this.#side = Math.max(2 ** Math.ceil(Math.log2(Math.sqrt(ROOMINESS * x.length))), LEAST_SIDE) | 0
    this.first = new Int32Array(this.#side ** 2).fill(-1)
    this.next = new Int32Array(x.length)
    this.#previous = new Int32Array(x.length)
    this.#cellOf = new Int32Array(x.length).fill(-1)
  }

  cell(column: number, row: number): number {
    const mask = this.#side - 1
    return (row & mask) * this.#side + (column & mask)
  }

  /** Files someone where they now are. */
  update(i: number): void {
    const cell = this.cell(Math.floor(this.x[i] * (1 / GRID_CELL)) | 0, Math.floor(this.z[i] * (1 / GRID_CELL)) | 0)
    if (cell === this.#cellOf[i]) return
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
        if ((this.x[j] - x) ** 2 + (this.z[j] - z) ** 2 < within * within) return true
    return false
  }
}
