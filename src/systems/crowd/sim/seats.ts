import { clamp } from '../../base/math.js'
import { BENCH, type LaidBench } from '../../plan/layout.js'
import type { Barriers } from './barriers.js'
import { boxOf, Cells } from './cells.js'
import type { Network } from './network.js'
import type { People } from './people.js'
import { lengthOf } from './units.js'

/** Metres from which a free seat is noticed, and before it where the last half step begins. */
const SEAT_REACH = 10
export const SEAT_FRONT = 0.8
const CELL = 16
/**
 * Metres. The seated pose scales with a figure and a bench does not, so the tall would hover and the short sink in.
 * People are drawn within these heights while seated, and the change hides in their crouch.
 */
export const SEATED_HEIGHT = { least: 1.66, most: 1.76 } as const

export const seatedHeight = (height: number): number => clamp(height, SEATED_HEIGHT.least, SEATED_HEIGHT.most)

/** Two seats to a bench: `2 × bench` and the one after. */
export class Seats {
  readonly x: Float64Array
  readonly z: Float64Array
  readonly facing: Float64Array
  /** The piece that each is reached from, or −1. */
  readonly piece: Int32Array
  /** Whether someone is on it or on the way to it. */
  readonly taken: Uint8Array
  readonly #cells: Cells

  constructor(benches: readonly LaidBench[], network: Network, barriers: Barriers) {
    const seats = benches.flatMap(({ at: [x, z], facing, walk }) =>
      [-BENCH.seatOffset, BENCH.seatOffset].map((side) => ({
        x: x + Math.cos(facing) * side,
        z: z - Math.sin(facing) * side,
        facing,
        piece: network.pieceOf(walk, x, z),
      })),
    )
    this.x = Float64Array.from(seats, ({ x }) => x)
    this.z = Float64Array.from(seats, ({ z }) => z)
    this.facing = Float64Array.from(seats, ({ facing }) => facing)
    this.piece = Int32Array.from(seats, ({ x, z, facing, piece }) => {
      const [frontX, frontZ] = [x - Math.sin(facing) * SEAT_FRONT, z - Math.cos(facing) * SEAT_FRONT]
      if (piece < 0 || barriers.clearance(frontX, frontZ) < SEAT_FRONT / 3) return -1
      network.within(piece, frontX, frontZ)
      return barriers.between(frontX, frontZ, network.x, network.z) || barriers.between(frontX, frontZ, x, z)
        ? -1
        : piece
    })
    this.taken = new Uint8Array(seats.length)
    this.#cells = new Cells(
      CELL,
      seats.flatMap(({ x, z }) => boxOf(x, z, x, z, SEAT_REACH)),
    )
  }

  /** The nearest free seat in reach, or −1. A pair needs a whole bench. */
  freeBy({ x, z, partner }: People, i: number): number {
    const cells = this.#cells
    const cell = cells.cell(cells.line(x[i]), cells.line(z[i]))
    let best = -1
    let least = SEAT_REACH
    for (let k = cells.starts[cell]; k < cells.starts[cell + 1]; k++) {
      const seat = cells.items[k]
      const distance = lengthOf(this.x[seat] - x[i], this.z[seat] - z[i])
      if (distance >= least || !this.#isFree(seat) || (partner[i] >= 0 && !this.#isFree(seat ^ 1))) continue
      best = seat
      least = distance
    }
    return best
  }

  #isFree(seat: number): boolean {
    return this.piece[seat] >= 0 && !this.taken[seat]
  }
}
