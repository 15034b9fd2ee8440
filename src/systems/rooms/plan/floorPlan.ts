import type { Mark } from '../../base/frame.js'
import type { RoomShape } from '../../world/room.js'
import { distanceTo, FACING, halfX, halfZ, type Bulk, type Piece, type PieceKind } from './roomPlan.js'

export interface Spot {
  x: number
  z: number
}

/** Metres of radius that someone needs to stand or to pass. */
export const BODY = 0.32
/** Metres inside the door at which every way through the room begins. */
const MAT = 0.7
/** Metres between the points at which a line is tested. */
const PROBE = 0.1
const ROUNDING = 1e-6

/** The point just inside the door. */
export const matOf = ({ minZ }: RoomShape): Spot => ({ x: 0, z: minZ + MAT })

/** Whether a straight line stays some metres from some pieces. */
export function isClear(pieces: readonly Piece[], from: Spot, to: Spot, radius = BODY): boolean {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.z - from.z) / PROBE) || 1
  for (let i = 0; i <= steps; i++) {
    const [x, z] = [from.x + ((to.x - from.x) * i) / steps, from.z + ((to.z - from.z) * i) / steps]
    for (const piece of pieces) if (distanceTo(piece, x, z) < radius) return false
  }
  return true
}

/** A floor that is being furnished. It turns down whatever does not fit, so that any shape gives a room that works. */
export class FloorPlan {
  readonly pieces: Piece[] = []
  readonly mat: Spot
  readonly width: number
  readonly depth: number
  readonly middle: number
  readonly #kept: [from: Spot, to: Spot, radius: number][] = []

  constructor(readonly shape: RoomShape) {
    this.mat = matOf(shape)
    this.width = shape.maxX - shape.minX
    this.depth = shape.maxZ - shape.minZ
    this.middle = (shape.minX + shape.maxX) / 2
    this.keepClear({ x: 0, z: shape.minZ }, this.mat, Math.min(shape.door.width / 2, 0.55))
  }

  /** Keeps all further furniture away from a line, or from a point. */
  keepClear(from: Spot, to: Spot = from, radius = BODY): void {
    this.#kept.push([from, to, radius])
  }

  /** A piece with its back to the side wall at high X (1) or at low X (−1), and some metres out from it. */
  against(side: number, kind: PieceKind, bulk: Bulk, z: number, out = 0): Piece {
    const x = (side > 0 ? this.shape.maxX : this.shape.minX) - side * (out + bulk.depth / 2)
    return { kind, ...bulk, x, z, heading: side > 0 ? FACING.lowX : FACING.highX }
  }

  /** Adds all of some pieces, if each is in the room and at least `gap` metres from what is there. */
  put(gap: number, ...pieces: Piece[]): boolean {
    if (!pieces.every((piece) => this.#fits(piece, gap))) return false
    this.pieces.push(...pieces)
    return true
  }

  canStand({ x, z }: Spot): boolean {
    const { minX, maxX, minZ, maxZ } = this.shape
    const inside = Math.min(x - minX, maxX - x, z - minZ, maxZ - z) >= BODY
    return inside && this.pieces.every((piece) => distanceTo(piece, x, z) >= BODY)
  }

  /** Where someone stands to look at a piece, some metres along it from its middle. */
  before(piece: Piece, along = 0): Mark {
    const out = piece.depth / 2 + BODY + 0.18
    const [sin, cos] = [Math.sin(piece.heading), Math.cos(piece.heading)]
    return {
      x: piece.x + along * cos - out * sin,
      z: piece.z - along * sin - out * cos,
      heading: piece.heading + Math.PI,
    }
  }

  #fits(piece: Piece, gap: number): boolean {
    const { minX, maxX, minZ, maxZ } = this.shape
    const [x, z] = [halfX(piece) - ROUNDING, halfZ(piece) - ROUNDING]
    if (piece.x - x < minX || piece.x + x > maxX || piece.z - z < minZ || piece.z + z > maxZ) return false
    const meets = (other: Piece): boolean =>
      Math.abs(other.x - piece.x) < x + halfX(other) + gap && Math.abs(other.z - piece.z) < z + halfZ(other) + gap
    return !this.pieces.some(meets) && this.#kept.every(([from, to, radius]) => isClear([piece], from, to, radius))
  }
}
