import { localX, localZ, worldX, worldZ } from '../base/frame.js'
import { lerp, smoothstep } from '../base/math.js'
import type { Site } from '../ground/site.js'
import type { RoomShape } from '../world/room.js'

/** Metres from the walls: to which no grass grows, the ground is level, and it has risen or fallen to the land. */
const ROUND = { bare: 0.5, level: 2.5, wild: 9 } as const
/** Metres from the door within which no grass grows. */
const DOORSTEP = 1.5
/** Metres that the land lies under the floor. */
const SEAM = 0.02

/** The level ground under and round a room that stands by itself. */
export function clearingOf({ frame, minX, maxX, minZ: wall, maxZ }: RoomShape): Site {
  const beyond = (x: number, z: number): number => {
    const across = localX(frame, x, z)
    const along = localZ(frame, x, z)
    const aside = Math.max(minX - wall - across, 0, across - maxX - wall)
    const ahead = Math.max(-along, 0, along - maxZ - wall)
    return Math.sqrt(aside * aside + ahead * ahead)
  }
  const radius = Math.hypot(maxX - minX, maxZ) / 2 + 2 * wall + ROUND.wild
  const [middleX, middleZ] = [worldX, worldZ].map((axis) => axis(frame, (minX + maxX) / 2, maxZ / 2))
  return {
    reach: [middleX - radius, middleZ - radius, middleX + radius, middleZ + radius],
    floorAt: (x, z) => (beyond(x, z) === 0 ? frame.y : NaN),
    landAt: (x, z, natural) => lerp(frame.y - SEAM, natural, smoothstep(ROUND.level, ROUND.wild, beyond(x, z))),
    growthAt: (x, z) => (beyond(x, z) > ROUND.bare && Math.hypot(x - frame.x, z - frame.z) > DOORSTEP ? 1 : 0),
    isMown: (x, z) => beyond(x, z) < ROUND.level,
  }
}
