import type { LaidStreet } from '../defaults.js'
import type { Spot, StreetKind } from '../plan.js'
import { direction, distance } from '../polygon.js'

/** A street with its ends resolved. It runs towards +X, or failing that +Z, however the plan had it. */
export interface Way {
  a: Spot
  b: Spot
  along: Spot
  length: number
  kind: StreetKind
  /** Metres from the middle to the kerb. */
  radius: number
  pavement: readonly [left: number, right: number]
}

/** A way as it leaves a junction. */
export interface Arm {
  way: Way
  /** Whether it leaves by its `a`. */
  forward: boolean
  out: Spot
}

export interface Junction {
  at: Spot
  /** Each is to the right of the one before. */
  arms: Arm[]
}

export function compareSpots(a: Spot, b: Spot): number {
  return a[0] - b[0] || a[1] - b[1]
}

/** The streets that have length, once each, in an order that owes nothing to the plan's. */
export function waysOf(nodes: readonly Spot[], streets: readonly LaidStreet[]): Way[] {
  const ways: Way[] = []
  for (const { from, to, kind, width, pavement } of streets) {
    const flip = compareSpots(nodes[from], nodes[to]) > 0
    const a = nodes[flip ? to : from]
    const b = nodes[flip ? from : to]
    const length = distance(a, b)
    if (length === 0) continue
    const sides = flip ? ([pavement[1], pavement[0]] as const) : pavement
    ways.push({ a, b, along: direction(a, b), length, kind, radius: width / 2, pavement: sides })
  }
  const place = (p: Way, q: Way): number =>
    compareSpots(p.a, q.a) || compareSpots(p.b, q.b) || Number(p.kind > q.kind) - Number(p.kind < q.kind)
  ways.sort((p, q) => place(p, q) || q.radius - p.radius || compareSpots(q.pavement, p.pavement))
  return ways.filter((way, i) => i === 0 || place(ways[i - 1], way) !== 0)
}

export function keyOf(spot: Spot): string {
  return `${spot[0]} ${spot[1]}`
}

/** Where ways end, by `keyOf`. Nodes at the same spot are one. */
export function junctionsOf(ways: readonly Way[]): Map<string, Junction> {
  const junctions = new Map<string, Junction>()
  const add = (at: Spot, arm: Arm): void => {
    const key = keyOf(at)
    const known = junctions.get(key)
    if (known) known.arms.push(arm)
    else junctions.set(key, { at, arms: [arm] })
  }
  for (const way of ways) {
    add(way.a, { way, forward: true, out: way.along })
    add(way.b, { way, forward: false, out: [-way.along[0], -way.along[1]] })
  }
  for (const { arms } of junctions.values()) if (arms.length > 2) arms.sort((p, q) => angleOf(p.out) - angleOf(q.out))
  return junctions
}

/** Radians from +X towards +Z. */
export function angleOf(along: Spot): number {
  return Math.atan2(along[1], along[0])
}
