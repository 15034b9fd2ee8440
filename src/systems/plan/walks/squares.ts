import { chance } from '../chance.js'
import { GridIndex } from '../gridIndex.js'
import { BENCH, POST_RADIUS } from '../layout.js'
import type { Area, Spot, TownPlan } from '../plan.js'
import { boundsOf, distanceBetweenSegments, distanceToSegment, forEachSide, inShape, spanOf } from '../polygon.js'
import type { Traits } from './line.js'
import { linkOut } from './mend.js'
import type { Network } from './network.js'
import type { Obstacles } from './obstacles.js'

/** Metres between the corners of the net of triangles, and the share of that by which each strays. */
const SPACING = 8
const JITTER = 0.2
/** A vast square gets a coarser net, of about this many corners. */
const MOST_CORNERS = 20_000
const SQUARE: Traits = { role: 'square', halfWidth: 2.2, bustle: 1.2 }
/** Metres to each side, under which a strand is left out. */
const LEAST_ROOM = 0.7
/** Metres from a walk that was there before, within which the net has no corner. */
const BESIDE_WALK = 2.5
const SALT = { x: 4, z: 5 }

/** Spreads an uneven net of triangles over each square, so that people cross it every way, and ties it to the walks round it. */
export function coverSquares(network: Network, obstacles: Obstacles, plan: TownPlan): void {
  const squares = (plan.areas ?? []).filter(({ kind }) => kind === 'square')
  if (squares.length === 0) return
  const furniture = new GridIndex<{ at: Spot; radius: number }>()
  const furnish = (at: Spot, radius: number): void => furniture.add({ at, radius }, spanOf(at, at, radius))
  for (const { at } of plan.benches ?? []) furnish(at, BENCH.length / 2)
  for (const at of plan.trees ?? []) furnish(at, POST_RADIUS.tree)
  const room = (a: Spot, b: Spot, most: number): number =>
    furniture
      .within(spanOf(a, b, most))
      .reduce(
        (least, { at, radius }) => Math.min(least, distanceToSegment(at, a, b) - radius),
        obstacles.room(a, b, most),
      )
  const knots: Spot[] = []
  const isFree = (spot: Spot): boolean =>
    !obstacles.isInside(spot) &&
    network
      .linksNear(spot, spot, BESIDE_WALK)
      .every(({ from, to }) => distanceToSegment(spot, from.at, to.at) > BESIDE_WALK)

  for (const square of squares) {
    const edges = new GridIndex<readonly [Spot, Spot]>()
    forEachSide(square, (a, b) => edges.add([a, b], spanOf(a, b)))
    const roomOf = (a: Spot, b: Spot): number => {
      let least = room(a, b, SQUARE.halfWidth)
      for (const [c, d] of edges.within(spanOf(a, b, SQUARE.halfWidth)))
        least = Math.min(least, distanceBetweenSegments(a, b, c, d))
      return least
    }
    const net = netOver(square, (spot) => inShape(spot, square) && roomOf(spot, spot) >= LEAST_ROOM && isFree(spot))
    for (const [a, b] of net.strands) {
      const halfWidth = roomOf(a, b)
      if (halfWidth >= LEAST_ROOM) network.add({ a, b, traits: { ...SQUARE, halfWidth } })
    }
    for (const knot of net.knots) knots.push(knot)
  }
  const reach = (other: Traits): number =>
    other.role === 'pavement' || other.role === 'footway' ? SPACING + BESIDE_WALK : 0
  for (const corner of knots.flatMap((knot) => network.cornersNear(knot, knot, 0)))
    if (corner.links.length > 0 && corner.links.length < 6)
      linkOut(network, { room }, corner, SPACING + BESIDE_WALK, reach)
}

function netOver(square: Area, allows: (spot: Spot) => boolean): { knots: Spot[]; strands: [Spot, Spot][] } {
  const [minX, minZ, maxX, maxZ] = boundsOf(square.outline)
  const spacing = Math.max(SPACING, Math.sqrt(((maxX - minX) * (maxZ - minZ)) / MOST_CORNERS))
  const rise = (spacing * Math.sqrt(3)) / 2
  const knots: Spot[] = []
  const strands: [Spot, Spot][] = []
  let above = new Map<number, Spot>()
  for (let j = Math.floor(minZ / rise); j * rise <= maxZ + rise; j++) {
    const row = new Map<number, Spot>()
    for (let i = Math.floor(minX / spacing - j / 2); (i + j / 2) * spacing <= maxX + spacing; i++) {
      const stray = (salt: number): number => (chance(salt, i, j) * 2 - 1) * JITTER * spacing
      const knot: Spot = [(i + j / 2) * spacing + stray(SALT.x), j * rise + stray(SALT.z)]
      if (!allows(knot)) continue
      row.set(i, knot)
      knots.push(knot)
      for (const other of [row.get(i - 1), above.get(i), above.get(i + 1)]) if (other) strands.push([other, knot])
    }
    above = row
  }
  return { knots, strands }
}
