import { clamp, lerp } from '../../base/math.js'
import type { Layout } from '../../plan/layout.js'
import type { Barriers } from './barriers.js'
import { boxOf, Cells } from './cells.js'
import { lengthOf } from './units.js'

export type Walks = Pick<Layout, 'corners' | 'walks'>

/** Metres. Longer walks are cut up, so that each piece belongs to one chunk. */
const LONGEST_PIECE = 16
const CELL = 16
/** Metres from the edge of a walk to the middle of someone who keeps to it. */
export const MARGIN = 0.35

/**
 * The walks as a graph of corners and pieces. A leg is a piece with a direction: `2 × piece` goes forward, and
 * `leg ^ 1` is the way back.
 */
export class Network {
  readonly cornerX: Float64Array
  readonly cornerZ: Float64Array
  /** The corner that each leg leaves, and its unit direction. */
  readonly start: Int32Array
  readonly dirX: Float64Array
  readonly dirZ: Float64Array
  readonly length: Float64Array
  /** Metres to each side of a piece's middle that people may use. */
  readonly room: Float32Array
  readonly bustle: Float32Array
  readonly crossing: Uint8Array
  /** The legs that leave corner `c` are in `exits`, from `firstExit[c]`. */
  readonly firstExit: Int32Array
  readonly exits: Int32Array
  /** The point that `project` or `within` last found. */
  x = 0.5
  z = 0.5
  /** The pieces of walk `w` run from this one. */
  readonly #firstPiece: Int32Array
  readonly #cells: Cells

  constructor({ corners, walks }: Walks) {
    const spots = [...corners]
    const ends: number[] = []
    const owners: number[] = []
    this.#firstPiece = new Int32Array(walks.length + 1)
    walks.forEach(({ from, to }, walk) => {
      const [[ax, az], [bx, bz]] = [corners[from], corners[to]]
      const pieces = Math.ceil(lengthOf(bx - ax, bz - az) / LONGEST_PIECE) || 1
      for (let piece = 1; piece <= pieces; piece++) {
        ends.push(piece === 1 ? from : spots.length - 1, piece === pieces ? to : spots.length)
        if (piece < pieces) spots.push([lerp(ax, bx, piece / pieces), lerp(az, bz, piece / pieces)])
        owners.push(walk)
      }
      this.#firstPiece[walk + 1] = owners.length
    })
    const x = (this.cornerX = Float64Array.from(spots, (spot) => spot[0]))
    const z = (this.cornerZ = Float64Array.from(spots, (spot) => spot[1]))
    const span = (axis: Float64Array, leg: number): number => axis[ends[leg ^ 1]] - axis[ends[leg]]
    this.start = Int32Array.from(ends)
    this.length = Float64Array.from(owners, (_, piece) => lengthOf(span(x, 2 * piece), span(z, 2 * piece)))
    this.dirX = Float64Array.from(ends, (_, leg) => span(x, leg) / this.length[leg >> 1] || 0)
    this.dirZ = Float64Array.from(ends, (_, leg) => span(z, leg) / this.length[leg >> 1] || 0)
    this.room = Float32Array.from(owners, (walk) => Math.max(walks[walk].halfWidth - MARGIN, 0))
    this.bustle = Float32Array.from(owners, (walk) => walks[walk].bustle)
    this.crossing = Uint8Array.from(owners, (walk) => Number(walks[walk].crossing))
    this.exits = Int32Array.from(ends.keys()).toSorted((a, b) => ends[a] - ends[b] || a - b)
    this.firstExit = new Int32Array(spots.length + 1)
    for (const corner of ends) this.firstExit[corner + 1]++
    for (let corner = 0; corner < spots.length; corner++) this.firstExit[corner + 1] += this.firstExit[corner]
    const boxes = owners.flatMap((_, piece) => {
      const [a, b] = [ends[2 * piece], ends[2 * piece + 1]]
      return boxOf(x[a], z[a], x[b], z[b], this.room[piece])
    })
    this.#cells = new Cells(CELL, boxes)
  }

  /** Finds the point of a piece's middle line that is nearest to another, and returns the metres between them. */
  project(piece: number, x: number, z: number): number {
    const leg = 2 * piece
    const startX = this.cornerX[this.start[leg]]
    const startZ = this.cornerZ[this.start[leg]]
    const along = clamp((x - startX) * this.dirX[leg] + (z - startZ) * this.dirZ[leg], 0, this.length[piece])
    this.x = startX + this.dirX[leg] * along
    this.z = startZ + this.dirZ[leg] * along
    return lengthOf(x - this.x, z - this.z)
  }

  /** The same for the whole of the width that people use. Within that, it returns 0. */
  within(piece: number, x: number, z: number): number {
    const distance = this.project(piece, x, z)
    const share = distance > this.room[piece] ? this.room[piece] / distance : 1
    this.x = lerp(this.x, x, share)
    this.z = lerp(this.z, z, share)
    return distance * (1 - share)
  }

  /** The piece of one of the layout's walks that is nearest to a point, or −1 for walk −1. */
  pieceOf(walk: number, x: number, z: number): number {
    if (walk < 0) return -1
    let best = this.#firstPiece[walk]
    for (let piece = best + 1; piece < this.#firstPiece[walk + 1]; piece++)
      if (this.project(piece, x, z) < this.project(best, x, z)) best = piece
    return best
  }

  /** The nearest piece within some metres of a point, with no wall between, or −1. */
  nearest(x: number, z: number, reach: number, barriers: Barriers): number {
    const cells = this.#cells
    let best = -1
    let least = reach
    for (let ring = 0; (ring - 1) * CELL < least; ring++)
      for (let row = -ring; row <= ring; row++)
        for (let column = -ring; column <= ring; column += Math.abs(row) === ring ? 1 : 2 * ring) {
          const cell = cells.cell(cells.line(x) + column, cells.line(z) + row)
          for (let k = cells.starts[cell]; k < cells.starts[cell + 1]; k++) {
            const distance = this.within(cells.items[k], x, z)
            if (distance >= least || barriers.between(x, z, this.x, this.z)) continue
            best = cells.items[k]
            least = distance
            if (distance === 0) return best
          }
        }
    return best
  }
}
