import type { Vector3 } from 'three/webgpu'
import { localZ } from '../base/frame.js'
import { isInside } from '../rooms/inside.js'
import type { Room } from '../world/room.js'
import type { Scope } from '../world/scope.js'

/** Indoors a camera is no further off than this share of the room's shorter side, or than these metres if that is more. */
const CLOSE = { share: 0.36, least: 2.4 } as const
/** Once its target is so many metres in, a camera is in too. Until then it may lag so many metres outside for each that is left. */
const DOORWAY = { depth: 2.2, lag: 2.5 } as const

/** What the room that a camera's target is in leaves the camera. Walls are obstacles; this is for the door. */
export class RoomLimits {
  #room: Room | null = null
  #target!: Vector3

  constructor(private readonly scope: Scope) {}

  /** The most metres from the target that suit its room. */
  get distance(): number {
    const room = this.#room
    return room ? Math.max(CLOSE.share * Math.min(room.maxX - room.minX, room.maxZ), CLOSE.least) : Infinity
  }

  locate(target: Vector3): void {
    this.#target = target
    this.#room = null
    this.scope.rooms.forEach(this.#try)
  }

  /** The most metres along a unit vector that keep a camera, with some clearance, from staying out in the street. */
  along({ x, z }: Vector3, clearance: number): number {
    if (!this.#room) return Infinity
    const { frame, minZ } = this.#room
    const depth = localZ(frame, this.#target.x, this.#target.z)
    const outward = -x * Math.sin(frame.heading) - z * Math.cos(frame.heading)
    const limit = minZ + clearance - DOORWAY.lag * Math.max(DOORWAY.depth - depth, 0)
    return outward > 0 ? (depth - limit) / outward : Infinity
  }

  readonly #try = (room: Room): void => {
    if (isInside(room, this.#target)) this.#room = room
  }
}
