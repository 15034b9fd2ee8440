import { clamp } from '../../base/math.js'
import { isCarriageway } from '../defaults.js'
import type { Spot } from '../plan.js'
import { boundsOf, distanceToSegment, distanceToSides } from '../polygon.js'
import type { Footprints } from './buildings.js'
import { indexPieces, runTogether, samplesOf, type Piece } from './pieces.js'
import type { MapFeature } from './readMap.js'
import { isBarrier, isWalkable } from './wayKinds.js'

/** Metres: the least that a carriageway, a pavement beside it and any other way are narrowed to. */
const LEAST = { road: 3.4, pavement: 1.6, way: 1.4 }
/** Metres across which a mapped pavement may spread towards its kerb. */
const WIDEST_PAVEMENT = 5
/** Metres within which a way looks for what hems it in. */
const REACH = 12
/** The share of a way that may be too tight for its width, as where it passes one corner. */
const TIGHT = 0.25

/** The room that most of a way has to each side of its middle. */
function roomOf(way: readonly Piece[], measure: (spot: Spot, piece: Piece) => number): number {
  const rooms = way.flatMap((piece) => samplesOf(piece).map((spot) => Math.min(measure(spot, piece), REACH)))
  return rooms.sort((a, b) => a - b)[Math.floor(rooms.length * TIGHT)]
}

/** Fits the widths that the map does not give between what it does: buildings, and mapped pavements and their roads. */
export function fitWidths(pieces: readonly Piece[], footprints: Footprints): Piece[] {
  const index = indexPieces(pieces)
  const toWall = (spot: Spot) =>
    Math.min(...footprints.near([spot], REACH).map(({ building }) => distanceToSides(spot, building)))
  const toEdgeOf = (wanted: (other: Piece) => boolean) => (spot: Spot, piece: Piece) =>
    Math.min(
      ...index
        .within(boundsOf([spot], REACH))
        .filter((other) => wanted(other) && runTogether(piece, other))
        .map(({ a, b, width }) => distanceToSegment(spot, a, b) - width / 2),
    )
  const toPavement = toEdgeOf(({ kind, sidewalk }) => kind === 'path' && sidewalk)
  const toKerb = toEdgeOf(({ kind }) => isCarriageway(kind))

  const fit = (way: readonly Piece[]): Partial<Piece> => {
    const [{ kind, width, measured, sidewalk }] = way
    if (measured || isBarrier(way[0]) || kind === 'crossing') return {}
    const room = roomOf(way, toWall)
    if (!isCarriageway(kind)) {
      const kerb = sidewalk ? roomOf(way, toKerb) : REACH
      const wanted = kerb < WIDEST_PAVEMENT ? clamp(2 * kerb, width, WIDEST_PAVEMENT) : width
      return { width: clamp(2 * room, LEAST.way, wanted) }
    }
    const fits = 2 * (room - LEAST.pavement)
    // With no room for pavements, people walk down the middle.
    if (fits < LEAST.road && isWalkable(way[0]))
      return { kind: 'lane', sides: ['no', 'no'], width: clamp(2 * room, LEAST.way, width) }
    return { width: clamp(Math.min(fits, 2 * roomOf(way, toPavement)), LEAST.road, width) }
  }

  const ways = new Map<MapFeature, Piece[]>()
  for (const piece of pieces) (ways.get(piece.feature) ?? ways.set(piece.feature, []).get(piece.feature)!).push(piece)
  return [...ways.values()].flatMap((way) => {
    const change = fit(way)
    return way.map((piece) => ({ ...piece, ...change }))
  })
}
