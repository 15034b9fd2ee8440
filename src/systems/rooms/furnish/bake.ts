import type { Vector3 } from 'three/webgpu'
import type { RoomShape } from '../../world/room.js'
import { halfX, halfZ, type Piece, type PieceKind } from '../plan/roomPlan.js'
import type { Bake } from './mesher.js'

/** A light that is only painted on: where it is, the glow that it gives close by, and the metres that it reaches. */
export interface Glow {
  x: number
  y: number
  z: number
  strength: number
  reach: number
}

/** The share of its light that a surface loses in a corner and beside furniture, and over how many metres. */
const CORNER = { depth: 0.42, reach: 0.9 } as const
const CONTACT = { depth: 0.62, reach: 0.6 } as const
/** Furniture on legs lets this share of that darkness fall. */
const AIRY: Partial<Record<PieceKind, number>> = { table: 0.7, chair: 0.45, stool: 0.5, plant: 0.6, display: 0.85 }
/** How much green and blue a surface loses for each unit of glow, which makes that lamplight. */
const WARMTH = { green: 0.22, blue: 0.6 } as const
/** Metres past the walls' faces at which a vertex is outdoors. */
const OUTDOORS = 0.06

const fade = (distance: number, reach: number): number =>
  distance < reach ? (1 - Math.max(distance, 0) / reach) ** 2 : 0

/** The light that one plane leaves, at some metres from it, for a surface that looks along its normal by `cosine`. */
const beside = (distance: number, cosine: number): number =>
  1 - CORNER.depth * fade(distance, CORNER.reach) * Math.min(1 - cosine, 1)

/** Soft shadow in a room's corners and round some pieces, and the pools of its small lamps. */
export function bakeOf(shape: RoomShape, pieces: readonly Piece[], glows: readonly Glow[]): Bake {
  const { minX, maxX, minZ, maxZ, height } = shape
  const blocks = pieces.map((piece) => ({
    x: piece.x,
    z: piece.z,
    height: piece.height,
    across: halfX(piece),
    along: halfZ(piece),
    dark: CONTACT.depth * (AIRY[piece.kind] ?? 1),
  }))
  const isOutdoors = ({ x, y, z }: Vector3): boolean =>
    Math.max(minX - x, x - maxX, minZ - z, z - maxZ, y - height) > OUTDOORS

  return (point, normal, color) => {
    if (isOutdoors(point)) return 0
    const { x, y, z } = point
    let open = beside(x - minX, normal.x) * beside(maxX - x, -normal.x) * beside(z - minZ, normal.z)
    open *= beside(maxZ - z, -normal.z) * beside(y, normal.y) * beside(height - y, -normal.y)
    for (const block of blocks) {
      const across = Math.max(Math.abs(x - block.x) - block.across, 0)
      const along = Math.max(Math.abs(z - block.z) - block.along, 0)
      if (across > CONTACT.reach || along > CONTACT.reach) continue
      const distance = Math.sqrt(across * across + along * along + Math.max(y - block.height, 0) ** 2)
      open *= 1 - block.dark * fade(distance, CONTACT.reach)
    }
    let glow = 0
    for (const lamp of glows) {
      const dx = lamp.x - x
      const dy = lamp.y - y
      const dz = lamp.z - z
      const squared = dx * dx + dy * dy + dz * dz
      if (squared > lamp.reach ** 2) continue
      const distance = Math.sqrt(squared) || 1e-3
      const facing = (dx * normal.x + dy * normal.y + dz * normal.z) / distance
      glow += lamp.strength * fade(distance, lamp.reach) * Math.min(Math.max(0.6 + 0.6 * facing, 0), 1)
    }
    color.multiplyScalar(Math.max(open, 1 - CONTACT.depth - 0.1))
    color.g /= 1 + WARMTH.green * glow
    color.b /= 1 + WARMTH.blue * glow
    return glow
  }
}
