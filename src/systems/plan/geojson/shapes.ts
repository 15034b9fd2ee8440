import { clamp, lerp } from '../../base/math.js'
import type { Region } from '../../base/region.js'
import type { Spot } from '../plan.js'
import { round, roundSpot } from './projection.js'

export interface Shape {
  outline: readonly Spot[]
  holes?: readonly (readonly Spot[])[]
}

export interface Segment {
  a: Spot
  b: Spot
}

export const keyOf = ([x, z]: Spot): string => `${x},${z}`
export const distance = (a: Spot, b: Spot): number => Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)
export const minus = (a: Spot, b: Spot): Spot => [a[0] - b[0], a[1] - b[1]]
export const dot = (a: Spot, b: Spot): number => a[0] * b[0] + a[1] * b[1]
export const rightOf = ([x, z]: Spot): Spot => [-z, x]
export const moved = (from: Spot, along: Spot, by: number): Spot => [from[0] + along[0] * by, from[1] + along[1] * by]
export const between = (a: Spot, b: Spot, share: number): Spot => [lerp(a[0], b[0], share), lerp(a[1], b[1], share)]
export const headingOf = ([x, z]: Spot): number => round(Math.atan2(-x, -z))

export function direction(from: Spot, to: Spot): Spot {
  const length = distance(from, to) || 1
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length]
}

export function nearestOn({ a, b }: Segment, spot: Spot): Spot {
  const along = minus(b, a)
  return between(a, b, clamp(dot(minus(spot, a), along) / (dot(along, along) || 1), 0, 1))
}

/** Where two segments cross, or null. */
export function crossingOf(one: Segment, other: Segment): Spot | null {
  const along = minus(one.b, one.a)
  const across = rightOf(minus(other.b, other.a))
  const offset = minus(other.a, one.a)
  const share = dot(offset, across) / dot(along, across)
  const otherShare = dot(offset, rightOf(along)) / dot(along, across)
  return share >= 0 && share <= 1 && otherShare >= 0 && otherShare <= 1 ? between(one.a, one.b, share) : null
}

export function boundsOf(spots: readonly Spot[], margin = 0): Region {
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const [x, z] of spots) {
    minX = Math.min(minX, x)
    minZ = Math.min(minZ, z)
    maxX = Math.max(maxX, x)
    maxZ = Math.max(maxZ, z)
  }
  return [minX - margin, minZ - margin, maxX + margin, maxZ + margin]
}

export function sidesOf(ring: readonly Spot[]): Segment[] {
  return ring.map((a, index) => ({ a, b: ring[(index + 1) % ring.length] }))
}

/** Square metres, positive where the inside is to the right of each side. */
export function areaOf(ring: readonly Spot[]): number {
  return sidesOf(ring).reduce((sum, { a, b }) => sum + dot(rightOf(minus(a, ring[0])), minus(b, ring[0])) / 2, 0)
}

function inRing(ring: readonly Spot[], [x, z]: Spot): boolean {
  let inside = false
  for (let index = 0, last = ring.length - 1; index < ring.length; last = index++) {
    const [a, b] = [ring[last], ring[index]]
    if (a[1] > z !== b[1] > z && x < lerp(a[0], b[0], (z - a[1]) / (b[1] - a[1]))) inside = !inside
  }
  return inside
}

export function inShape({ outline, holes }: Shape, spot: Spot): boolean {
  return inRing(outline, spot) && !holes?.some((hole) => inRing(hole, spot))
}

/** A point well inside a shape: the middle of the longest stretch of a line across it. */
export function insideOf({ outline, holes = [] }: Shape): Spot {
  const [, minZ, , maxZ] = boundsOf(outline)
  // Off the centimetre grid, so that the line meets no corner.
  const z = (minZ + maxZ) / 2 + 0.001
  const cuts = [outline, ...holes]
    .flatMap(sidesOf)
    .filter(({ a, b }) => a[1] > z !== b[1] > z)
    .map(({ a, b }) => lerp(a[0], b[0], (z - a[1]) / (b[1] - a[1])))
    .sort((a, b) => a - b)
  let best = 0
  for (let at = 2; at < cuts.length; at += 2) if (cuts[at + 1] - cuts[at] > cuts[best + 1] - cuts[best]) best = at
  return cuts.length ? [(cuts[best] + cuts[best + 1]) / 2, z] : outline[0]
}

/** Metres that a corner must stand out from the line between its neighbours. */
const CORNER = 0.05

/** A ring without repeated points, spikes, or points along a straight side. Its inside is to the right. */
export function tidyRing(given: readonly Spot[]): Spot[] {
  const ring = [...given]
  for (let changed = true; changed;) {
    changed = false
    for (let index = ring.length - 1; index >= 0 && ring.length > 2; index--) {
      const [before, after] = [ring.at(index - 1)!, ring[(index + 1) % ring.length]]
      if (Math.abs(dot(minus(ring[index], before), rightOf(direction(before, after)))) >= CORNER) continue
      ring.splice(index, 1)
      changed = true
    }
  }
  return areaOf(ring) < 0 ? ring.reverse() : ring
}

/** For each edge of a region, how far inside it a point is. */
function depths([minX, minZ, maxX, maxZ]: Region): ((spot: Spot) => number)[] {
  return [([x]) => x - minX, ([, z]) => z - minZ, ([x]) => maxX - x, ([, z]) => maxZ - z]
}

export function clipSegment({ a, b }: Segment, region: Region): Segment | null {
  for (const depth of depths(region)) {
    const [from, to] = [depth(a), depth(b)]
    if (from < 0 && to < 0) return null
    if (from < 0) a = between(a, b, from / (from - to))
    else if (to < 0) b = between(a, b, from / (from - to))
  }
  return { a: roundSpot(a), b: roundSpot(b) }
}

export function clipRing(ring: readonly Spot[], region: Region): Spot[] {
  const clip = (kept: readonly Spot[], depth: (spot: Spot) => number) =>
    sidesOf(kept).flatMap(({ a, b }) => {
      const [from, to] = [depth(a), depth(b)]
      return [...(from < 0 ? [] : [a]), ...(from < 0 === to < 0 ? [] : [between(a, b, from / (from - to))])]
    })
  return depths(region).reduce(clip, ring).map(roundSpot)
}
