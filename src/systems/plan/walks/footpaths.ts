import { isCarriageway, isFootway } from '../defaults.js'
import { GridIndex } from '../gridIndex.js'
import type { Walk } from '../layout.js'
import type { Spot, TownPlan } from '../plan.js'
import { between, distance, distanceToSegment, nearestOn, spanOf } from '../polygon.js'
import { Crossings } from './crossings.js'
import { fit } from './fit.js'
import { footwayLines } from './footways.js'
import { LEAST_ROOM, LONGEST_WALK } from './line.js'
import { mend } from './mend.js'
import { Network, SNAP, type Corner } from './network.js'
import type { Obstacles } from './obstacles.js'
import { pavementLines } from './pavements.js'
import { coverSquares } from './squares.js'
import { prune, smooth } from './tidy.js'
import { junctionsOf, type Way } from './ways.js'

/** Metres to each side, under which a finished walk is dropped. */
const NARROWEST = 0.15
/** Metres from a door or a bench in which its walk is looked for, nearest first. */
const APPROACHES = [4, 12, 30]

/** The finished network, and the searches that furnishing it needs. */
export class Footpaths {
  readonly corners: Spot[] = []
  readonly walks: Walk[] = []
  private readonly index = new GridIndex<number>()

  /** @param dry The obstacles but for water, which the plan's own ways bridge. */
  constructor(
    ways: readonly Way[],
    plan: TownPlan,
    private readonly obstacles: Obstacles,
    dry: Obstacles,
  ) {
    const numbers = new Map<Corner, number>()
    const numberOf = (corner: Corner): number => {
      if (!numbers.has(corner)) numbers.set(corner, this.corners.push(corner.at) - 1)
      return numbers.get(corner)!
    }
    for (const { from, to, traits } of weave(ways, plan, obstacles, dry).links) {
      const pieces = Math.ceil(distance(from.at, to.at) / LONGEST_WALK - 1e-9)
      let start = from
      for (let i = 1; i <= pieces; i++) {
        const end = i === pieces ? to : { at: between(from.at, to.at, i / pieces), links: [] }
        // Joining moves corners a little, so the room is measured last of all.
        const bridge = dry !== obstacles && obstacles.room(start.at, end.at, LEAST_ROOM, true) < LEAST_ROOM
        const solid = bridge ? dry : obstacles
        const beside = solid.room(start.at, end.at, traits.halfWidth)
        const over = traits.role === 'crossing' ? solid.room(start.at, end.at, traits.halfWidth, true) : 0
        const crossing = beside < Math.min(LEAST_ROOM, over)
        const halfWidth = crossing ? over : beside
        if (halfWidth >= Math.min(NARROWEST, traits.halfWidth)) {
          this.index.add(this.walks.length, spanOf(start.at, end.at))
          this.walks.push({ from: numberOf(start), to: numberOf(end), halfWidth, crossing, bustle: traits.bustle })
        }
        start = end
      }
    }
  }

  /** The walks whose middles pass within some metres of a spot, nearest first. */
  near(spot: Spot, metres: number): { index: number; gap: number }[] {
    const found: { index: number; gap: number }[] = []
    for (const index of this.index.within(spanOf(spot, spot, metres))) {
      const { from, to } = this.walks[index]
      const gap = distanceToSegment(spot, this.corners[from], this.corners[to])
      if (gap <= metres) found.push({ index, gap })
    }
    return found.toSorted((p, q) => p.gap - q.gap)
  }

  /** The nearest walk, but for crossings, whose nearest point has a clear line to a spot, or −1. */
  serving(spot: Spot): number {
    if (this.obstacles.isInside(spot)) return -1
    let tried = -1
    for (const metres of APPROACHES) {
      for (const { index, gap } of this.near(spot, metres)) {
        const { from, to, crossing } = this.walks[index]
        if (crossing || gap <= tried) continue
        if (this.obstacles.room(spot, nearestOn(spot, this.corners[from], this.corners[to]), 0.01) > 0) return index
      }
      tried = metres
    }
    return -1
  }
}

function weave(ways: readonly Way[], plan: TownPlan, obstacles: Obstacles, dry: Obstacles): Network {
  const junctions = junctionsOf(ways)
  const roads = ways.filter(({ kind }) => isCarriageway(kind))
  const footways = ways.filter(({ kind }) => isFootway(kind))
  const network = new Network()
  const lines = [...pavementLines(roads, junctions.values(), dry), ...footways.flatMap((way) => footwayLines(way, dry))]
  for (const line of lines) for (const piece of fit(line, dry)) network.add(piece)

  // The corners that the plan itself has, as against those where an obstacle cut a line.
  const mapped = new Set<Corner>()
  for (const { at, arms } of junctions.values())
    if (arms.every(({ way }) => isFootway(way.kind)))
      for (const corner of network.cornersNear(at, at, SNAP)) mapped.add(corner)
  const isMapped = (corner: Corner): boolean => mapped.has(corner)

  mend(network, obstacles, isMapped)
  coverSquares(network, obstacles, plan)
  prune(network, isMapped)
  new Crossings(network, obstacles, junctions).lay(roads)
  smooth(network, obstacles)
  return network
}
