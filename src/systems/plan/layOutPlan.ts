import { fillPlace, fillStreet, isCarriageway, isFootway } from './defaults.js'
import { GridIndex } from './gridIndex.js'
import type { Layout, Walk } from './layout.js'
import type { Spot, TownPlan } from './plan.js'
import { between, boundsOf, direction, distance, distanceToSegment, leftOf, moved } from './polygon.js'

const layouts = /* @__PURE__ */ new WeakMap<TownPlan, Layout>()

/** Fills in a checked plan's defaults and derives its footpaths. The same plan gives the same object. */
export function layOut(plan: TownPlan): Layout {
  const known = layouts.get(plan)
  if (known) return known
  const { nodes, buildings = [], areas = [] } = plan
  const streets = plan.streets.map(fillStreet)
  const corners: Spot[] = []
  const walks: Walk[] = []
  const lamps: Spot[] = []
  const index = new GridIndex<number>()
  const join = (from: number, to: number, halfWidth: number, crossing: boolean): void => {
    const pieces = Math.ceil(distance(corners[from], corners[to]) / 16)
    for (let i = 1, last = from; i <= pieces; i++) {
      const next = i === pieces ? to : corners.push(between(corners[from], corners[to], i / pieces)) - 1
      index.add(walks.length, boundsOf([corners[last], corners[next]]))
      walks.push({ from: last, to: next, halfWidth, crossing, bustle: 1 })
      last = next
    }
  }
  const arms = nodes.map((): { angle: number; left: number; right: number }[] => [])
  for (const { from, to, kind, width, pavement } of streets) {
    if (distance(nodes[from], nodes[to]) === 0 || !(isCarriageway(kind) || isFootway(kind))) continue
    const ends = [from, to].map((node, end) => {
      const along = direction(nodes[node], nodes[end ? from : to])
      const start = moved(nodes[node], along, Math.min(5, distance(nodes[from], nodes[to]) / 3))
      const side = (sign: number): number =>
        corners.push(moved(start, leftOf(along), sign * (isFootway(kind) ? width / 4 : (width + pavement[0]) / 2))) - 1
      const arm = { angle: Math.atan2(along[1], along[0]), left: side(1), right: side(-1) }
      arms[node].push(arm)
      return arm
    })
    join(ends[0].left, ends[1].right, 0.8, false)
    join(ends[0].right, ends[1].left, 0.8, false)
  }
  for (const round of arms) {
    round.sort((a, b) => a.angle - b.angle)
    round.forEach((arm, i) => {
      join(arm.right, round[(i + 1) % round.length].left, 0.8, false)
      if (round.length > 2) join(arm.left, arm.right, 1.2, true)
    })
  }
  const walkNear = (spot: Spot): number => {
    const gap = (i: number): number => distanceToSegment(spot, corners[walks[i].from], corners[walks[i].to])
    return index.within(boundsOf([spot], 12)).reduce((best, i) => (best < 0 || gap(i) < gap(best) ? i : best), -1)
  }
  const layout: Layout = {
    bounds: boundsOf([...nodes, ...[...buildings, ...areas].flatMap(({ outline }) => outline)], 10),
    nodes,
    streets,
    buildings,
    areas,
    places: (plan.places ?? []).map((place) => fillPlace(place, walkNear(place.door))),
    benches: (plan.benches ?? []).map(({ at, facing }) => ({ at, facing, walk: walkNear(at) })),
    lamps: plan.lamps ?? lamps,
    trees: plan.trees ?? [],
    corners,
    walks,
  }
  layouts.set(plan, layout)
  return layout
}
