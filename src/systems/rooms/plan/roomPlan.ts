import type { Mark } from '../../base/frame.js'
import type { PlaceKind } from '../../plan/plan.js'
import type { RoomMarks } from '../../world/room.js'

export const ROOM_KINDS = ['shop', 'cafe', 'pub'] as const

export type RoomKind = (typeof ROOM_KINDS)[number]

/** How each kind of place is furnished. A home is not. */
export const KIND_OF_PLACE: Record<PlaceKind, RoomKind | null> = {
  shop: 'shop',
  service: 'shop',
  cafe: 'cafe',
  restaurant: 'cafe',
  pub: 'pub',
  venue: 'pub',
  home: null,
}

export type PieceKind =
  | 'shelves'
  | 'counter'
  | 'display'
  | 'crates'
  | 'plant'
  | 'table'
  | 'chair'
  | 'stool'
  | 'bar'
  | 'backBar'
  | 'barrel'
  | 'hearth'
  | 'stage'

/** Metres: from side to side, upward, and from front to back. */
export interface Bulk {
  width: number
  height: number
  depth: number
}

/** Furniture that stands on the floor. Its mark is its middle, and its heading a whole number of quarter turns. */
export interface Piece extends Mark, Bulk {
  kind: PieceKind
}

/** What stands where in a room, in its frame. */
export interface RoomPlan {
  readonly pieces: readonly Piece[]
  readonly marks: RoomMarks
  /** Where lamps hang that give real light. */
  readonly lamps: readonly { x: number; z: number }[]
  readonly rug?: { x: number; z: number; width: number; depth: number }
}

/** The headings that face each way in a room, for someone who has just come in. */
export const FACING = { street: 0, back: Math.PI, lowX: Math.PI / 2, highX: -Math.PI / 2 } as const

const isTurned = ({ heading }: Mark): boolean => Math.abs(Math.sin(heading)) > 0.5

/** Half of a piece's extent along the room's X, and along its Z. */
export const halfX = (piece: Piece): number => (isTurned(piece) ? piece.depth : piece.width) / 2
export const halfZ = (piece: Piece): number => (isTurned(piece) ? piece.width : piece.depth) / 2

/** Metres from a point to a piece's footprint. 0 inside it. */
export function distanceTo(piece: Piece, x: number, z: number): number {
  const across = Math.max(Math.abs(x - piece.x) - halfX(piece), 0)
  const along = Math.max(Math.abs(z - piece.z) - halfZ(piece), 0)
  return Math.sqrt(across * across + along * along)
}
