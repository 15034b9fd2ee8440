import type { Region } from '../../base/region.js'
import { isCarriageway } from '../defaults.js'
import { GridIndex } from '../gridIndex.js'
import type { Spot, Street } from '../plan.js'
import { between, boundsOf, direction, distance, dot, rounded, toCentimetres } from '../polygon.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { clipSegment, keyOf, type Segment } from './shapes.js'
import { isWalkable, type WayKind } from './wayKinds.js'

/** A straight piece of a way. Pieces are joined where their ends are equal. */
export interface Piece extends Segment, WayKind {
  feature: MapFeature
}

/** Metres. Pavements and widths are settled piece by piece. */
const LONGEST = 40

/** Metres between the points at which a way looks to its sides. */
const STEP = 3
/** The cosine of the widest angle between ways that run together. */
const PARALLEL = 0.8
/** Metres. Nobody would walk on less, if it leads nowhere. */
const SHORTEST_ISLAND = 12

export function lengthOfAll(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { a, b }) => sum + distance(a, b), 0)
}

export function samplesOf({ a, b }: Piece): Spot[] {
  const count = Math.ceil(distance(a, b) / STEP)
  return Array.from({ length: count }, (_, index) => between(a, b, (index + 0.5) / count))
}

export function runTogether(one: Piece, other: Piece): boolean {
  return Math.abs(dot(direction(one.a, one.b), direction(other.a, other.b))) > PARALLEL
}

/** A piece, cut at some points along it. */
export function cutAt(piece: Piece, cuts: readonly Spot[]): Piece[] {
  const stops = [piece.a, ...cuts.toSorted((a, b) => distance(piece.a, a) - distance(piece.a, b)), piece.b]
  return stops.slice(1).flatMap((b, index) => (distance(stops[index], b) ? [{ ...piece, a: stops[index], b }] : []))
}

/** The parts of the ways that are inside a region. */
export function piecesOf(ways: Map<MapFeature, WayKind>, region: Region, ledger: Ledger): Piece[] {
  const pieces: Piece[] = []
  for (const [feature, way] of ways) {
    const lines = [...feature.lines, ...feature.polygons.flat()]
    const given = lines.flatMap((line) => line.slice(1).map((b, index) => ({ a: line[index], b })))
    const segments = given.filter(({ a, b }) => distance(a, b) > 0)
    const inside = segments.flatMap((segment) => clipSegment(segment, region) ?? [])
    if (!inside.length) ledger.skipped.add(segments.length ? 'beyond the streets' : 'no length', feature)
    else ledger.used.add(feature)
    for (const { a, b } of inside) {
      const count = Math.ceil(distance(a, b) / LONGEST)
      const cuts = Array.from({ length: count - 1 }, (_, index) => rounded(between(a, b, (index + 1) / count)))
      pieces.push(...cutAt({ ...way, feature, a, b }, cuts))
    }
  }
  return distinct(pieces)
}

/** One piece between any two points: a carriageway before a path that is drawn along it. */
export function distinct(pieces: readonly Piece[]): Piece[] {
  const kept = new Map<string, Piece>()
  for (const piece of pieces) {
    const key = [keyOf(piece.a), keyOf(piece.b)].sort().join()
    const other = kept.get(key)
    if (!other || (isCarriageway(piece.kind) && !isCarriageway(other.kind))) kept.set(key, piece)
  }
  return [...kept.values()]
}

export function indexPieces(pieces: readonly Piece[]): GridIndex<Piece> {
  const index = new GridIndex<Piece>()
  for (const piece of pieces) index.add(piece, boundsOf([piece.a, piece.b], piece.width / 2))
  return index
}

/** The pieces that end at each point, by its key. */
export function junctionsOf(pieces: readonly Piece[]): Map<string, Piece[]> {
  const junctions = new Map<string, Piece[]>()
  for (const piece of pieces)
    for (const key of [keyOf(piece.a), keyOf(piece.b)]) junctions.set(key, [...(junctions.get(key) ?? []), piece])
  return junctions
}

/** The groups of pieces that are joined to each other, leaving out motorways and rails. */
export function islandsOf(pieces: readonly Piece[]): Piece[][] {
  const left = new Set(pieces.filter((piece) => isCarriageway(piece.kind) || isWalkable(piece)))
  const junctions = junctionsOf([...left])
  const islands: Piece[][] = []
  for (const first of left) {
    const island = [first]
    left.delete(first)
    for (const { a, b } of island)
      for (const end of [a, b]) island.push(...junctions.get(keyOf(end))!.filter((next) => left.delete(next)))
    islands.push(island)
  }
  return islands
}

/** Leaves out the scraps of path that lead nowhere, such as those between two private yards. */
export function dropIslets(pieces: Piece[], ledger: Ledger): Piece[] {
  const islands = islandsOf(pieces)
  const small = islands.filter((island) => lengthOfAll(island) < SHORTEST_ISLAND)
  const dropped = new Set(small.length < islands.length ? small.flat() : [])
  for (const { feature } of dropped) ledger.skipped.add('a few metres of way that join no other', feature)
  return pieces.filter((piece) => !dropped.has(piece))
}

export function graphOf(pieces: readonly Piece[]): { nodes: Spot[]; streets: Street[] } {
  const nodes: Spot[] = []
  const indices = new Map<string, number>()
  const nodeAt = (spot: Spot) => {
    if (!indices.has(keyOf(spot))) indices.set(keyOf(spot), nodes.push(spot) - 1)
    return indices.get(keyOf(spot))!
  }
  const streets = pieces.map(({ a, b, kind, width, sides, pavement, name }): Street => {
    const street: Street = { from: nodeAt(a), to: nodeAt(b), kind, width: toCentimetres(width) }
    const side = (index: 0 | 1) => (sides[index] === 'no' ? 0 : toCentimetres(pavement[index]))
    if (isCarriageway(kind)) street.pavement = [side(0), side(1)]
    if (name) street.name = name
    return street
  })
  return { nodes, streets }
}
