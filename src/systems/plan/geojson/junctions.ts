import type { Spot } from '../plan.js'
import { boundsOf, distance, nearestOn, rounded } from '../polygon.js'
import { cheapest } from './cheapest.js'
import { cutAt, distinct, indexPieces, junctionsOf, type Piece } from './pieces.js'
import { crossingOf, keyOf } from './shapes.js'
import { isBarrier } from './wayKinds.js'

/** Metres. An end this near another way was meant to meet it. */
const SNAP = 0.5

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
        const gap = distance(spot, nearestOn(spot, each.a, each.b))
        return each !== piece && gap <= SNAP ? gap : Infinity
      })
      if (!other) continue
      piece[end] =
        [other.a, other.b].find((each) => distance(each, spot) <= 2 * SNAP) ??
        rounded(nearestOn(spot, other.a, other.b))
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

/** Settles every place where ways touch or cross without sharing a point. */
export function joinWays(pieces: Piece[]): Piece[] {
  return joinCrossings(joinEnds(pieces))
}
