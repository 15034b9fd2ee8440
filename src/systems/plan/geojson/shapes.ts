import { lerp } from '../../base/math.js'
import type { Region } from '../../base/region.js'
import type { Spot } from '../plan.js'
import {
  between,
  boundsOf,
  crossingShare,
  direction,
  dot,
  headingOf,
  rounded,
  signedArea,
  toCentimetres,
  type Shape,
} from '../polygon.js'

export interface Segment {
  a: Spot
  b: Spot
}

export const keyOf = ([x, z]: Spot): string => `${x},${z}`
export const minus = (a: Spot, b: Spot): Spot => [a[0] - b[0], a[1] - b[1]]
export const rightOf = ([x, z]: Spot): Spot => [-z, x]
export const facingOf = (front: Spot): number => toCentimetres(headingOf(front))

/** 0 where a point is to the left of a segment, and 1 to the right. */
export function sideAt({ a, b }: Segment, spot: Spot): 0 | 1 {
  return dot(minus(spot, a), rightOf(minus(b, a))) > 0 ? 1 : 0
}

/** Where two segments cross, or null. */
export function crossingOf(one: Segment, other: Segment): Spot | null {
  const share = crossingShare(one.a, one.b, other.a, other.b)
  return share < 0 ? null : between(one.a, one.b, share)
}

export function sidesOf(ring: readonly Spot[]): Segment[] {
  return ring.map((a, index) => ({ a, b: ring[(index + 1) % ring.length] }))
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
  return signedArea(ring) < 0 ? ring.reverse() : ring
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
  return { a: rounded(a), b: rounded(b) }
}

export function clipRing(ring: readonly Spot[], region: Region): Spot[] {
  const clip = (kept: readonly Spot[], depth: (spot: Spot) => number) =>
    sidesOf(kept).flatMap(({ a, b }) => {
      const [from, to] = [depth(a), depth(b)]
      return [...(from < 0 ? [] : [a]), ...(from < 0 === to < 0 ? [] : [between(a, b, from / (from - to))])]
    })
  return depths(region).reduce(clip, ring).map(rounded)
}
