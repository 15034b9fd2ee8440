import { isCarriageway, type LaidStreet } from './defaults.js'
import { GridIndex } from './gridIndex.js'
import type { Layout } from './layout.js'
import type { Spot } from './plan.js'
import { between, crossingShare, distance, distanceToSegment, nearestShare, rounded, spanOf } from './polygon.js'
import { compareSpots, keyOf } from './walks/ways.js'

/** Metres from a road's middle within which an end was meant to meet it, and the shortest piece that a cut may leave. */
const JOIN = { reach: 0.5, shortest: 1 } as const

/** Its ends are in the order of `compareSpots`, so that a cut owes nothing to the plan's direction. */
interface Road {
  a: Spot
  b: Spot
  cuts: Spot[]
}

/** The street graph with one node for each spot, and a node wherever carriageways cross or one ends on another. */
export function joinRoads(given: readonly Spot[], streets: readonly LaidStreet[]): Pick<Layout, 'nodes' | 'streets'> {
  const index = new GridIndex<Road>(32)
  const roads = streets.map(({ from, to, kind }) => {
    const [a, b] = [given[from], given[to]].sort(compareSpots)
    if (!isCarriageway(kind) || distance(a, b) === 0) return null
    const road: Road = { a, b, cuts: [] }
    for (const other of index.within(spanOf(a, b, JOIN.reach))) meet(road, other)
    index.add(road, spanOf(a, b))
    return road
  })

  const nodes = [...given]
  const numbers = new Map(given.map((spot, i) => [keyOf(spot), i]))
  const numberOf = (spot: Spot): number => {
    if (!numbers.has(keyOf(spot))) numbers.set(keyOf(spot), nodes.push(spot) - 1)
    return numbers.get(keyOf(spot))!
  }
  const pieces = streets.flatMap((street, i) => {
    const [start, end] = [given[street.from], given[street.to]]
    const cuts = roads[i] ? cutsAlong(roads[i]) : []
    const stops = [start, ...(compareSpots(start, end) > 0 ? cuts.toReversed() : cuts), end].map(numberOf)
    return stops.slice(1).map((to, k) => ({ ...street, from: stops[k], to }))
  })
  return { nodes, streets: pieces }
}

function isWithin({ a, b }: Road, spot: Spot): boolean {
  return Math.min(distance(spot, a), distance(spot, b)) > JOIN.shortest && distanceToSegment(spot, a, b) <= JOIN.reach
}

function meet(one: Road, other: Road): void {
  const [p, q] = (compareSpots(one.a, other.a) || compareSpots(one.b, other.b)) < 0 ? [one, other] : [other, one]
  const [onP, onQ] = [[q.a, q.b].filter((end) => isWithin(p, end)), [p.a, p.b].filter((end) => isWithin(q, end))]
  p.cuts.push(...onP)
  q.cuts.push(...onQ)
  const share = crossingShare(p.a, p.b, q.a, q.b)
  if (share < 0 || onP.length + onQ.length > 0) return
  const spot = rounded(between(p.a, p.b, share))
  if (isWithin(p, spot) && isWithin(q, spot)) for (const road of [p, q]) road.cuts.push(spot)
}

function cutsAlong({ a, b, cuts }: Road): Spot[] {
  return cuts
    .toSorted((p, q) => nearestShare(p, a, b) - nearestShare(q, a, b) || compareSpots(p, q))
    .filter((spot, i, all) => i === 0 || compareSpots(spot, all[i - 1]) !== 0)
}
