import { boundsOf, Strip, sweep, type Grid, type Shape } from './shapes.js'

/** The most cells along the index. A larger town has larger cells. */
const MOST_CELLS = 512
const NONE: readonly never[] = []

/** Finds the shapes that may be within a fixed reach of a point. */
export class ShapeIndex<T extends Pick<Shape, 'bounds'>> {
  readonly #grid: Grid
  readonly #cells: (T[] | null)[]

  constructor(shapes: readonly T[], reach: number, cellSize: number) {
    const [minX, minZ, maxX, maxZ] = boundsOf(shapes)
    const step = Math.max(cellSize, Math.max(maxX - minX, maxZ - minZ) / MOST_CELLS)
    const count = (span: number): number => Math.ceil((span + 2 * reach) / step) + 1
    this.#grid = { x: minX - reach, z: minZ - reach, step, columns: count(maxX - minX), rows: count(maxZ - minZ) }
    const cells = (this.#cells = Array<T[] | null>(this.#grid.columns * this.#grid.rows).fill(null))
    for (const shape of shapes) {
      // Only a strip has a distance everywhere. The others are filed by their bounds.
      const filed = shape instanceof Strip ? shape : { bounds: shape.bounds, distance: () => 0 }
      sweep(this.#grid, filed, reach + step * Math.SQRT1_2, (cell) => void (cells[cell] ??= []).push(shape))
    }
  }

  near(x: number, z: number): readonly T[] {
    const grid = this.#grid
    const column = Math.round((x - grid.x) / grid.step)
    const row = Math.round((z - grid.z) / grid.step)
    if (!(column >= 0 && row >= 0 && column < grid.columns && row < grid.rows)) return NONE
    return this.#cells[row * grid.columns + column] ?? NONE
  }
}
