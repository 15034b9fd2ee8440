import type { Spot } from '../plan.js'
import { wallsOf, type Footprints } from './buildings.js'
import type { Nearby } from './nearby.js'
import { indexPieces, islandsOf, type Piece } from './pieces.js'
import { crossingOf, direction, distance, dot, minus, moved, nearestOn, rightOf } from './shapes.js'
import { isCarriageway, isWalkable } from './wayKinds.js'

/** The way that something opens onto. */
export interface View {
  piece: Piece
  /** The nearest point of its middle line. */
  spot: Spot
  /** Metres to the nearest ground that people walk on. */
  gap: number
  /** The gap, and more for a way that is off to the side or out of the way. */
  cost: number
}

/** Metres from a door to its way. */
const REACH = 20
/** Metres of pavement that a search allows for. */
const PAVED = 4
/** Metres of walking that each of these is as bad as. */
const COST = { askew: 12, alley: 5, island: 15 }
/** Metres of ways, below which a group that is joined to no others is an island. */
const ISLAND = 120

/** Finds the ways that can be reached in a straight line. */
export class Outlook {
  private readonly ways: Nearby<Piece>
  private readonly cutOff: Set<Piece>

  constructor(
    pieces: readonly Piece[],
    readonly footprints: Footprints,
  ) {
    this.ways = indexPieces(pieces)
    const small = islandsOf(pieces).filter((all) => all.reduce((sum, { a, b }) => sum + distance(a, b), 0) < ISLAND)
    this.cutOff = new Set(small.flat())
  }

  /** The best way in front of a spot, or on any side of one that has no `front`. */
  from(from: Spot, front?: Spot, reach = REACH): View | undefined {
    const near = this.ways.find([from], reach + PAVED)
    const views: View[] = []
    for (const piece of near) {
      if (!isWalkable(piece) || piece.kind === 'crossing') continue
      const spot = nearestOn(piece, from)
      const side = dot(minus(from, piece.a), rightOf(minus(piece.b, piece.a))) > 0 ? 1 : 0
      const road = isCarriageway(piece.kind)
      if (road && piece.sides[side] === 'no') continue
      const gap = distance(from, spot) - piece.width / 2 - (road ? piece.pavement[side] : 0)
      const ahead = front ? dot(direction(from, spot), front) : 1
      if (gap > reach || ahead < 0.3) continue
      const alley = !road && !piece.sidewalk && !piece.name
      const extra = COST.askew * (1 - ahead) + (alley ? COST.alley : 0) + (this.cutOff.has(piece) ? COST.island : 0)
      views.push({ piece, spot, gap, cost: Math.max(gap, 0) + extra })
    }
    const roads = near.filter((piece) => isCarriageway(piece.kind) || !isWalkable(piece))
    return views
      .sort((a, b) => a.cost - b.cost)
      .find(({ spot }) => {
        const line = { a: from, b: moved(spot, direction(spot, from), 0.5) }
        const walls = this.footprints.near([from, spot]).flatMap(({ building }) => wallsOf(building))
        return ![...roads, ...walls].some((each) => crossingOf(line, each))
      })
  }

  /** Whether a spot is at least `margin` metres from every way, with its pavements. */
  isOffWays(spot: Spot, margin: number): boolean {
    return this.ways.find([spot], margin + PAVED).every((piece) => {
      const paved = piece.sides.includes('yes') ? Math.max(...piece.pavement) : 0
      return distance(spot, nearestOn(piece, spot)) >= piece.width / 2 + paved + margin
    })
  }
}
