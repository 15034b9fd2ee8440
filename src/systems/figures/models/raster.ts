/** A way of looking at a figure, in radians: round it from the front, and from above. */
export interface Angle {
  readonly round: number
  readonly above: number
}

/** In heights: what a raster shows, about the middle of a standing figure. */
const FIELD = 1.25
const MIDDLE = 0.5

/** A small picture that holds, for each pixel, the nearest triangle and its depth. */
export class Raster {
  /** A triangle's number plus 1, negative where its back is seen, and 0 where there is none. */
  readonly seen: Int32Array
  /** In heights, toward the eye. */
  readonly depths: Float32Array
  /** Pixels that are covered. */
  covered = 0
  #points = new Float32Array()

  constructor(readonly size: number) {
    this.seen = new Int32Array(size * size)
    this.depths = new Float32Array(size * size)
  }

  /** @param showsBack Whether a triangle's back is drawn. By default none is. */
  draw(positions: Float32Array, indices: Uint32Array, angle: Angle, showsBack?: (triangle: number) => boolean): this {
    const { size, seen, depths } = this
    const points = this.#project(positions, angle)
    let covered = 0
    seen.fill(0)
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = indices[corner] * 3
      const b = indices[corner + 1] * 3
      const c = indices[corner + 2] * 3
      const ax = points[a]
      const ay = points[a + 1]
      const bx = points[b] - ax
      const by = points[b + 1] - ay
      const cx = points[c] - ax
      const cy = points[c + 1] - ay
      const area = bx * cy - by * cx
      if (!(area > 0 || (area < 0 && showsBack?.(corner / 3)))) continue
      const left = Math.max(Math.ceil(ax + Math.min(0, bx, cx)), 0)
      const right = Math.min(Math.floor(ax + Math.max(0, bx, cx)), size - 1)
      const top = Math.min(Math.floor(ay + Math.max(0, by, cy)), size - 1)
      const id = area > 0 ? corner / 3 + 1 : -(corner / 3 + 1)
      const scale = 1 / area
      for (let y = Math.max(Math.ceil(ay + Math.min(0, by, cy)), 0); y <= top; y++)
        for (let x = left; x <= right; x++) {
          const toB = ((x - ax) * cy - (y - ay) * cx) * scale
          const toC = (bx * (y - ay) - by * (x - ax)) * scale
          if (toB < 0 || toC < 0 || toB + toC > 1) continue
          const depth = points[a + 2] * (1 - toB - toC) + points[b + 2] * toB + points[c + 2] * toC
          const pixel = y * size + x
          if (seen[pixel] === 0) covered++
          else if (depth <= depths[pixel]) continue
          seen[pixel] = id
          depths[pixel] = depth
        }
    }
    this.covered = covered
    return this
  }

  #project(positions: Float32Array, { round, above }: Angle): Float32Array {
    if (this.#points.length < positions.length) this.#points = new Float32Array(positions.length)
    const points = this.#points
    const [sinRound, cosRound, sinAbove, cosAbove] = [
      Math.sin(round),
      Math.cos(round),
      Math.sin(above),
      Math.cos(above),
    ]
    const [scale, centre] = [this.size / FIELD, this.size / 2]
    for (let at = 0; at < positions.length; at += 3) {
      const up = positions[at + 1] - MIDDLE
      const toward = positions[at] * sinRound - positions[at + 2] * cosRound
      points[at] = centre - (positions[at] * cosRound + positions[at + 2] * sinRound) * scale
      points[at + 1] = centre + (up * cosAbove - toward * sinAbove) * scale
      points[at + 2] = toward * cosAbove + up * sinAbove
    }
    return points
  }
}
