import { TAU } from '../../base/math.js'
import type { Area, Bench, Spot } from '../plan.js'
import { between, direction, distance, headingOf, leftOf, moved, rounded } from '../polygon.js'
import { setbackOf, type Block } from './blocks.js'
import { inset } from './plots.js'

export interface OpenSpace {
  area: Area
  benches: Bench[]
  paths: (readonly [Spot, Spot])[]
}

export const PARK_PATH_WIDTH = 3
/** Metres from the edge of a path to the middle of a bench. */
const BENCH_GAP = 0.7
/** Metres from the ways round the square to its benches, and where they are along each step of its sides. */
const SQUARE_BENCHES = { gap: 2.2, shares: [0.3, 0.7] }
/** Metres from which a path into the park has a bench. */
const LONG_PATH = 22
/** The park's round walk: its corners, and how far out it lies towards the park's edge. */
const ROUND = { corners: 12, share: 0.42 }

/** Paving from the high street's pavement to the walls on either side, with benches that face the middle. */
export function squareOf({ sides }: Block): OpenSpace {
  const outline = inset(sides, ({ kind }) => (kind === 'lane' ? -1 : 1) * setbackOf(kind))
  const seats = inset(sides, ({ kind }) => setbackOf(kind) + SQUARE_BENCHES.gap)
  const benches = seats.flatMap((from, i) => {
    const to = seats[(i + 1) % seats.length]
    const facing = leftOf(direction(to, from))
    return SQUARE_BENCHES.shares.map((share) => bench(between(from, to, share), facing))
  })
  return { area: { kind: 'square', outline: outline.map(rounded) }, benches, paths: [] }
}

/** A lawn with a round walk, and paths to it from the middle of each side and from the corners. */
export function parkOf({ sides }: Block): OpenSpace {
  const outline = inset(sides, ({ kind }) => setbackOf(kind))
  const corners = outline.filter((_, i) => sides[i].corner)
  const [northWest, northEast, southEast, southWest] = corners
  const inside = (u: number, v: number): Spot =>
    between(between(northWest, northEast, 0.5 + u / 2), between(southWest, southEast, 0.5 + u / 2), 0.5 + v / 2)
  const round = Array.from({ length: ROUND.corners }, (_, i) => {
    const angle = (TAU * i) / ROUND.corners
    return rounded(inside(Math.cos(angle) * ROUND.share, Math.sin(angle) * ROUND.share))
  })
  const paths: [Spot, Spot][] = round.map((from, i) => [from, round[(i + 1) % round.length]])
  const offset = PARK_PATH_WIDTH / 2 + BENCH_GAP
  const beside = ([from, to]: [Spot, Spot], share: number): Bench =>
    bench(moved(between(from, to, share), leftOf(direction(from, to)), offset), leftOf(direction(to, from)))
  const benches = paths.filter((_, i) => i % 3 !== 1).map((path) => beside(path, 0.5))
  // A gate is in the middle of the pavement, so that its path meets those who walk there.
  const gates = inset(sides, ({ kind }) => setbackOf(kind) - 1)
  const first = sides.flatMap((side, i) => (side.corner ? [i] : []))
  const halfway = [0, 2].map((k) => Math.floor((first[k] + first[k + 1]) / 2))
  for (const gate of [...first, ...halfway].map((i) => rounded(gates[i]))) {
    const nearest = round.reduce((best, other) => (distance(other, gate) < distance(best, gate) ? other : best))
    paths.push([gate, nearest])
    if (distance(gate, nearest) > LONG_PATH) benches.push(beside([gate, nearest], 0.5))
  }
  return { area: { kind: 'park', outline: outline.map(rounded) }, benches, paths }
}

function bench(at: Spot, facing: Spot): Bench {
  return { at: rounded(at), facing: Math.round(headingOf(facing) * 1e4) / 1e4 + 0 }
}
