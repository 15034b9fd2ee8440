import type { Spot } from '../plan.js'
import { distance, nearestOn } from '../polygon.js'
import { LEAST_ROOM, type Traits } from './line.js'
import { within, type Corner, type Link, type Network } from './network.js'
import type { Obstacles } from './obstacles.js'

/** Metres that a new link may span: from an end that an obstacle cut, from a crossing, and beyond touching a pavement. */
const REACH = { cut: 7, crossing: 2.5, pavement: 3 }
/** A link is made only where the way round is this many times as long, and some metres more. */
const DETOUR = { times: 3, metres: 6 }
/** How much nearer another loose end seems, since joining those two mends both. */
const LOOSE_END_FAVOUR = 0.4

/** Joins each loose end to the walk beside it, and each bend of a footway to one that its width touches. */
export function mend(network: Network, obstacles: Obstacles, isMapped: (corner: Corner) => boolean): void {
  const widest = network.links.reduce((most, { traits }) => Math.max(most, traits.halfWidth), 0)
  for (const corner of network.corners.slice()) {
    if (corner.links.length === 0) continue
    const { traits } = corner.links[0]
    const loose = corner.links.length === 1
    const touch = (other: Traits): number => traits.halfWidth + other.halfWidth
    if (loose && traits.role === 'crossing') linkOut(network, obstacles, corner, REACH.crossing, () => REACH.crossing)
    else if (loose && !isMapped(corner)) linkOut(network, obstacles, corner, REACH.cut, () => REACH.cut)
    else if (traits.role === 'footway' && isMapped(corner)) {
      const reach = (other: Traits): number => touch(other) + (loose && other.role === 'pavement' ? REACH.pavement : 0)
      linkOut(network, obstacles, corner, traits.halfWidth + widest + REACH.pavement, reach)
    }
  }
}

/** Links a corner to the nearest walk in reach that it has no short way to, if nothing is between them. */
export function linkOut(
  network: Network,
  obstacles: Pick<Obstacles, 'room'>,
  corner: Corner,
  furthest: number,
  reach: (other: Traits) => number,
): void {
  const { at, links } = corner
  const targets: { link: Link; spot: Spot; gap: number; rank: number }[] = []
  for (const link of network.linksNear(at, at, furthest)) {
    if (link.from === corner || link.to === corner) continue
    const consider = (spot: Spot, favour: number): void => {
      const gap = distance(at, spot)
      if (gap <= reach(link.traits)) targets.push({ link, spot, gap, rank: gap * favour })
    }
    consider(nearestOn(at, link.from.at, link.to.at), 1)
    for (const end of [link.from, link.to]) if (end.links.length === 1) consider(end.at, LOOSE_END_FAVOUR)
  }
  if (targets.length === 0) return
  const near = within(corner, Math.max(...targets.map(({ gap }) => gap)) * DETOUR.times + DETOUR.metres)
  const own = links[0].traits
  for (const { link, spot, gap } of targets.toSorted((p, q) => p.rank - q.rank)) {
    const via = (end: Corner): number => (near.get(end) ?? Infinity) + distance(end.at, spot)
    if (Math.min(via(link.from), via(link.to)) < gap * DETOUR.times + DETOUR.metres) continue
    const kerb = [own, link.traits].find(({ role }) => role === 'crossing')
    const crossing = kerb !== undefined && gap <= REACH.crossing

    const wanted = Math.min(own.halfWidth, link.traits.halfWidth)
    const halfWidth = obstacles.room(at, spot, wanted, crossing)
    if (halfWidth < Math.min(wanted, LEAST_ROOM * 0.75)) continue
    return network.add({ a: at, b: spot, traits: crossing ? kerb : { ...own, halfWidth } })
  }
}
