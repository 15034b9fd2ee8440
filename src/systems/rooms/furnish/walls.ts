import { localX, localZ, type Mark } from '../../base/frame.js'
import type { RoomShape, RoomWindow } from '../../world/room.js'
import { FACING, halfX, halfZ, type Piece } from '../plan/roomPlan.js'

export type Span = readonly [from: number, to: number]

/** One side of a room. Its mark is the middle of its foot, and in its own space the room lies toward −Z. */
export interface Wall extends Mark {
  readonly length: number
  /** In its own space and in order. A door's sill is 0. */
  readonly openings: readonly RoomWindow[]
  /** The spans that have no opening, and nothing tall before them. */
  readonly bare: readonly Span[]
}

/** Metres: furniture that is this tall and this near hides a wall. */
const HIDES = { height: 1.2, within: 0.3 } as const

/** What is left of a span without some others. */
export function without([from, to]: Span, taken: readonly Span[]): Span[] {
  const left: Span[] = []
  for (const span of taken.toSorted((a, b) => a[0] - b[0])) {
    if (span[0] > from && from < to) left.push([from, Math.min(span[0], to)])
    from = Math.max(from, span[1])
  }
  return from < to ? [...left, [from, to]] : left
}

/** The middles and the width of as many equal parts, of about some metres, as a span has room for. */
export function parts([from, to]: Span, about: number): { middles: number[]; width: number } {
  const count = Math.max(Math.round((to - from) / about), 1)
  const width = (to - from) / count
  return { middles: Array.from({ length: count }, (_, i) => from + (i + 0.5) * width), width }
}

/** The front wall, the back one, and the sides. */
export function wallsOf(shape: RoomShape, pieces: readonly Piece[]): Wall[] {
  const { minX, maxX, minZ, maxZ, door, windows = [] } = shape
  const [x, z, width, depth] = [(minX + maxX) / 2, (minZ + maxZ) / 2, maxX - minX, maxZ - minZ]
  const front = [...windows, { minX: -door.width / 2, maxX: door.width / 2, sill: 0, head: door.height }]
    .map((opening) => ({ ...opening, minX: x - opening.maxX, maxX: x - opening.minX }))
    .toSorted((a, b) => a.minX - b.minX)
  return [
    { x, z: minZ, heading: FACING.back, length: width, openings: front },
    { x, z: maxZ, heading: FACING.street, length: width, openings: [] },
    { x: minX, z, heading: FACING.highX, length: depth, openings: [] },
    { x: maxX, z, heading: FACING.lowX, length: depth, openings: [] },
  ].map((wall, i) => {
    const frame = { ...wall, y: 0 }
    const hidden = pieces.flatMap((piece): Span[] => {
      const [along, out] = i < 2 ? [halfX(piece), halfZ(piece)] : [halfZ(piece), halfX(piece)]
      const middle = localX(frame, piece.x, piece.z)
      const tall = piece.kind === 'stage' ? i === 1 : piece.height > HIDES.height
      return tall && -localZ(frame, piece.x, piece.z) - out < HIDES.within ? [[middle - along, middle + along]] : []
    })
    const open = wall.openings.map((opening): Span => [opening.minX, opening.maxX])
    return { ...wall, bare: without([-wall.length / 2, wall.length / 2], [...hidden, ...open]) }
  })
}
