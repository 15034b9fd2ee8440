/** The most cells along a side. Those further apart share a list, which costs only a wasted look. */
const MOST_SIDE = 1024

/** Things that never move, filed by the cells that their boxes touch. The items of cell `c` run from `starts[c]`. */
export class Cells {
  readonly starts: Int32Array
  readonly items: Int32Array
  readonly perMetre: number
  readonly #side: number

  /** @param boxes The least X, least Z, greatest X and greatest Z of each thing in turn. */
  constructor(size: number, boxes: readonly number[]) {
    this.perMetre = 1 / size
    let span = 0
    for (let i = 0; i < boxes.length; i++) span = Math.max(span, Math.abs(boxes[i] - boxes[i & 1]))
    this.#side = Math.min(2 ** Math.ceil(Math.log2((2 * span) / size + 16)), MOST_SIDE) | 0
    const starts = new Int32Array(this.#side ** 2 + 1)
    this.#file(boxes, (cell) => starts[cell]++)
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1]
    const items = new Int32Array(starts.at(-1)!)
    this.#file(boxes, (cell, item) => (items[--starts[cell]] = item))
    this.starts = starts
    this.items = items
  }

  /** The column of an X, or the row of a Z. */
  line(metres: number): number {
    return Math.floor(metres * this.perMetre) | 0
  }

  cell(column: number, row: number): number {
    const mask = this.#side - 1
    return (row & mask) * this.#side + (column & mask)
  }

  #file(boxes: readonly number[], put: (cell: number, item: number) => void): void {
    for (let i = boxes.length - 4; i >= 0; i -= 4)
      for (let row = this.line(boxes[i + 1]); row <= this.line(boxes[i + 3]); row++)
        for (let column = this.line(boxes[i]); column <= this.line(boxes[i + 2]); column++)
          put(this.cell(column, row), i / 4)
  }
}

/** The box round two points, grown by a margin, as `Cells` takes it. */
export function boxOf(ax: number, az: number, bx: number, bz: number, margin: number): number[] {
  return [Math.min(ax, bx) - margin, Math.min(az, bz) - margin, Math.max(ax, bx) + margin, Math.max(az, bz) + margin]
}
