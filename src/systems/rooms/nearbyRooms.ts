import { Vector3 } from 'three/webgpu'
import { GridIndex } from '../plan/gridIndex.js'
import type { LaidPlace, Layout } from '../plan/layout.js'
import { isInside } from './inside.js'
import { KIND_OF_PLACE } from './plan/roomPlan.js'
import type { Rooms } from './rooms.js'
import type { Premises } from '../world/room.js'
import type { Scope } from '../world/scope.js'

const MOST_ROOMS = 4
/** Metres from a door within which its room is furnished, and the lead that one which is furnished has over the rest. */
const REACH = 24
const LOYALTY = 2
/** Metres that are moved before the rooms are chosen again. */
const STRIDE = 0.25

/** Keeps the few shops, cafés and pubs furnished that are nearest to the player and the focus. */
export class NearbyRooms {
  readonly #doors = new GridIndex<LaidPlace>(REACH)
  readonly #held = new Map<string, () => void>()
  readonly #now = [new Vector3(), new Vector3()] as const
  readonly #chosenAt = [new Vector3().setX(Infinity), new Vector3()] as const

  constructor(
    private readonly scope: Scope,
    private readonly rooms: Rooms,
    town: Layout,
    private readonly premises: Premises,
  ) {
    for (const place of town.places)
      if (KIND_OF_PLACE[place.kind] && place.kind !== 'service') this.#doors.add(place, [...place.door, ...place.door])
  }

  get ids(): string[] {
    return [...this.#held.keys()]
  }

  /** The player's own steps decide, so that a door is open when they reach it at any frame rate. */
  follow(): void {
    const { focus, players } = this.scope
    const [player, target] = [this.#now[0], this.#now[1]]
    if (!focus.locateTarget(target)) target.copy(players[0]?.stepped ?? focus.position)
    player.copy(players[0]?.stepped ?? target)
    if (player.distanceTo(this.#chosenAt[0]) < STRIDE && target.distanceTo(this.#chosenAt[1]) < STRIDE) return
    this.#chosenAt[0].copy(player)
    this.#chosenAt[1].copy(target)
    this.#choose()
  }

  dispose(): void {
    for (const release of this.#held.values()) release()
    this.#held.clear()
  }

  #choose(): void {
    const far = REACH + LOYALTY
    const near = new Set(this.#now.flatMap(({ x, z }) => this.#doors.within([x - far, z - far, x + far, z + far])))
    const ranked = [...near]
      .map((place) => ({ id: place.id, distance: this.#distanceTo(place) }))
      .filter(({ distance }) => distance < REACH)
      .toSorted((a, b) => a.distance - b.distance)
    const chosen: string[] = []
    for (const { id } of ranked)
      if (chosen.length < MOST_ROOMS && (this.#held.has(id) || this.premises.shapeOf(id))) chosen.push(id)
    for (const [id, release] of this.#held) {
      if (chosen.includes(id)) continue
      release()
      this.#held.delete(id)
    }
    for (const id of chosen) if (!this.#held.has(id)) this.#held.set(id, this.rooms.claim(id))
  }

  #distanceTo({ id, door }: LaidPlace): number {
    const room = this.scope.rooms.get(id)
    if (room && this.#now.some((point) => isInside(room, point))) return -Infinity
    const distance = Math.min(...this.#now.map(({ x, z }) => Math.hypot(x - door[0], z - door[1])))
    return distance - (this.#held.has(id) ? LOYALTY : 0)
  }
}
