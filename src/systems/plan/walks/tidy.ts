import { distance, distanceToSegment } from '../polygon.js'
import { LEAST_ROOM, LONGEST_WALK } from './line.js'
import { lengthOf, otherEnd, type Corner, type Link, type Network } from './network.js'
import type { Obstacles } from './obstacles.js'

/** Metres. A dead end that an obstacle made is kept only if it is longer than this. */
const STUB = 6
/** Metres. A shorter link is folded into its neighbours if there is room. */
const SHORT = 0.8
/** Metres from a straight line within which a corner is not worth keeping. */
const STRAIGHT = 0.06

/** Removes crossings that lead nowhere, and stubs, but for those that the plan itself ends. */
export function prune(network: Network, isMapped: (corner: Corner) => boolean): void {
  const loose = network.corners.filter(({ links }) => links.length === 1)
  for (const start of loose) {
    if (start.links.length !== 1) continue
    const stub: Link[] = []
    let end = start
    let length = 0
    if (start.links[0].traits.role === 'crossing') {
      stub.push(start.links[0])
      end = otherEnd(stub[0], start)
    } else {
      if (isMapped(start)) continue
      do {
        const link = end.links.find((other) => other !== stub.at(-1))!
        if (link.traits.role === 'crossing') break
        stub.push(link)
        length += lengthOf(link)
        end = otherEnd(link, end)
      } while (end.links.length === 2 && length <= STUB)
      // A landing is all that the far side of a crossing may have, and an island that is whole stays.
      if (length > STUB || (end.links.length === 1 && isMapped(end))) continue
    }
    for (const link of stub) network.remove(link)
    loose.push(end)
  }
}

/** Takes out very short links, and corners on a straight line. */
export function smooth(network: Network, obstacles: Obstacles): void {
  for (const link of network.links) {
    if (link.removed || lengthOf(link) >= SHORT) continue
    const [lesser, greater] = [link.from, link.to].toSorted((p, q) => p.links.length - q.links.length)
    if (greater.links.length > 1 && !fold(network, obstacles, lesser, greater))
      fold(network, obstacles, greater, lesser)
  }
  for (const corner of network.corners) {
    if (corner.links.length !== 2) continue
    const [first, second] = corner.links
    const [from, to] = [otherEnd(first, corner), otherEnd(second, corner)]
    if (distance(from.at, to.at) > LONGEST_WALK || distanceToSegment(corner.at, from.at, to.at) > STRAIGHT) continue
    if (first.traits.role !== second.traits.role || first.traits.halfWidth !== second.traits.halfWidth) continue
    const { halfWidth, role } = first.traits
    const room = (link: Link): number => obstacles.room(link.from.at, link.to.at, halfWidth, role === 'crossing')
    if (Math.abs(room(first) - room(second)) < halfWidth / 4) fold(network, obstacles, corner, to)
  }
}

/** Moves a corner's links to its neighbour, unless that would squeeze one of them. */
function fold(network: Network, obstacles: Obstacles, corner: Corner, into: Corner): boolean {
  const links = corner.links.slice()
  const fits = links.every((link) => {
    const far = otherEnd(link, corner)
    if (far === into) return true
    const { halfWidth, role } = link.traits
    const room = (end: Corner): number => obstacles.room(far.at, end.at, halfWidth, role === 'crossing')
    const before = room(corner)
    return room(into) >= Math.max(before * 0.7, Math.min(before, LEAST_ROOM))
  })
  if (!fits) return false
  for (const link of links) {
    network.remove(link)
    network.join(otherEnd(link, corner), into, link.traits)
  }
  return true
}
