import { localX, worldX, worldZ } from '../base/frame.js'
import type { Spot } from '../plan/plan.js'
import type { Landmark } from '../world/airspace.js'
import type { Room } from '../world/room.js'
import type { Band } from './band/band.js'
import type { Platform } from './platform.js'

/** In a room's frame, with the queue toward +X: along the street past it, and in by the door. */
const WAY_IN = [
  [10, -3.3],
  [5.5, -2.7],
  [2, -2.4],
  [0.25, -1.45],
  [0, 0],
  [0, 1],
] as const
/** Metres before a room's stage at which the way ends, and over a floor at which a door and a band are looked at. */
const STANDING = 4.3
const EYE = 1.35
/** The share of a player's height that is looked at, and that is taken in round it. */
const PLAYER = { chest: 0.66, radius: 0.55 } as const

function wayInto({ frame, marks }: Room, queue: Spot | undefined): Landmark['way'] {
  const side = queue && localX(frame, ...queue) < 0 ? -1 : 1
  const stage = marks.stage!
  const end = [stage.x - Math.sin(stage.heading) * STANDING, stage.z - Math.cos(stage.heading) * STANDING]
  const corners = WAY_IN.map(([x, z]) => [side * x, z])
  if (end[1] > 2) corners.push(end)
  return corners.map(([x, z]) => [worldX(frame, x, z), worldZ(frame, x, z)])
}

/** What shots can be of at a gig: its stage, each player by role, and a room's door. @param queue Where its head stands. */
export function landmarksOf(platform: Platform, players: Band['players'], queue: Spot | undefined): Landmark[] {
  const { frame, width, headroom, room } = platform
  const { x, y, z, heading } = frame
  const band = players.toReversed().map(({ role, position, heading: facing, height }) => ({
    name: role,
    position: { x: position[0], y: position[1] + height * PLAYER.chest, z: position[2] },
    radius: height * PLAYER.radius,
    heading: facing,
    byNameOnly: true,
  }))
  if (!room) return [{ name: 'stage', position: { x, y: y + headroom / 3, z }, radius: width * 0.6, heading }, ...band]
  const [way, door] = [wayInto(room, queue), room.frame]
  const outside = { x: worldX(door, 0, -0.5), y: door.y + EYE, z: worldZ(door, 0, -0.5) }
  return [
    { name: 'stage', position: { x, y: y + EYE * 0.8, z }, radius: width * 0.35, heading, way, byNameOnly: true },
    { name: 'door', position: outside, radius: 3, heading: door.heading, way },
    ...band,
  ]
}
