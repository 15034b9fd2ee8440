import type { Spot } from '../plan.js'
import type { Way } from './ways.js'

/** Part of a segment, as shares of its length. */
export type Stretch = [from: number, to: number]

/** The part of a segment that is within some metres of a way's middle. */
export function stretchNear(a: Spot, b: Spot, way: Way, metres: number): Stretch | null {
  // In the way's frame: u runs along it, and v across.
  const [x, z] = way.along
  const u = (a[0] - way.a[0]) * x + (a[1] - way.a[1]) * z
  const v = (a[0] - way.a[0]) * z - (a[1] - way.a[1]) * x
  const du = (b[0] - a[0]) * x + (b[1] - a[1]) * z
  const dv = (b[0] - a[0]) * z - (b[1] - a[1]) * x
  const across = slab(v, dv, -metres, metres)
  if (across[0] >= 1 || across[1] <= 0) return null
  const lengthwise = slab(u, du, 0, way.length)
  let from = Math.max(lengthwise[0], across[0])
  let to = Math.min(lengthwise[1], across[1])
  if (from > to) [from, to] = [Infinity, -Infinity]
  const squared = du * du + dv * dv
  for (const gap of [u, u - way.length]) {
    const middle = -(gap * du + v * dv) / squared
    const spread = middle * middle - (gap * gap + v * v - metres * metres) / squared
    if (!(spread > 0)) continue
    from = Math.min(from, middle - Math.sqrt(spread))
    to = Math.max(to, middle + Math.sqrt(spread))
  }
  return from < 1 && to > 0 ? [Math.max(from, 0), Math.min(to, 1)] : null
}

function slab(start: number, change: number, low: number, high: number): Stretch {
  if (Math.abs(change) < 1e-12) return start >= low && start <= high ? [-Infinity, Infinity] : [Infinity, -Infinity]
  const first = (low - start) / change
  const second = (high - start) / change
  return first < second ? [first, second] : [second, first]
}

/** What is left of a whole segment without some stretches. */
export function without(stretches: readonly Stretch[]): Stretch[] {
  const left: Stretch[] = []
  let reached = 0
  for (const [from, to] of stretches.toSorted((p, q) => p[0] - q[0])) {
    if (from > reached) left.push([reached, from])
    reached = Math.max(reached, to)
  }
  if (reached < 1) left.push([reached, 1])
  return left
}
