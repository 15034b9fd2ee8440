import type { Vector3 } from 'three/webgpu'
import { localX, localZ, worldX, worldZ } from '../base/frame.js'
import type { View } from '../stage/view.js'
import type { RoomShape } from '../world/room.js'

/** Metres. Feet may be a little under a floor, and a camera a little way into a wall. */
const MARGIN = 0.3
/** Metres from its door within which a room in a town is drawn. */
const SIGHT = 14
/** Metres along the wall for each metre out from it, beyond which a doorway shows only its own side. */
const GRAZING = 4

/** Whether a point in world space is in a room or its doorway. */
export function isInside({ frame, minX, maxX, maxZ, height }: RoomShape, { x, y, z }: Vector3, margin = 0): boolean {
  const across = localX(frame, x, z)
  const along = localZ(frame, x, z)
  const level = y > frame.y - MARGIN && y < frame.y + height + margin
  return level && across > minX - margin && across < maxX + margin && along > 0 && along < maxZ + margin
}

/** Whether a room in a building can be seen: from within, or through its door. */
export function seenByDoor(shape: RoomShape, view: View): boolean {
  const { frame, door } = shape
  const { position } = view
  if (isInside(shape, position, MARGIN)) return true
  const across = Math.abs(localX(frame, position.x, position.z))
  const out = -localZ(frame, position.x, position.z)
  if (out < 0 || across > door.width + GRAZING * out) return false
  if (Math.hypot(across, out, position.y - frame.y) > SIGHT) return false
  return view.sees(frame.x - door.width / 2, frame.z - door.width / 2, door.width, frame.y, frame.y + door.height)
}

/** Whether any of a room that stands by itself is in the picture. */
export function seenWhole({ frame, minX, maxX, maxZ, height }: RoomShape, view: View): boolean {
  const reach = Math.hypot(maxX - minX, maxZ) / 2
  const x = worldX(frame, (minX + maxX) / 2, maxZ / 2)
  const z = worldZ(frame, (minX + maxX) / 2, maxZ / 2)
  return view.sees(x - reach, z - reach, 2 * reach, frame.y, frame.y + height)
}
