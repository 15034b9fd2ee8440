import { Vector3 } from 'three/webgpu'
import { lerp } from '../../base/math.js'
import type { Slot } from './palette.js'
import { mirrorSkin, mixSkin, type Skin } from './skin.js'

/** A corner of the surface. Faces that share one are shaded smoothly across it, whatever their paint. */
export interface Point {
  readonly at: Vector3
  skin: Skin
  /** Baked light, which multiplies the paint. */
  shade: number
  /** Replaces the paint of the faces here, and fades across them. */
  tint?: Slot
  /** Default: the mean of the faces here. */
  normal?: Vector3
}

/** A slot of the palette, alone or with a shade. */
export type Paint = Slot | readonly [slot: Slot, shade: number]

/** Paint for a band of quads: one for all, or one for each column, where null leaves a hole. */
export type BandPaint = Paint | ((column: number) => Paint | null)

export interface Triangle {
  readonly corners: readonly [Point, Point, Point]
  readonly slot: Slot
  readonly shade: number
}

/** Metres from the centre plane within which a point belongs to both halves. */
const SEAM = 1e-6

export const point = (at: Vector3, skin: Skin, shade = 1): Point => ({
  at,
  skin,
  shade,
  tint: undefined,
  normal: undefined,
})

export const shaded = (paint: Paint, shade: number): Paint =>
  typeof paint === 'string' ? [paint, shade] : [paint[0], paint[1] * shade]

/** Copies of points, so that faces on either side of them meet in a crease. */
export const creased = (points: readonly Point[], shade = 1): Point[] =>
  points.map((from) => point(from.at, from.skin, from.shade * shade))

export function between(from: Point, to: Point, share: number): Point {
  const mixed = point(
    from.at.clone().lerp(to.at, share),
    mixSkin(from.skin, to.skin, share),
    lerp(from.shade, to.shade, share),
  )
  if (from.normal && to.normal) mixed.normal = from.normal.clone().lerp(to.normal, share)
  return mixed
}

/** A row of points with its first again at the end, so that a band round it is closed. */
export const closed = (ring: readonly Point[]): Point[] => [...ring, ring[0]]

/**
 * A surface under construction. Rows run from the front round by the figure's right, and follow each other downward:
 * so ordered, faces point outward.
 */
export class Sculpt {
  readonly triangles: Triangle[] = []

  triangle(a: Point, b: Point, c: Point, paint: Paint): void {
    if (a === b || b === c || c === a) return
    const plain = typeof paint === 'string'
    this.triangles.push({ corners: [a, b, c], slot: plain ? paint : paint[0], shade: plain ? 1 : paint[1] })
  }

  quad(a: Point, b: Point, c: Point, d: Point, paint: Paint): void {
    if (a.at.distanceToSquared(c.at) > b.at.distanceToSquared(d.at)) [a, b, c, d] = [b, c, d, a]
    this.triangle(a, b, c, paint)
    this.triangle(a, c, d, paint)
  }

  /** Joins two rows. Where one has more points, triangles take up the difference. */
  band(upper: readonly Point[], lower: readonly Point[], paint: BandPaint): void {
    const columns = Math.max(upper.length, lower.length) - 1
    const at = (row: readonly Point[], column: number): Point => row[Math.round((column * (row.length - 1)) / columns)]
    for (let i = 0; i < columns; i++) {
      const chosen = typeof paint === 'function' ? paint(i) : paint
      if (chosen) this.quad(at(upper, i), at(upper, i + 1), at(lower, i + 1), at(lower, i), chosen)
    }
  }

  /** Joins each row to the next. A row of one point is a pole. */
  loft(rows: readonly (readonly Point[])[], paint: BandPaint): void {
    for (let i = 1; i < rows.length; i++) this.band(rows[i - 1], rows[i], paint)
  }

  /** Fills a convex outline that runs anticlockwise as it is seen. */
  fill(outline: readonly Point[], paint: Paint): void {
    for (let i = 2; i < outline.length; i++) this.triangle(outline[0], outline[i - 1], outline[i], paint)
  }

  /** Scales all that there is so far about a height on the centre line. */
  scale(factor: number, aboutY: number): void {
    const places = new Set<Vector3>()
    for (const { corners } of this.triangles) for (const { at } of corners) places.add(at)
    for (const at of places) at.multiplyScalar(factor).y += aboutY * (1 - factor)
  }

  /** Adds the mirror image of all that there is so far. The halves share their points on the centre plane. */
  mirror(): void {
    const twins = new Map<Point, Point>()
    const flipped = ({ x, y, z }: Vector3): Vector3 => new Vector3(-x, y, z)
    const twinOf = (right: Point): Point => {
      if (Math.abs(right.at.x) < SEAM) return right
      let twin = twins.get(right)
      if (twin) return twin
      twin = point(flipped(right.at), mirrorSkin(right.skin), right.shade)
      twin.tint = right.tint
      twin.normal = right.normal && flipped(right.normal)
      twins.set(right, twin)
      return twin
    }
    for (const { corners, slot, shade } of this.triangles.slice())
      this.triangles.push({ corners: [twinOf(corners[0]), twinOf(corners[2]), twinOf(corners[1])], slot, shade })
  }
}
