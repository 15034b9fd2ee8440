import { isCarriageway, isFootway } from '../defaults.js'
import { GridIndex } from '../gridIndex.js'
import type { Area, Spot } from '../plan.js'
import {
  boundsOf,
  direction,
  distance,
  distanceToSegment,
  dot,
  inShape,
  moved,
  nearestOn,
  rounded,
} from '../polygon.js'
import { wallsOf, type Footprints } from './buildings.js'
import { indexPieces, islandsOf, lengthOfAll, type Piece } from './pieces.js'
import { crossingOf, rightOf, sideAt } from './shapes.js'
import { isWalkable, reachOf } from './wayKinds.js'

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
const REACH = 16
/** Metres of pavement that a search allows for. */
const PAVED = 4
/** Metres behind the kerb at which things stand. */
const BEHIND_KERB = 0.45
/** Metres before a door by which a square must have begun. */
const TO_SQUARE = 2.5
/** Metres of walking that each of these is as bad as. */
const COST = { askew: 12, alley: 5, island: 15 }
/** Metres of ways, below which a group that is joined to no others is an island. */
const ISLAND = 120

/** Finds the ways that can be reached in a straight line. */
export class Outlook {
  private readonly ways: GridIndex<Piece>
  private readonly squares = new GridIndex<Area>()
  private readonly cutOff: Set<Piece>

  constructor(
    pieces: readonly Piece[],
    areas: readonly Area[],
    readonly footprints: Footprints,
  ) {
    for (const area of areas) if (area.kind === 'square') this.squares.add(area, boundsOf(area.outline))
    this.ways = indexPieces(pieces)
    const small = islandsOf(pieces).filter((all) => lengthOfAll(all) < ISLAND)
    this.cutOff = new Set(small.flat())
  }

  /** The best way in front of a spot, or on any side of one that has no `front`. */
  from(from: Spot, front?: Spot, reach = REACH): View | undefined {
    const near = this.ways.within(boundsOf([from], reach + PAVED))
    const views: View[] = []
    for (const piece of near) {
      if (!isWalkable(piece) || piece.kind === 'crossing') continue
      const spot = nearestOn(from, piece.a, piece.b)
      const side = sideAt(piece, from)
      const road = isCarriageway(piece.kind)
      if (road && piece.sides[side] === 'no') continue
      const gap = distance(from, spot) - piece.width / 2 - (road ? piece.pavement[side] : 0)
      const ahead = front ? dot(direction(from, spot), front) : 1
      if (gap > reach || ahead < 0.3) continue
      const alley = !road && !piece.sidewalk && !piece.name
      const extra = COST.askew * (1 - ahead) + (alley ? COST.alley : 0) + (this.cutOff.has(piece) ? COST.island : 0)
      views.push({ piece, spot, gap, cost: gap + extra })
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

  /** The cost of the best way or square in front of a door. */
  costOf(door: Spot, front: Spot): number | undefined {
    const step = moved(door, front, TO_SQUARE)
    const onSquare = this.squares.within(boundsOf([step])).some((square) => inShape(step, square))
    return onSquare && !this.footprints.at(step) ? 0 : this.from(door, front)?.cost
  }

  /** A spot, moved to behind the kerb if the width given to a road has taken it in. Undefined if it has nowhere to go. */
  offRoad(spot: Spot): Spot | undefined {
    const roadAt = (at: Spot) =>
      this.ways
        .within(boundsOf([at]))
        .find(({ kind, a, b, width }) => !isFootway(kind) && distanceToSegment(at, a, b) < width / 2)
    const road = roadAt(spot)
    if (!road) return spot
    const outward = rightOf(sideAt(road, spot) ? direction(road.a, road.b) : direction(road.b, road.a))
    const beside = rounded(moved(nearestOn(spot, road.a, road.b), outward, road.width / 2 + BEHIND_KERB))
    return roadAt(beside) || this.footprints.at(beside) ? undefined : beside
  }

  /** Whether a spot is at least `margin` metres from every way, with its pavements. */
  isOffWays(spot: Spot, margin: number): boolean {
    return this.ways
      .within(boundsOf([spot], margin + PAVED))
      .every((piece) => distanceToSegment(spot, piece.a, piece.b) >= reachOf(piece) + margin)
  }
}
