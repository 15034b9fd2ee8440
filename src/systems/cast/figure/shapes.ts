import { Vector3 } from 'three/webgpu'
import { clamp, lerp, TAU } from '../../base/math.js'
import { between, closed, point, type BandPaint, type Point, type Sculpt, type Triangle } from './sculpt.js'
import { mirrorSkin, type Skin } from './skin.js'

export const vector = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z)

/** Reads a table whose first column rises, between its rows. Gives the other columns. */
export function lookUp(table: readonly (readonly number[])[], key: number): number[] {
  let row = 1
  while (row < table.length - 1 && table[row][0] < key) row++
  const [from, to] = [table[row - 1], table[row]]
  const share = clamp((key - from[0]) / (to[0] - from[0]), 0, 1)
  const values = []
  for (let i = 1; i < from.length; i++) values.push(lerp(from[i], to[i], share))
  return values
}

/** Something for each of some equal steps round a circle. */
export function around<T>(sides: number, each: (angle: number, i: number) => T): T[] {
  const made = []
  for (let i = 0; i < sides; i++) made.push(each((TAU * i) / sides, i))
  return made
}

/** A cross-section of a tube. One with no width is a tip. */
export interface Knot {
  at: Vector3
  /** Half of each, in metres. Depth lies along `up`. */
  width: number
  depth?: number
  up: Vector3
  skin: Skin
  shade?: number
}

/** A tube through some knots. `underside` is the shade of the side away from `up`. */
export function addTube(sculpt: Sculpt, knots: readonly Knot[], sides: number, paint: BandPaint, underside = 1): void {
  const rows = knots.map(({ at, width, depth = width, up, skin, shade = 1 }, i) => {
    if (width === 0) return [point(at, skin, shade)]
    const along = (knots[i + 1]?.at ?? at).clone().sub(knots[i - 1]?.at ?? at)
    const side = along.clone().cross(up).normalize()
    const front = side.clone().cross(along).normalize()
    return closed(
      around(sides, (angle) => {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
        const place = at
          .clone()
          .addScaledVector(front, cos * depth)
          .addScaledVector(side, sin * width)
        return point(place, skin, shade * lerp(underside, 1, (cos + 1) / 2))
      }),
    )
  })
  sculpt.loft(rows, paint)
}

/** Shares of a ball's height from its middle, and of its width, with a shade. It has no underside. */
const BALL = [
  [1, 0, 1.15],
  [0.8, 0.6, 1.15],
  [0.3, 0.96, 1.05],
  [-0.3, 0.96, 0.85],
  [-0.85, 0.55, 0.5],
]

/** A ball that sits on something, with its top toward `up`. */
export function addBall(
  sculpt: Sculpt,
  { at, width, depth = width, up, skin }: Knot,
  sides: number,
  paint: BandPaint,
): void {
  const across = vector(0.1, 0, -1)
  const knots = BALL.map(([rise, girth, shade]) => ({
    at: at.clone().addScaledVector(up, rise * depth),
    width: girth * width,
    up: across,
    skin,
    shade,
  }))
  addTube(sculpt, knots, sides, paint)
}

/** The point of a surface that is seen at (x, y) from the front, brought forward by some metres. */
export type Projector = (x: number, y: number, lift: number) => Point

/** Lays details on a right half's triangles or their mirror image, so that they neither float nor sink, and move with them. */
export function projectorOnto(triangles: readonly Triangle[]): Projector {
  const areaOf = (a: Vector3, b: Vector3, x: number, y: number): number =>
    (b.y - a.y) * (x - a.x) - (b.x - a.x) * (y - a.y)
  const facing = triangles
    .map(({ corners }) => corners)
    .filter(([a, b, c]) => areaOf(a.at, b.at, c.at.x, c.at.y) > 1e-9)
  return (signedX, y, lift) => {
    const x = Math.abs(signedX)
    let best = { corners: facing[0], u: 0, v: 0, cost: Infinity }
    for (const corners of facing) {
      const a = corners[0].at,
        b = corners[1].at,
        c = corners[2].at
      const area = areaOf(a, b, c.x, c.y)
      const u = areaOf(c, a, x, y) / area,
        v = areaOf(a, b, x, y) / area
      // A hit beats any miss, the foremost hit wins, and past the edge the nearest miss does.
      const outside = Math.max(-u, -v, u + v - 1)
      const cost = outside > 1e-6 ? 1 + outside : a.z + u * (b.z - a.z) + v * (c.z - a.z)
      if (cost < best.cost) best = { corners, u, v, cost }
    }
    const { corners, u, v } = best
    const hit = between(
      between(corners[0], corners[1], v < 1 ? clamp(u / (1 - v), 0, 1) : 0),
      corners[2],
      clamp(v, 0, 1),
    )
    hit.at.set(signedX, y, hit.at.z - lift)
    if (signedX >= 0) return hit
    hit.skin = mirrorSkin(hit.skin)
    hit.normal?.setX(-hit.normal.x)
    return hit
  }
}
