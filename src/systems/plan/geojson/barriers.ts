import { isCarriageway } from '../defaults.js'
import type { Spot } from '../plan.js'
import { between, boundsOf, distance, distanceToSegment, rounded } from '../polygon.js'
import { indexPieces, type Piece } from './pieces.js'
import type { Ledger } from './report.js'
import { crossingOf } from './shapes.js'
import { isSet } from './tags.js'
import { isBarrier, reachOf } from './wayKinds.js'

/** Metres between a way and the ends of a motorway or railway that is cut for it. */
const CLEARANCE = 1
/** Metres within which ways are looked for, and to which a cut is placed. */
const SEARCH = 30
const STEP = 1

/** Whether a way crosses a motorway or railway. A road that runs on as a motorway does not. */
function crosses(way: Piece, barrier: Piece): boolean {
  const joined = [way.a, way.b].some((end) => distance(end, barrier.a) === 0 || distance(end, barrier.b) === 0)
  return crossingOf(way, barrier) !== null && !(joined && barrier.kind === 'motorway' && isCarriageway(way.kind))
}

/**
 * Takes out of each motorway and railway the stretches where a way crosses it or runs under its bridge. The ground is
 * flat, and nobody may walk on one.
 */
export function partBarriers(pieces: readonly Piece[], ledger: Ledger): Piece[] {
  const ways = indexPieces(pieces.filter((piece) => !isBarrier(piece)))
  const barriers = indexPieces(pieces.filter(isBarrier))
  return pieces.flatMap((piece) => {
    if (!isBarrier(piece)) return [piece]
    const around = boundsOf([piece.a, piece.b], SEARCH)
    const near = ways.within(around)
    const others = barriers.within(around)
    const crossing = new Set(
      near.filter((way) => others.some((other) => crosses(way, other))).map((way) => way.feature),
    )
    const passing = isSet(piece.feature.tags.bridge) ? near : near.filter((way) => crossing.has(way.feature))
    const isClear = (spot: Spot) =>
      passing.every((way) => distanceToSegment(spot, way.a, way.b) > reachOf(way) + piece.width / 2 + CLEARANCE)
    const count = Math.ceil(distance(piece.a, piece.b) / STEP)
    const spots = Array.from({ length: count + 1 }, (_, index) => rounded(between(piece.a, piece.b, index / count)))
    const clear = spots.map(isClear)
    if (clear.includes(false)) ledger.changed.add('motorways and railways cut where a way passes them', piece.feature)
    return spots.flatMap((a, index) => {
      if (!clear[index] || clear[index - 1] || !clear[index + 1]) return []
      return [{ ...piece, a, b: spots[[...clear, false].indexOf(false, index) - 1] }]
    })
  })
}
