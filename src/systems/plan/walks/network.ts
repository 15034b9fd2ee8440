import { GridIndex } from '../gridIndex.js'
import type { Spot } from '../plan.js'
import { between, crossingShare, distance, distanceToSegment, nearestOn, nearestShare, spanOf } from '../polygon.js'
import type { Line, Traits } from './line.js'

/** Metres within which two points are one corner. */
export const SNAP = 0.2

export interface Corner {
  readonly at: Spot
  readonly links: Link[]
}

export interface Link {
  readonly from: Corner
  readonly to: Corner
  readonly traits: Traits
  removed: boolean
}

export function otherEnd(link: Link, corner: Corner): Corner {
  return link.from === corner ? link.to : link.from
}

export function lengthOf(link: Link): number {
  return distance(link.from.at, link.to.at)
}

/** A graph on the ground that stays flat: lines that cross or touch are split there and share a corner. */
export class Network {
  readonly corners: Corner[] = []
  private readonly made: Link[] = []
  private readonly cornerIndex = new GridIndex<Corner>()
  private readonly linkIndex = new GridIndex<Link>()

  get links(): Link[] {
    return this.made.filter((link) => !link.removed)
  }

  linksNear(a: Spot, b: Spot, margin: number): Link[] {
    return this.linkIndex.within(spanOf(a, b, margin)).filter((link) => !link.removed)
  }

  cornersNear(a: Spot, b: Spot, margin: number): Corner[] {
    return this.cornerIndex.within(spanOf(a, b, margin))
  }

  add({ a, b, traits }: Line): void {
    const from = this.cornerAt(a)
    const to = this.cornerAt(b)
    if (from === to) return
    const stops = new Set<Corner>()
    for (const link of this.linksNear(from.at, to.at, SNAP)) {
      const ends = [link.from, link.to].filter(({ at }) => distanceToSegment(at, from.at, to.at) < SNAP)
      for (const end of ends) stops.add(end)
      const share = ends.length > 0 ? -1 : crossingShare(link.from.at, link.to.at, from.at, to.at)
      if (share >= 0) stops.add(this.cornerAt(between(link.from.at, link.to.at, share)))
    }
    stops.delete(from)
    stops.delete(to)
    const shareOf = ({ at }: Corner): number => nearestShare(at, from.at, to.at)
    let last = from
    for (const stop of [...stops].toSorted((p, q) => shareOf(p) - shareOf(q))) {
      this.join(last, stop, traits)
      last = stop
    }
    this.join(last, to, traits)
  }

  /** Links two corners, unless they are already. */
  join(from: Corner, to: Corner, traits: Traits): void {
    if (from === to) return
    const known = from.links.find((link) => otherEnd(link, from) === to)
    if (known && known.traits.halfWidth >= traits.halfWidth) return
    if (known) this.remove(known)
    const link = { from, to, traits, removed: false }
    from.links.push(link)
    to.links.push(link)
    this.made.push(link)
    this.linkIndex.add(link, spanOf(from.at, to.at))
  }

  remove(link: Link): void {
    if (link.removed) return
    link.removed = true
    for (const { links } of [link.from, link.to]) links.splice(links.indexOf(link), 1)
  }

  /** The corner at a spot, on any link that passes there. */
  private cornerAt(spot: Spot): Corner {
    const known = this.knownAt(spot)
    if (known && known.links.length > 0) return known
    const passing = this.linksNear(spot, spot, SNAP).filter(
      ({ from, to }) => distanceToSegment(spot, from.at, to.at) < SNAP,
    )
    const at = passing.length > 0 ? nearestOn(spot, passing[0].from.at, passing[0].to.at) : spot
    const corner = known ?? (at === spot ? undefined : this.knownAt(at)) ?? this.make(at)
    for (const link of passing) {
      if (link.from === corner || link.to === corner) continue
      this.remove(link)
      this.join(link.from, corner, link.traits)
      this.join(corner, link.to, link.traits)
    }
    return corner
  }

  private knownAt(spot: Spot): Corner | undefined {
    let nearest: Corner | undefined
    for (const corner of this.cornersNear(spot, spot, SNAP))
      if (distance(corner.at, spot) < (nearest ? distance(nearest.at, spot) : SNAP)) nearest = corner
    return nearest
  }

  private make(at: Spot): Corner {
    const corner = { at, links: [] }
    this.corners.push(corner)
    this.cornerIndex.add(corner, spanOf(at, at))
    return corner
  }
}

/** The corners that are at most some metres' walk from one, with those metres. */
export function within(start: Corner, metres: number): Map<Corner, number> {
  const reached = new Map([[start, 0]])
  const queue = [start]
  for (const corner of queue)
    for (const link of corner.links) {
      const next = otherEnd(link, corner)
      const far = reached.get(corner)! + lengthOf(link)
      if (far > metres || far >= (reached.get(next) ?? Infinity)) continue
      reached.set(next, far)
      queue.push(next)
    }
  return reached
}
