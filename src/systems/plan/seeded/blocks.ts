import { STREET_DEFAULTS } from '../defaults.js'
import type { Spot } from '../plan.js'
import { STEP, type Lattice } from './lattice.js'

export type WayKind = 'high' | 'street' | 'lane' | 'alley'

/** One step of a block's edge, from `at` to the next side's. The block is on its right. */
export interface Side {
  at: Spot
  kind: WayKind
  /** Whether the block turns a corner at `at`. */
  corner: boolean
  /** Whether it is an edge of the square. */
  onSquare: boolean
}

export interface Block {
  /** The same in a town of any size. */
  id: string
  use: 'houses' | 'square' | 'park'
  /** Whether it is the block east of the square, which has the venue. */
  hasVenue: boolean
  /** Clockwise from the north-west corner. */
  sides: Side[]
}

/** A stretch of the lattice between two streets. */
type Band = readonly [from: number, to: number]

const ROW_STEPS = [2, 3, 3, 4, 4, 5]
const COLUMN_STEPS = [2, 2, 3, 3, 4]
/** Steps by which bending may carry a block in from beyond the town's edge. */
const BEND_STEPS = 3
const SQUARE: Band = [-1, 1]
const SQUARE_DEPTH = 2
const PARK: { across: Band; down: Band } = { across: [-3, 1], down: [2, 5] }
/** Steps to each side of the square that the high street runs for. */
const HIGH_STREET_REACH = 12
/** Steps from the middle beyond which a large block may be a park, and the share that are. */
const OUTER_PARKS = { beyond: 9, share: 0.09 }
/** The power in the town's outline: 2 is a circle, and more is squarer. */
const ROUNDNESS = 5
/** Steps from which a row's blocks are divided in two. */
const TALL_ROW = 4
/** Shares of the ways between one block and the next in its row. */
const CAR_FREE = { alleys: 0.18, lanes: 0.17 }
export const ALLEY_WIDTH = 3.2
const PURPOSE = { row: 10, column: 11, split: 12, splitAt: 13, splitKind: 14, way: 15, park: 16 }

/** Metres from the middle of a way to the walls along it. */
export function setbackOf(kind: WayKind): number {
  if (kind === 'alley') return ALLEY_WIDTH / 2
  return STREET_DEFAULTS[kind].width / 2 + STREET_DEFAULTS[kind].pavement
}

/** The blocks of an endless town that lie within `size`. Rows run through; the streets between them are staggered. */
export function blocksOf(lattice: Lattice, size: number): Block[] {
  const reach = size / 2
  const pick = (steps: number[], purpose: number, i: number, j: number): number =>
    steps[Math.floor(lattice.chance(purpose, i, j) * steps.length)]
  const blocks: Block[] = []
  const middleRows: Band[] = [[-3, 0], [0, SQUARE_DEPTH], PARK.down]
  for (const row of bands(middleRows, reach / STEP, (j) => pick(ROW_STEPS, PURPOSE.row, 0, j))) {
    const columns = bands(middleColumns(lattice, row[0]), reach / STEP, (i) =>
      pick(COLUMN_STEPS, PURPOSE.column, i, row[0]),
    )
    for (const column of columns) {
      const fixed = row[0] >= -3 && row[0] <= PARK.down[0] && column[0] <= 1 && column[1] >= -1
      blocks.push(...divide(lattice, column, row).filter((block) => fixed || isWithin(block, reach)))
    }
  }
  return blocks
}

function middleColumns(lattice: Lattice, top: number): Band[] {
  if (top === 0) return [SQUARE]
  if (top === PARK.down[0]) return [PARK.across]
  const start = -Math.floor(lattice.chance(PURPOSE.column, 0, top) * 3)
  return [[start, start + 3]]
}

