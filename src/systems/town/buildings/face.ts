import type { Spot } from '../../plan/plan.js'
import type { Paint, Point, Quads } from './quads.js'

/** From one number to a greater, in metres. */
export type Span = readonly [from: number, to: number]

/** The cut through a moulding: four points (out, y), from its foot on the wall round to its top there. */
export type Profile = readonly [Span, Span, Span, Span]

/** An upright plane to build on. Seen from the front, `u` runs to the right and `out` toward the viewer. */
export class Face {
  readonly length: number
  /** The unit vector of `u`. */
  readonly x: number
  readonly z: number

  constructor(
    readonly from: Spot,
    readonly to: Spot,
  ) {
    this.length = Math.hypot(to[0] - from[0], to[1] - from[1])
    this.x = (to[0] - from[0]) / this.length
    this.z = (to[1] - from[1]) / this.length
  }

  spot(u: number, out = 0): Spot {
    return [this.from[0] + this.x * u - this.z * out, this.from[1] + this.z * u + this.x * out]
  }

  at(u: number, y: number, out = 0): Point {
    return [this.from[0] + this.x * u - this.z * out, y, this.from[1] + this.z * u + this.x * out]
  }

  /** The `u` and `out` of a spot. */
  locate([x, z]: Spot): Span {
    const [dx, dz] = [x - this.from[0], z - this.from[1]]
    return [dx * this.x + dz * this.z, dz * this.x - dx * this.z]
  }

  /** A rectangle that faces the front. Its pattern starts at (u, y) of `anchor`. */
  panel(quads: Quads, [u0, u1]: Span, [y0, y1]: Span, out: number, paint: Paint, anchor: Span = [0, 0]): void {
    if (u1 <= u0 || y1 <= y0) return
    const start = this.at(anchor[0], anchor[1], out)
    quads.add(this.at(u0, y0, out), this.at(u1, y0, out), this.at(u1, y1, out), this.at(u0, y1, out), paint, start)
  }

  /** A rectangle at right angles to the plane. It faces left if `out` runs outward, and right if inward. */
  side(quads: Quads, u: number, [y0, y1]: Span, [o0, o1]: Span, paint: Paint): void {
    quads.add(this.at(u, y0, o0), this.at(u, y0, o1), this.at(u, y1, o1), this.at(u, y1, o0), paint)
  }

  /** A level rectangle. It faces down if `out` runs outward, and up if inward. */
  shelf(quads: Quads, [u0, u1]: Span, y: number, [o0, o1]: Span, paint: Paint): void {
    quads.add(this.at(u0, y, o0), this.at(u1, y, o0), this.at(u1, y, o1), this.at(u0, y, o1), paint)
  }

  /** The front and two sides of something that stands against the plane. */
  post(quads: Quads, u: Span, y: Span, [o0, o1]: Span, paint: Paint): void {
    this.panel(quads, u, y, o1, paint)
    this.side(quads, u[0], y, [o0, o1], paint)
    this.side(quads, u[1], y, [o1, o0], paint)
  }

  /** A post with a top and an underside. */
  box(quads: Quads, u: Span, y: Span, out: Span, paint: Paint): void {
    this.post(quads, u, y, out, paint)
    this.shelf(quads, u, y[1], [out[1], out[0]], paint)
    if (y[0] > 0) this.shelf(quads, u, y[0], out, paint)
  }

  /** Four sides and a top, for something that stands free. */
  block(quads: Quads, u: Span, y: Span, out: Span, paint: Paint, top = paint): void {
    this.post(quads, u, y, out, paint)
    this.shelf(quads, u, y[1], [out[1], out[0]], top)
    const [left, right] = u
    const back = out[0]
    quads.add(
      this.at(right, y[0], back),
      this.at(left, y[0], back),
      this.at(left, y[1], back),
      this.at(right, y[1], back),
      paint,
    )
  }

  /** Runs a profile along the plane. Each end grows by its mitre for a metre out, and one with no mitre is capped. */
  mould(quads: Quads, u: Span, profile: Profile, paint: Paint, mitres: Span = [0, 0], top = paint): void {
    const left = profile.map(([out, y]) => this.at(u[0] - mitres[0] * out, y, out))
    const right = profile.map(([out, y]) => this.at(u[1] + mitres[1] * out, y, out))
    for (let i = 0; i < 3; i++)
      quads.add(left[i], right[i], right[i + 1], left[i + 1], i === 2 ? top : paint, this.at(0, profile[3][1]))
    if (mitres[0] === 0) quads.add(left[0], left[1], left[2], left[3], paint)
    if (mitres[1] === 0) quads.add(right[3], right[2], right[1], right[0], paint)
  }
}

/** The span that reaches `half` to each side of a middle. */
export const about = (middle: number, half: number): Span => [middle - half, middle + half]

/** The profile of a band that stands `out` from the wall, with its underside sloping by `splay`. */
export const band = (y0: number, y1: number, out: number, splay = 0): Profile => [
  [0, y0],
  [out, y0 + splay],
  [out, y1],
  [0, y1],
]
