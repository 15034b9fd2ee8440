import { Vector3 } from 'three/webgpu'
import { GridIndex } from '../plan/gridIndex.js'
import { isOpen } from '../plan/hours.js'
import type { LaidPlace, Layout } from '../plan/layout.js'
import type { WorldHandle } from '../world/world.js'
import { isInside } from './inside.js'
import { KIND_OF_PLACE } from './plan/roomPlan.js'
import type { Rooms } from './rooms.js'

const MOST_ROOMS = 4
/** Metres from a door within which its room is furnished, and the lead that one which is furnished has over the rest. */
const REACH = 24
const LOYALTY = 2
/** Metres from a door within which it is not shut on someone. */
const DOORSTEP = 1
/** Metres that are moved before the rooms are chosen again, and the times in an hour that they are all the same. */
const STRIDE = 0.25
const LOOKS = 12

/** Keeps the few open shops, cafés and pubs of a town furnished that are nearest to someone. */
export class NearbyRooms {
  readonly #doors = new GridIndex<LaidPlace>(REACH)
  readonly #held = new Map<string, () => void>()
  readonly #chosenAt = new Vector3(Infinity, 0, 0)
  #look = NaN

  constructor(
    private readonly world: WorldHandle,
    private readonly rooms: Rooms,
    town: Layout,
  ) {
    for (const place of town.places)
      if (KIND_OF_PLACE[place.kind]) this.#doors.add(place, [...place.door, ...place.door])
  }

  get ids(): string[] {
    return [...this.#held.keys()]
  }

  follow(point: Vector3): void {
    const { hour, day } = this.world.climate
    const look = Math.floor((day * 24 + hour) * LOOKS)
    if (look === this.#look && point.distanceTo(this.#chosenAt) < STRIDE) return
    this.#look = look
    this.#chosenAt.copy(point)
    this.#choose()
  }

  dispose(): void {
    for (const release of this.#held.values()) release()
    this.#held.clear()
  }

  #choose(): void {
    const far = REACH + LOYALTY
    const { x, z } = this.#chosenAt
    const ranked = [...new Set(this.#doors.within([x - far, z - far, x + far, z + far]))]
      .map((place) => ({ id: place.id, rank: this.#rankOf(place) }))
      .filter(({ rank }) => rank < REACH)
      .toSorted((a, b) => a.rank - b.rank)
    const chosen: string[] = []
    for (const { id } of ranked)
      if (chosen.length < MOST_ROOMS && this.world.scope.premises?.shapeOf(id)) chosen.push(id)
    for (const [id, release] of this.#held) {
      if (chosen.includes(id)) continue
      release()
      this.#held.delete(id)
    }
    for (const id of chosen) if (!this.#held.has(id)) this.#held.set(id, this.rooms.claim(id))
  }

  /** The least comes first. Nobody is walled in at closing time. */
  #rankOf({ id, door, hours }: LaidPlace): number {
    const { scope, climate } = this.world
    const point = this.#chosenAt
    const distance = Math.hypot(point.x - door[0], point.z - door[1])
    const room = scope.rooms.get(id)
    if (room && (distance < DOORSTEP || isInside(room, point))) return -REACH
    return isOpen(hours, climate.hour, climate.day) ? distance - (this.#held.has(id) ? LOYALTY : 0) : Infinity
  }
}
