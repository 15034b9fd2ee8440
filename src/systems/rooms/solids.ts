import { worldX, worldZ, type Frame, type Mark } from '../base/frame.js'
import type { Obstacle } from '../ground/obstacle.js'
import type { RoomShape } from '../world/room.js'
import { halfX, halfZ, type Piece } from './plan/roomPlan.js'

type Span = readonly [low: number, high: number]

function block(frame: Frame, across: Span, up: Span, along: Span): Obstacle {
  const corner = (x: number, z: number): [number, number] => [worldX(frame, x, z), worldZ(frame, x, z)]
  const [[left, right], [near, far]] = [across, along]
  const outline = [corner(left, near), corner(right, near), corner(right, far), corner(left, far)]
  return { outline, bottom: frame.y + up[0], top: frame.y + up[1] }
}

export const solidOf = (frame: Frame, piece: Piece): Obstacle =>
  block(
    frame,
    [piece.x - halfX(piece), piece.x + halfX(piece)],
    [0, piece.height],
    [piece.z - halfZ(piece), piece.z + halfZ(piece)],
  )

/** Metres. */
const KEEPER = { radius: 0.22, height: 1.7 } as const

export const keeperAt = (frame: Frame, { x, z }: Mark): Obstacle => ({
  outline: [[worldX(frame, x, z), worldZ(frame, x, z)]],
  radius: KEEPER.radius,
  bottom: frame.y,
  top: frame.y + KEEPER.height,
})

/** The floor, walls and ceiling of a room that no building holds. All are as thick as its front wall. */
export function shellOf({ frame, minX, maxX, minZ: wall, maxZ, height, door }: RoomShape): Obstacle[] {
  const [across, up, along]: Span[] = [
    [minX - wall, maxX + wall],
    [0, height],
    [0, maxZ + wall],
  ]
  const jamb = door.width / 2
  return [
    block(frame, across, [-wall, 0], along),
    block(frame, across, [height, height + wall], along),
    block(frame, [minX - wall, minX], up, along),
    block(frame, [maxX, maxX + wall], up, along),
    block(frame, across, up, [maxZ, maxZ + wall]),
    block(frame, [minX, -jamb], up, [0, wall]),
    block(frame, [jamb, maxX], up, [0, wall]),
    block(frame, [-jamb, jamb], [door.height, height], [0, wall]),
  ]
}
