import * as sizes from '../../src/systems/plan/layout.js'
import * as polygon from '../../src/systems/plan/polygon.js'

// Taken once, since the test runner looks up an import at each use.
const { POST_RADIUS } = sizes
const { aheadOf, boundsOf, distance, distanceBetweenSegments, forEachSide, inShape, moved, nearestOn, spanOf } = polygon

const TOLERANCE = 1e-6
/** Metres: more than half the widest walk in the tests. */
const NEAR = 9
/** Metres by which a walk may be moved, and the width that the narrowest pavement is given. */
const ASIDE = 3
const NARROWEST = 0.8

const meet = (p, q) => p[0] <= q[2] && q[0] <= p[2] && p[1] <= q[3] && q[1] <= p[3]

/** Every promise of a layout that it breaks, found by trying each pair. */
export function faultsOf(layout, plan) {
  const { nodes, corners, walks, bounds } = layout
  const fromShapes = (shapes) => {
    const boxed = shapes.map((shape) => ({ shape, box: boundsOf(shape.outline) }))
    return (a, b) => {
      const near = spanOf(a, b, NEAR)
      let gap = Infinity
      for (const { shape } of boxed.filter(({ box }) => meet(box, near))) {
        if (inShape(a, shape)) return -1
        forEachSide(shape, (c, d) => (gap = Math.min(gap, distanceBetweenSegments(a, b, c, d))))
      }
      return gap
    }
  }
  const fromBuildings = fromShapes(layout.buildings)
  const fromWater = fromShapes(layout.areas.filter(({ kind }) => kind === 'water'))
  const fromSolids = (a, b) => Math.min(fromBuildings(a, b), fromWater(a, b))
  const isOnWay = (at) =>
    layout.streets.some(
      ({ kind, from, to, width, pavement }) =>
        kind !== 'motorway' &&
        kind !== 'rail' &&
        distance(at, nearestOn(at, nodes[from], nodes[to])) < width / 2 + Math.max(...pavement, NARROWEST) + ASIDE,
    )
  const fromKinds = (...kinds) => {
    const streets = layout.streets
      .filter(({ kind, from, to }) => kinds.includes(kind) && distance(nodes[from], nodes[to]) > 0)
      .map(({ from, to, width }) => ({
        c: nodes[from],
        d: nodes[to],
        width,
        box: spanOf(nodes[from], nodes[to], width),
      }))
    return (a, b) => {
      const near = spanOf(a, b, NEAR)
      return Math.min(
        ...streets
          .filter(({ box }) => meet(box, near))
          .map(({ c, d, width }) => distanceBetweenSegments(a, b, c, d) - width / 2),
      )
    }
  }
  const fromRoads = fromKinds('high', 'street')
  const fromBarred = fromKinds('motorway', 'rail')
  const faults = []
  const expect = (holds, fault, at) => holds || faults.push(`${fault} at ${at.map((n) => n.toFixed(1))}`)

  for (const at of corners)
    expect(at[0] >= bounds[0] && at[1] >= bounds[1] && at[0] <= bounds[2] && at[1] <= bounds[3], 'out of bounds', at)
  for (const { from, to, halfWidth, crossing, bustle } of walks) {
    const [a, b] = [corners[from], corners[to]]
    const room = halfWidth - TOLERANCE
    expect(distance(a, b) > 0.1 && distance(a, b) < 16 + TOLERANCE, `walk of ${distance(a, b)} m`, a)
    expect(halfWidth > 0.1 && bustle > 0, 'walk with no width or bustle', a)
    expect(fromBuildings(a, b) >= room, 'walk in a building', a)
    expect(fromWater(a, b) >= room || (isOnWay(a) && isOnWay(b)), 'walk on water with no bridge', a)
    expect(fromBarred(a, b) >= room, 'walk on a motorway or rails', a)
    if (crossing) expect(fromRoads(a, b) < 0.5, 'crossing off the carriageway', a)
    else expect(fromRoads(a, b) >= room, 'walk on a carriageway', a)
  }
  for (const { door, facing, walk } of layout.places) {
    if (walk < 0) continue
    const step = moved(door, aheadOf(facing), 0.05)
    const end = nearestOn(step, corners[walks[walk].from], corners[walks[walk].to])
    expect(Math.min(fromSolids(step, end), fromRoads(step, end), fromBarred(step, end)) > 0, 'door cut off', door)
  }
  for (const post of ['lamp', 'tree']) {
    if (plan[`${post}s`]) continue
    const room = POST_RADIUS[post] - TOLERANCE
    for (const at of layout[`${post}s`]) {
      expect(Math.min(fromSolids(at, at), fromRoads(at, at), fromBarred(at, at)) >= room, `${post} in something`, at)
      expect(
        layout.places.every(({ door }) => distance(door, at) > 1),
        `${post} at a door`,
        at,
      )
      const clearOf = ({ from, to, crossing, halfWidth }) =>
        Math.abs(at[0] - corners[from][0]) > 16 + NEAR ||
        distance(at, nearestOn(at, corners[from], corners[to])) >= room + (crossing ? halfWidth : 0.5)
      expect(walks.every(clearOf), `${post} on a walk`, at)
    }
  }
  return faults
}

/** The metres in each part of the network that is cut off from the rest, longest first. */
export function islandsOf({ corners, walks }) {
  const parents = corners.map((_, i) => i)
  const rootOf = (i) => {
    while (parents[i] !== i) i = parents[i] = parents[parents[i]]
    return i
  }
  for (const { from, to } of walks) parents[rootOf(from)] = rootOf(to)
  const metres = new Map()
  for (const { from, to } of walks)
    metres.set(rootOf(from), (metres.get(rootOf(from)) ?? 0) + distance(corners[from], corners[to]))
  return [...metres.values()].toSorted((a, b) => b - a)
}

/** The walks with both ends in a square about the origin, as text in a fixed order. */
export function walksWithin({ corners, walks }, metres) {
  return walks
    .filter(({ from, to }) => [...corners[from], ...corners[to]].every((value) => Math.abs(value) < metres))
    .map(({ from, to, ...rest }) => JSON.stringify([corners[from], corners[to], rest]))
    .toSorted()
}
