import { clamp, lerp } from '../../base/math.js'
import { BENCH, POST_RADIUS, type Layout } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { boxOf, Cells } from './cells.js'
import { lengthOf } from './units.js'

/** Metres from which a barrier is noticed. */
export const NOTICE = 1.4
/** Metres further that it is filed, so that someone whose cell is empty need not look again at once. */
const SLACK = 0.8
/** Metres along a cell of the index, and along the pieces that walls are filed in. */
const CELL = 4
const PIECE = 8
/** Metres that a bench's rounded ends are drawn in, so that they still cover its corners. */
const BENCH_END = 0.15

/** Numbers to a barrier: its start, the vector to its end, one over that vector's square, and its radius. */
export const BARRIER = 6

export type Capsule = readonly [from: Spot, to: Spot, radius: number]

export const wallsOf = (ring: readonly Spot[]): Capsule[] =>
  ring.map((corner, i) => [corner, ring[(i + 1) % ring.length], 0])

export function capsulesOf({ buildings, benches, lamps, trees }: Layout): Capsule[] {
  const half = BENCH.length / 2 - BENCH_END
  return [
    ...buildings.flatMap(({ outline, holes = [] }) => [outline, ...holes].flatMap(wallsOf)),
    ...lamps.map((at): Capsule => [at, at, POST_RADIUS.lamp]),
    ...trees.map((at): Capsule => [at, at, POST_RADIUS.tree]),
    ...benches.map(({ at: [x, z], facing }): Capsule => {
      const [alongX, alongZ] = [Math.cos(facing) * half, -Math.sin(facing) * half]
      return [[x - alongX, z - alongZ], [x + alongX, z + alongZ], BENCH.depth / 2]
    }),
  ]
}

/** The walls, posts and benches of a site, each a line with a radius. A wall's is 0. */
export class Barriers {
  readonly data: Float64Array
  readonly cells: Cells

  constructor(capsules: readonly Capsule[]) {
    const data: number[] = []
    const boxes: number[] = []
    for (const [[ax, az], [bx, bz], radius] of capsules) {
      const pieces = Math.ceil(lengthOf(bx - ax, bz - az) / PIECE) || 1
      const [alongX, alongZ] = [(bx - ax) / pieces, (bz - az) / pieces]
      for (let piece = 0; piece < pieces; piece++) {
        const [x, z] = [ax + alongX * piece, az + alongZ * piece]
        data.push(x, z, alongX, alongZ, 1 / (alongX ** 2 + alongZ ** 2 || 1), radius)
        boxes.push(...boxOf(x, z, x + alongX, z + alongZ, radius + NOTICE + SLACK))
      }
    }
    this.data = Float64Array.from(data)
    this.cells = new Cells(CELL, boxes)
  }

  /** Metres from a point to the nearest barrier, up to `NOTICE`. */
  clearance(x: number, z: number): number {
    const { data, cells } = this
    const cell = cells.cell(cells.line(x), cells.line(z))
    let least = NOTICE
    for (let k = cells.starts[cell]; k < cells.starts[cell + 1]; k++) {
      const at = cells.items[k] * BARRIER
      const fromX = x - data[at]
      const fromZ = z - data[at + 1]
      const share = clamp((fromX * data[at + 2] + fromZ * data[at + 3]) * data[at + 4], 0, 1)
      least = Math.min(least, lengthOf(fromX - data[at + 2] * share, fromZ - data[at + 3] * share) - data[at + 5])
    }
    return least
  }

  /** Whether a wall stands between two points. */
  between(ax: number, az: number, bx: number, bz: number): boolean {
    const { data, cells } = this
    const lineX = bx - ax
    const lineZ = bz - az
    // A wall that is crossed comes within NOTICE of a sample, and so is filed in that sample's cell.
    const samples = Math.ceil(lengthOf(lineX, lineZ) / (2 * NOTICE))
    for (let sample = 0; sample < samples; sample++) {
      const share = (sample + 0.5) / samples
      const cell = cells.cell(cells.line(lerp(ax, bx, share)), cells.line(lerp(az, bz, share)))
      for (let k = cells.starts[cell]; k < cells.starts[cell + 1]; k++) {
        const at = cells.items[k] * BARRIER
        if (data[at + 5] > 0) continue
        const toX = data[at] - ax
        const toZ = data[at + 1] - az
        const cross = lineX * data[at + 3] - lineZ * data[at + 2]
        const onLine = (toX * data[at + 3] - toZ * data[at + 2]) / cross
        const onWall = (toX * lineZ - toZ * lineX) / cross
        if (onLine >= 0 && onLine <= 1 && Math.abs(onWall - 0.5) <= 0.500001) return true
      }
    }
    return false
  }
}
