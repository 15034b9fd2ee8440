import type { Spot } from '../plan.js'
import { between, boundsOf, direction, distance, moved, rounded } from '../polygon.js'
import { cheapest } from './cheapest.js'
import { cutAt, distinct, indexPieces, junctionsOf, type Piece } from './pieces.js'
import type { Ledger } from './report.js'
import { crossingOf, keyOf, nearestOn } from './shapes.js'

/** Metres. An end this near another way was meant to meet it. */
const SNAP = 0.5
/** Metres between a way and the ends of a motorway or railway that is cut for it. */
const CLEARANCE = 3

const isBarrier = ({ kind }: Piece) => kind === 'motorway' || kind === 'rail'

class Cuts {
  private readonly cuts = new Map<Piece, Spot[]>()

  add(piece: Piece, spot: Spot): void {
    this.cuts.set(piece, [...(this.cuts.get(piece) ?? []), spot])
  }

  apply(pieces: readonly Piece[]): Piece[] {
    return distinct(pieces.flatMap((piece) => cutAt(piece, this.cuts.get(piece) ?? [])))
  }
}

/** Joins the ends that stop on another way, or just short of it, as they do in a simplified or hand-drawn map. */
function joinEnds(pieces: Piece[]): Piece[] {
  const ways = pieces.filter((piece) => !isBarrier(piece))
  const junctions = junctionsOf(ways)
  const index = indexPieces(ways)
  const cuts = new Cuts()
  const met = new Set<string>()
  for (const piece of ways)
    for (const end of ['a', 'b'] as const) {
      const spot = piece[end]
      if (junctions.get(keyOf(spot))!.length > 1 || met.has(keyOf(spot)) || distance(piece.a, piece.b) < 2 * SNAP)
        continue
      const other = cheapest(index.within(boundsOf([spot], SNAP)), (each) => {
        const gap = distance(spot, nearestOn(each, spot))
        return each !== piece && gap <= SNAP ? gap : Infinity
      })
      if (!other) continue
      piece[end] =
        [other.a, other.b].find((each) => distance(each, spot) <= 2 * SNAP) ?? rounded(nearestOn(other, spot))
      met.add(keyOf(piece[end]))
      cuts.add(other, piece[end])
    }
  return cuts.apply(pieces)
}

/** The ground is flat, so ways that pass over each other meet. */
function joinCrossings(pieces: Piece[]): Piece[] {
  const ways = pieces.filter((piece) => !isBarrier(piece))
  const index = indexPieces(ways)
  const cuts = new Cuts()
  const done = new Set<Piece>()
  for (const piece of ways) {
    done.add(piece)
    for (const other of index.within(boundsOf([piece.a, piece.b]))) {
      const spot = done.has(other) ? null : crossingOf(piece, other)
      if (spot) for (const each of [piece, other]) cuts.add(each, rounded(spot))
    }
  }
  return cuts.apply(pieces)
}

/** Takes out of each motorway and railway the stretch where a way passes it, so that nobody walks on one. */
function partBarriers(pieces: Piece[], ledger: Ledger): Piece[] {
  const index = indexPieces(pieces.filter((piece) => !isBarrier(piece)))
  const barriers = pieces.filter(isBarrier)
  const nearBarriers = indexPieces(barriers)
  const gaps = new Map<Piece, { middle: Spot; reach: number }[]>()
  for (const barrier of barriers)
    for (const way of index.within(boundsOf([barrier.a, barrier.b]))) {
      const middle = crossingOf(barrier, way)
      if (!middle) continue
      // A road that runs on as a motorway does not pass it.
      const shared = [way.a, way.b].some((end) => distance(end, middle) < SNAP)
      if (shared && barrier.kind === 'motorway' && (way.kind === 'high' || way.kind === 'street')) continue
      const reach =
        way.width / 2 + CLEARANCE + (way.sides.some((side) => side !== 'no') ? Math.max(...way.pavement) : 0)
      ledger.changed.add('motorway or railway cut where a way passes it', barrier.feature)
      for (const each of nearBarriers.within(boundsOf([middle], reach)))
        if (distance(nearestOn(each, middle), middle) < reach)
          gaps.set(each, [...(gaps.get(each) ?? []), { middle: nearestOn(each, middle), reach }])
    }
  return pieces.flatMap((piece) => {
    const here = gaps.get(piece) ?? []
    const along = direction(piece.a, piece.b)
    const cuts = here.flatMap(({ middle, reach }) =>
      [-reach, reach].map((by) => rounded(nearestOn(piece, moved(middle, along, by)))),
    )
    return cutAt(piece, cuts).filter(({ a, b }) =>
      here.every(({ middle, reach }) => distance(between(a, b, 0.5), middle) > reach),
    )
  })
}

/** Settles every place where ways touch or cross without sharing a point. */
export function joinWays(pieces: Piece[], ledger: Ledger): Piece[] {
  return partBarriers(joinCrossings(joinEnds(pieces)), ledger)
}