/** Grows outwards from the middle, so that a longer reach changes nothing nearer. */
function bands(middle: readonly Band[], reach: number, stepsAt: (edge: number) => number): Band[] {
  const all = [...middle]
  for (let edge = all[0][0]; edge > -reach - BEND_STEPS; edge = all[0][0]) all.unshift([edge - stepsAt(edge), edge])
  for (let edge = all.at(-1)![1]; edge < reach + BEND_STEPS; edge = all.at(-1)![1])
    all.push([edge, edge + stepsAt(edge)])
  return all
}

/** Whether a block lies in a square with rounded corners, or overhangs it by less than a third of itself. */
function isWithin({ sides }: Block, reach: number): boolean {
  const [from, , to] = sides.filter(({ corner }) => corner).map(({ at }) => at)
  const far = (axis: 0 | 1): number => Math.abs(from[axis] + to[axis]) / 2 + (to[axis] - from[axis]) / 6
  return far(0) ** ROUNDNESS + far(1) ** ROUNDNESS <= reach ** ROUNDNESS
}

function divide(lattice: Lattice, column: Band, row: Band): Block[] {
  const [west, east] = column
  const [north, south] = row
  const roll = (purpose: number): number => lattice.chance(purpose, west, north)
  const block = (use: Block['use'], down: Band, top: WayKind | null, bottom: WayKind | null): Block => {
    const sides: Side[] = []
    const add = (i: number, j: number, corner: boolean, kind: WayKind, onSquare: boolean): void =>
      void sides.push({ at: lattice.at(i, j), kind, corner, onSquare })
    const along = (i: number, j: number): boolean => (j === 0 || j === SQUARE_DEPTH) && i >= SQUARE[0] && i < SQUARE[1]
    const beside = (i: number): boolean => north === 0 && SQUARE.includes(i)
    const across = (i: number): WayKind => (beside(i) ? 'lane' : crossStreet(lattice, i, row))
    for (let i = west; i < east; i++) add(i, down[0], i === west, top ?? rowStreet(i, north), along(i, down[0]))
    for (let j = down[0]; j < down[1]; j++) add(east, j, j === down[0], across(east), beside(east))
    for (let i = east; i > west; i--)
      add(i, down[1], i === east, bottom ?? rowStreet(i - 1, south), along(i - 1, down[1]))
    for (let j = down[1]; j > down[0]; j--) add(west, j, j === down[1], across(west), beside(west))
    return { id: `${west},${down[0]}`, use, hasVenue: north === 0 && west === SQUARE[1], sides }
  }
  if (north === 0 && west === SQUARE[0]) return [block('square', row, null, null)]
  const roomy = east - west >= 3 && south - north >= 3
  const outer = roomy && north * south !== 0 && Math.hypot(west, north) > OUTER_PARKS.beyond
  if ((north === PARK.down[0] && west === PARK.across[0]) || (outer && roll(PURPOSE.park) < OUTER_PARKS.share))
    return [block('park', row, null, null)]
  if (south - north < TALL_ROW || (east - west === 2 && roll(PURPOSE.split) < 0.5))
    return [block('houses', row, null, null)]
  const cut = north + 2 + Math.floor(roll(PURPOSE.splitAt) * (south - north - 3))
  const kind = (['street', 'street', 'lane', 'alley'] as const)[Math.floor(roll(PURPOSE.splitKind) * 4)]
  return [block('houses', [north, cut], null, kind), block('houses', [cut, south], kind, null)]
}

function rowStreet(i: number, j: number): WayKind {
  return j === 0 && i >= -HIGH_STREET_REACH && i < HIGH_STREET_REACH ? 'high' : 'street'
}

function crossStreet(lattice: Lattice, i: number, [north, south]: Band): WayKind {
  // A street that divides a tall row may end on this one, so cars must be able to use it.
  if (south - north >= TALL_ROW || (north === PARK.down[0] && PARK.across.includes(i))) return 'street'
  const roll = lattice.chance(PURPOSE.way, i, north)
  return roll < CAR_FREE.alleys ? 'alley' : roll < CAR_FREE.alleys + CAR_FREE.lanes ? 'lane' : 'street'
}
