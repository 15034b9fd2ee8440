import { creased, shaded, type BandPaint, type Paint, type Point, type Sculpt } from './sculpt.js'

/** The shade of cloth's underside, and of what lies just below it. */
const LINING = 0.55
const UNDER_HEM = 0.55

/** The open edge of a surface that grows row by row. Clothes and skin are one surface, so neither can pierce the other. */
export class Seam {
  constructor(
    private readonly sculpt: Sculpt,
    public row: Point[],
  ) {}

  to(row: Point[], paint: BandPaint): this {
    this.sculpt.band(this.row, row, paint)
    this.row = row
    return this
  }

  crease(shade = 1): this {
    this.row = this.#copy(this.row, shade)
    return this
  }

  /** Turns under a hem, in to a row of whatever comes out beneath it. */
  under(row: Point[], cloth: Paint): this {
    return this.crease().to(row, shaded(cloth, LINING)).crease(UNDER_HEM)
  }

  #copy(row: Point[], shade: number): Point[] {
    const copy = creased(row, shade)
    if (row[0] === row.at(-1)) copy[copy.length - 1] = copy[0]
    return copy
  }
}
