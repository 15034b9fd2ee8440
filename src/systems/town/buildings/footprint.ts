import { ShapeUtils, Vector2 } from 'three/webgpu'
import type { Building, Spot } from '../../plan/plan.js'

export type Ring = readonly Spot[]

/** An outline and then its courtyards. None crosses itself, and along each the building lies to the left on a map. */
export type Footprint = readonly Ring[]

/** Metres. A corner that stands out by less than this is not one. */
const STRAIGHT = 0.02
/** Square metres. */
const MIN_AREA = 0.25
/** The shortest wall in metres, and about the most walls in a ring. */
const WALLS = { shortest: 0.1, most: 400 } as const

/** Positive for an outline, and negative for a courtyard. */
export function areaOf(ring: Ring): number {
  let sum = 0
  for (let i = 2; i < ring.length; i++) sum += cross(ring[0], ring[i], ring[i - 1])
  return sum / 2
}

function cross(from: Spot, a: Spot, b: Spot): number {
  return (a[0] - from[0]) * (b[1] - from[1]) - (a[1] - from[1]) * (b[0] - from[0])
}

/** Whether a point is inside an odd number of the rings. */
export function covers(rings: readonly Ring[], [x, z]: Spot): boolean {
  let inside = false
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const [a, b] = [ring[i], ring[j]]
      if (a[1] > z !== b[1] > z && x < a[0] + ((z - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside
    }
  }
  return inside
}

/** Triangles that fill the first ring but not the others, each with a positive `areaOf`. */
export function triangulate(rings: readonly Ring[]): Spot[][] {
  const [x, z] = rings[0][0]
  const [outline, ...holes] = rings.map((ring) => ring.map((spot) => new Vector2(spot[0] - x, spot[1] - z)))
  const triangles = ShapeUtils.triangulateShape(outline, holes)
  // It may drop a repeated last point from the lists that it was given.
  const spots = [outline, ...holes].flat().map((point): Spot => [point.x + x, point.y + z])
  return triangles.map((corners) =>
    wound(
      corners.map((i) => spots[i]),
      1,
    ),
  )
}

function wound(ring: Ring, sign: number): Spot[] {
  return areaOf(ring) * sign < 0 ? [...ring].reverse() : [...ring]
}

/** Without the points of a ring that is traced too finely to build on. */
function thinned(ring: Ring): Ring {
  const step = (a: Spot, b: Spot): number => Math.hypot(a[0] - b[0], a[1] - b[1])
  const length = ring.reduce((sum, spot, i) => sum + step(spot, ring.at(i - 1)!), 0)
  const spacing = ring.length > WALLS.most ? length / WALLS.most : WALLS.shortest
  let since = Infinity
  return ring.filter((spot, i) => {
    since += step(spot, ring.at(i - 1)!)
    if (since < spacing) return false
    since = 0
    return true
  })
}

/** Without repeated points, points along a straight wall, or spikes of no width. */
function tidied(ring: Ring): Spot[] {
  const kept = [...ring]
  for (let i = 0, sound = 0; kept.length >= 3 && sound < kept.length; i %= kept.length) {
    const [a, b, c] = [kept.at(i - 1)!, kept[i], kept[(i + 1) % kept.length]]
    const longest = Math.max(
      ...[
        [a, b],
        [b, c],
        [a, c],
      ].map(([p, q]) => Math.hypot(p[0] - q[0], p[1] - q[1])),
    )
    if (Math.abs(cross(a, b, c)) > STRAIGHT * longest) [i, sound] = [i + 1, sound + 1]
    else [sound] = [0, kept.splice(i, 1)]
  }
  return kept
}

/** Where two edges cross or touch. */
function meeting(a: Spot, b: Spot, c: Spot, d: Spot): Spot | null {
  const [fromA, fromB] = [cross(c, d, a), cross(c, d, b)]
  if (fromA * fromB > 0 || fromA === fromB || cross(a, b, c) * cross(a, b, d) > 0) return null
  const share = fromA / (fromA - fromB)
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

/** Cuts a ring wherever it meets itself. */
function loopsOf(untidy: Ring): Ring[] {
  const ring = tidied(untidy)
  const count = ring.length
  for (let i = 0; i < count; i++) {
    for (let j = i + 2; j < count - (i === 0 ? 1 : 0); j++) {
      const spot = meeting(ring[i], ring[i + 1], ring[j], ring[(j + 1) % count])
      if (!spot) continue
      return [
        [spot, ...ring.slice(i + 1, j + 1)],
        [...ring.slice(0, i + 1), spot, ...ring.slice(j + 1)],
      ].flatMap(loopsOf)
    }
  }
  return Math.abs(areaOf(ring)) < MIN_AREA ? [] : [ring]
}

/** Whether a ring lies within another. It may touch it. */
function encloses(outer: Ring, inner: Ring): boolean {
  const hair = STRAIGHT / Math.sqrt(Math.abs(areaOf(inner)))
  return triangulate([inner]).every(([a, b, c]) => {
    const [x, z] = [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3]
    return [a, b, c].every((p) => covers([outer], [p[0] + (x - p[0]) * hair, p[1] + (z - p[1]) * hair]))
  })
}

/** The sound pieces of a building's ground plan. One with no area has none. */
export function footprintsOf({ outline, holes = [] }: Building): Footprint[] {
  const pieces: Ring[][] = []
  const bySize = (a: Ring, b: Ring): number => Math.abs(areaOf(b)) - Math.abs(areaOf(a))
  const cut = (ring: Ring): boolean => {
    const piece = pieces.find((rings) => encloses(rings[0], ring))
    const [a, b, c] = piece ? (triangulate([ring])[0] ?? ring) : ring
    if (piece && covers(piece, [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3])) piece.push(wound(ring, -1))
    return piece !== undefined
  }
  for (const loop of loopsOf(thinned(outline)).sort(bySize)) if (!cut(loop)) pieces.push([wound(loop, 1)])
  for (const loop of holes.map(thinned).flatMap(loopsOf).sort(bySize)) cut(loop)
  return pieces
}
