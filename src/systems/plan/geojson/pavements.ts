import type { Spot } from '../plan.js'
import { indexPieces, type Piece } from './pieces.js'
import { between, direction, distance, dot, minus, nearestOn, rightOf } from './shapes.js'
import { isCarriageway, type Side } from './wayKinds.js'

/** Metres beyond the kerb within which another way takes the place of a pavement. */
const REACH = { sidewalk: 12, path: 4, road: 4 }
/** The cosine of the widest angle between ways that run together. */
const PARALLEL = 0.8
/** Metres between the points at which a road looks to its side. */
const STEP = 3

function samplesOf({ a, b }: Piece): Spot[] {
  const count = Math.ceil(distance(a, b) / STEP)
  return Array.from({ length: count }, (_, index) => between(a, b, (index + 0.5) / count))
}

/** Whether most of one side of a road has a mapped pavement, or another carriageway, along it. */
function isTaken(road: Piece, side: 0 | 1, others: readonly Piece[]): boolean {
  const along = direction(road.a, road.b)
  const outward = side ? rightOf(along) : rightOf(direction(road.b, road.a))
  const beside = others.filter((other) => Math.abs(dot(along, direction(other.a, other.b))) > PARALLEL)
  const reachOf = (other: Piece) => {
    if (other.kind === 'path' || other.kind === 'crossing')
      return other.sidewalk || road.sides[side] === 'separate' ? REACH.sidewalk : REACH.path
    return other.kind === 'lane' || road.sides[side] === 'yes' ? -Infinity : other.width / 2 + REACH.road
  }
  const samples = samplesOf(road)
  const taken = samples.filter((sample) =>
    beside.some((other) => {
      const offset = minus(nearestOn(other, sample), sample)
      const out = dot(offset, outward)
      return out > 1 && out < road.width / 2 + reachOf(other) && Math.abs(dot(offset, along)) < STEP
    }),
  )
  return taken.length >= samples.length / 2
}

/** Gives each carriageway a pavement of its own on the sides where the map has none for it. */
export function settlePavements(pieces: readonly Piece[]): Piece[] {
  const index = indexPieces(pieces)
  return pieces.map((piece) => {
    if (!isCarriageway(piece.kind)) return piece
    const others = index.find([piece.a, piece.b], piece.width / 2 + REACH.sidewalk)
    const settle = (side: 0 | 1): Side => (piece.sides[side] === 'no' || isTaken(piece, side, others) ? 'no' : 'yes')
    return { ...piece, sides: [settle(0), settle(1)] }
  })
}
