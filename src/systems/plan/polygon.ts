import { clamp } from '../base/math.js'
import type { Region } from '../base/region.js'
import type { Spot } from './plan.js'

/** A closed outline, whose last corner joins its first. */
export type Ring = readonly Spot[]

export interface Shape {
  outline: Ring
  holes?: readonly Ring[]
}

export function distance(a: Spot, b: Spot): number {
  return Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)
}

export function between(a: Spot, b: Spot, share: number): Spot {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

export function moved(from: Spot, along: Spot, metres: number): Spot {
  return [from[0] + along[0] * metres, from[1] + along[1] * metres]
}

/** The unit vector from one point to another, or north if they are the same. */
export function direction(from: Spot, to: Spot): Spot {
  const length = distance(from, to)
  return length > 0 ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : [0, -1]
}

export function dot(a: Spot, b: Spot): number {
  return a[0] * b[0] + a[1] * b[1]
}

/** What is to the left of someone who looks along a vector. */
export function leftOf(along: Spot): Spot {
  return [along[1], -along[0]]
}

/** Radians about Y. At 0 that is −Z. */
export function headingOf(along: Spot): number {
  return Math.atan2(-along[0], -along[1])
}

export function aheadOf(heading: number): Spot {
  return [-Math.sin(heading), -Math.cos(heading)]
}

/** How far from `a` to `b`, from 0 to 1, the segment comes nearest to a point. */
export function nearestShare(point: Spot, a: Spot, b: Spot): number {
  const dx = b[0] - a[0]
  const dz = b[1] - a[1]
  const squared = dx * dx + dz * dz
  return squared > 0 ? clamp(((point[0] - a[0]) * dx + (point[1] - a[1]) * dz) / squared, 0, 1) : 0
}

export function distanceToSegment(point: Spot, a: Spot, b: Spot): number {
  const share = nearestShare(point, a, b)
  return Math.sqrt((a[0] + (b[0] - a[0]) * share - point[0]) ** 2 + (a[1] + (b[1] - a[1]) * share - point[1]) ** 2)
}

/** How far from `a` to `b`, from 0 to 1, that segment crosses the one from `c` to `d`, or −1. */
export function crossingShare(a: Spot, b: Spot, c: Spot, d: Spot): number {
  const across = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
  if (Math.abs(across) < 1e-9) return -1
  const first = ((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0])) / across
  const second = ((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / across
  return first >= 0 && first <= 1 && second >= 0 && second <= 1 ? first : -1
}

export function distanceBetweenSegments(a: Spot, b: Spot, c: Spot, d: Spot): number {
  if (crossingShare(a, b, c, d) >= 0) return 0
  return Math.min(
    distanceToSegment(a, c, d),
    distanceToSegment(b, c, d),
    distanceToSegment(c, a, b),
    distanceToSegment(d, a, b),
  )
}

/** Square metres: positive if the inside is on the right of someone who walks round it. */
export function signedArea(ring: Ring): number {
  let twice = 0
  for (let i = 2; i < ring.length; i++) {
    const [x, z] = ring[0]
    twice += (ring[i - 1][0] - x) * (ring[i][1] - z) - (ring[i][0] - x) * (ring[i - 1][1] - z)
  }
  return twice / 2
}

export function inRing(point: Spot, ring: Ring): boolean {
  let inside = false
  for (let i = 0, last = ring.length - 1; i < ring.length; last = i++) {
    const a = ring[last]
    const b = ring[i]
    if (a[1] > point[1] === b[1] > point[1]) continue
    if (point[0] < a[0] + ((point[1] - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside
  }
  return inside
}

export function inShape(point: Spot, shape: Shape): boolean {
  return inRing(point, shape.outline) && !shape.holes?.some((hole) => inRing(point, hole))
}

/** Calls back with each side of a shape's outline and holes. */
export function forEachSide(shape: Shape, visit: (a: Spot, b: Spot) => void): void {
  for (const ring of [shape.outline, ...(shape.holes ?? [])])
    for (let i = 0; i < ring.length; i++) visit(ring[i], ring[(i + 1) % ring.length])
}

export function distanceToSides(point: Spot, shape: Shape): number {
  let nearest = Infinity
  forEachSide(shape, (a, b) => (nearest = Math.min(nearest, distanceToSegment(point, a, b))))
  return nearest
}

export function boundsOf(points: readonly Spot[], margin = 0): Region {
  let minX = Infinity
  let minZ = Infinity
  let maxX = -Infinity
  let maxZ = -Infinity
  for (const point of points) {
    minX = Math.min(minX, point[0])
    minZ = Math.min(minZ, point[1])
    maxX = Math.max(maxX, point[0])
    maxZ = Math.max(maxZ, point[1])
  }
  return [minX - margin, minZ - margin, maxX + margin, maxZ + margin]
}

/** The bounds of a segment. */
export function spanOf(a: Spot, b: Spot, margin = 0): Region {
  return [
    Math.min(a[0], b[0]) - margin,
    Math.min(a[1], b[1]) - margin,
    Math.max(a[0], b[0]) + margin,
    Math.max(a[1], b[1]) + margin,
  ]
}

export function nearestOn(point: Spot, a: Spot, b: Spot): Spot {
  return between(a, b, nearestShare(point, a, b))
}

export function toCentimetres(metres: number): number {
  // Adding 0 turns −0, which JSON cannot hold, into 0.
  return Math.round(metres * 100) / 100 + 0
}

export function rounded(point: Spot): Spot {
  return [toCentimetres(point[0]), toCentimetres(point[1])]
}
