import { isCarriageway, isFootway } from '../defaults.js'
import type { GridIndex } from '../gridIndex.js'
import type { Spot } from '../plan.js'
import { boundsOf, direction, distance, dot, moved, nearestOn, rounded } from '../polygon.js'
import { cheapest } from './cheapest.js'
import { indexPieces, runTogether, samplesOf, type Piece } from './pieces.js'
import { crossingOf, keyOf, minus, rightOf } from './shapes.js'
import type { Side } from './wayKinds.js'

/** Metres beyond the kerb within which another way takes the place of a pavement. */
const REACH = { sidewalk: 12, path: 4, road: 4 }
/** Metres along a road by which the way beside it may fall short. */
const SHORTFALL = 3
/** Metres. A shorter stretch of pavement is only a gap in what was mapped, as at a junction. */
const SHORTEST = 20
/** Metres of path between a pavement and the next. The layout closes a smaller gap. */
const LINK = { shortest: 2, longest: 25 }

/** One side of a carriageway, running with the road on its left. */
interface Kerb {
  piece: Piece
  side: 0 | 1
  from: Spot
  to: Spot
  /** Whether it has a pavement of its own. */
  paved: boolean
  /** Whether another way does for its pavement. */
  taken: boolean
}

/** Whether most of a kerb has a mapped pavement, or another carriageway, along it. */
function isTaken(road: Piece, said: Side, along: Spot, others: readonly Piece[]): boolean {
  const reachOf = (other: Piece) => {
    if (other.kind === 'path' || other.kind === 'crossing')
      return other.sidewalk || said === 'separate' ? REACH.sidewalk : REACH.path
    return other.kind === 'lane' || said === 'yes' ? -Infinity : other.width / 2 + REACH.road
  }
  const samples = samplesOf(road)
  const taken = samples.filter((sample) =>
    others.some((other) => {
      const offset = minus(nearestOn(sample, other.a, other.b), sample)
      const out = dot(offset, rightOf(along))
      return out > 1 && out < road.width / 2 + reachOf(other) && Math.abs(dot(offset, along)) < SHORTFALL
    }),
  )
  return taken.length >= samples.length / 2
}

function kerbsOf(piece: Piece, index: GridIndex<Piece>): Kerb[] {
  const near = index.within(boundsOf([piece.a, piece.b], piece.width / 2 + REACH.sidewalk))
  const others = near.filter((other) => other !== piece && runTogether(piece, other))
  return ([0, 1] as const).map((side) => {
    const [from, to] = side ? [piece.a, piece.b] : [piece.b, piece.a]
    const said = piece.sides[side]
    const taken = said !== 'no' && isTaken(piece, said, direction(from, to), others)
    return { piece, side, from, to, taken, paved: said !== 'no' && !taken }
  })
}

/** For each kerb, the one that it runs on into: the sharpest turn to the right. */
function successorsOf(kerbs: readonly Kerb[]): Map<Kerb, Kerb> {
  const starts = new Map<string, Kerb[]>()
  for (const kerb of kerbs) starts.set(keyOf(kerb.from), [...(starts.get(keyOf(kerb.from)) ?? []), kerb])
  const turn = (kerb: Kerb, next: Kerb) => {
    const [along, onward] = [direction(kerb.from, kerb.to), direction(next.from, next.to)]
    return next.piece === kerb.piece ? Math.PI : -Math.atan2(dot(onward, rightOf(along)), dot(onward, along))
  }
  return new Map(kerbs.map((kerb) => [kerb, cheapest(starts.get(keyOf(kerb.to))!, (next) => turn(kerb, next))!]))
}

function dropScraps(kerbs: readonly Kerb[], successors: Map<Kerb, Kerb>): void {
  for (const before of kerbs.filter(({ taken }) => taken)) {
    const run: Kerb[] = []
    let length = 0
    for (let kerb = successors.get(before)!; kerb.paved && length < SHORTEST; kerb = successors.get(kerb)!) {
      run.push(kerb)
      length += distance(kerb.from, kerb.to)
    }
    if (length < SHORTEST && run.every(({ piece, side }) => piece.sides[side] === 'separate'))
      for (const kerb of run) kerb.paved = false
  }
}

/** A path from an end of a road's own pavement to the mapped one that carries it on. */
function linkFrom({ piece, side, from, to }: Kerb, end: Spot, index: GridIndex<Piece>): Piece[] {
  const width = piece.pavement[side]
  const a = rounded(moved(end, rightOf(direction(from, to)), (piece.width + width) / 2))
  const near = index.within(boundsOf([a], LINK.longest))
  const spots = near.filter(({ kind }) => kind === 'path').map((path) => rounded(nearestOn(a, path.a, path.b)))
  const overRoad = (b: Spot) => near.some((road) => !isFootway(road.kind) && crossingOf({ a, b }, road))
  const b = cheapest(spots, (spot) => (overRoad(spot) ? Infinity : distance(a, spot)))
  if (!b || distance(a, b) < LINK.shortest || distance(a, b) > LINK.longest) return []
  return [{ ...piece, kind: 'path', sides: ['no', 'no'], sidewalk: true, width, a, b }]
}

/** Gives each carriageway a pavement of its own on the sides where the map has none for it. */
export function settlePavements(pieces: readonly Piece[]): Piece[] {
  const index = indexPieces(pieces)
  const kerbs = new Map(pieces.filter(({ kind }) => isCarriageway(kind)).map((piece) => [piece, kerbsOf(piece, index)]))
  const all = [...kerbs.values()].flat()
  const successors = successorsOf(all)
  dropScraps(all, successors)
  const links = [...successors].flatMap(([kerb, next]) => {
    if (kerb.piece === next.piece) return []
    if (kerb.paved && next.taken) return linkFrom(kerb, kerb.to, index)
    return kerb.taken && next.paved ? linkFrom(next, next.from, index) : []
  })
  const settled = pieces.map((piece): Piece => {
    const [left, right] = kerbs.get(piece) ?? []
    return left ? { ...piece, sides: [left.paved ? 'yes' : 'no', right.paved ? 'yes' : 'no'] } : piece
  })
  return [...settled, ...links]
}
