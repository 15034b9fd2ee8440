import type { Vector3 } from 'three/webgpu'
import { localX, localZ, worldX, worldZ } from '../../base/frame.js'
import { clamp, lerp, smoothstep } from '../../base/math.js'
import { distanceToRoom, type Room } from '../../world/room.js'
import type { Scope } from '../../world/scope.js'

/** Metres that a camera keeps from a room's walls and ceiling. */
const MARGIN = 0.45

/** Metres that it keeps under a lintel, and from a door between which it ducks. */
const DUCK = { under: 0.35, near: 0.6, far: 3.5 } as const

export const roomAt = ({ rooms }: Scope, point: Vector3): Room | undefined =>
  [...rooms.values()].find((room) => distanceToRoom(room, point) === 0)

/** A height over a room's floor at a point, lowered near its door to pass through that. */
export function underLintel({ frame, door }: Room, { x, z }: Vector3, height: number): number {
  const away = smoothstep(DUCK.near, DUCK.far, Math.hypot(x - frame.x, z - frame.z))
  return lerp(Math.min(height, door.height - DUCK.under), height, away)
}

/** Moves a point to the nearest place that is clear of a room's walls. */
export function keepInside({ frame, minX, maxX, minZ, maxZ, height }: Room, point: Vector3): void {
  const x = clamp(localX(frame, point.x, point.z), minX + MARGIN, maxX - MARGIN)
  const z = clamp(localZ(frame, point.x, point.z), minZ + MARGIN, maxZ - MARGIN)
  point.set(worldX(frame, x, z), Math.min(point.y, frame.y + height - MARGIN), worldZ(frame, x, z))
}
