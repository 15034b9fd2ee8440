import {
  FIRST_LIGHT_ROW,
  LIGHT_ROWS,
  MAX_LIGHTS,
  MAX_ROOMS,
  ROOM_ROWS,
  type LocalUniforms,
} from '../../shaders/local/uniforms.js'
import { distanceToRoom, type LocalLight, type Room } from '../world/room.js'
import type { Scope } from '../world/scope.js'
import { Nearest } from './nearest.js'
import type { View } from './view.js'

/** The share of a cone's angle that is at full strength. */
const CORE = 0.55

/** Hands the shaders the shown rooms and the lights that are nearest the camera. */
export class LocalWriter {
  readonly #rooms = new Nearest<Room>(MAX_ROOMS)
  readonly #lights = new Nearest<LocalLight>(MAX_LIGHTS)

  constructor(
    private readonly local: LocalUniforms,
    private readonly view: View,
  ) {}

  /** @param shown The current location's scope, or the same again. */
  write(scope: Scope, shown: Scope): void {
    const { local } = this
    const rooms = this.#rooms
    const lights = this.#lights
    rooms.clear()
    lights.clear()
    scope.rooms.forEach(this.#offerRoom)
    if (shown !== scope) shown.rooms.forEach(this.#offerRoom)
    scope.lights.forEach(this.#offerLight)
    if (shown !== scope) shown.lights.forEach(this.#offerLight)
    for (let i = 0; i < rooms.count; i++) this.#writeRoom(rooms.items[i]!, i * ROOM_ROWS)
    for (let i = 0; i < lights.count; i++) this.#writeLight(lights.items[i]!, FIRST_LIGHT_ROW + i * LIGHT_ROWS)
    local.rooms.value = rooms.count
    local.lights.value = lights.count
    if (rooms.count + lights.count > 0) local.commit()
  }

  readonly #offerRoom = (room: Room): void => {
    if (room.shown) this.#rooms.offer(room, distanceToRoom(room, this.view.position))
  }

  readonly #offerLight = (light: LocalLight): void => {
    const { position, color, range, room } = light
    if (!(color.r + color.g + color.b > 0 && range > 0 && light.cone > 0) || (room && this.#slotOf(room) < 0)) return
    const distance = position.distanceTo(this.view.position)
    const { x, y, z } = position
    if (distance < Infinity && this.view.sees(x - range, z - range, 2 * range, y - range, y + range))
      this.#lights.offer(light, room ? distanceToRoom(room, this.view.position) + distance : distance)
  }

  #slotOf({ id }: Room): number {
    for (let i = 0; i < this.#rooms.count; i++) if (this.#rooms.items[i]!.id === id) return i
    return -1
  }

  #writeRoom({ frame, door, ambient, height, minX, maxX, minZ, maxZ }: Room, row: number): void {
    const { origin } = this.view
    this.#set(row, frame.x - origin.x, frame.y, frame.z - origin.z, height)
    this.#set(row + 1, Math.cos(frame.heading), Math.sin(frame.heading), door.width / 2, door.height)
    this.#set(row + 2, minX, maxX, minZ, maxZ)
    this.#set(row + 3, ambient.r, ambient.g, ambient.b, 0)
  }

  #writeLight({ position, direction, color, range, cone, room }: LocalLight, row: number): void {
    const { origin } = this.view
    this.#set(row, position.x - origin.x, position.y, position.z - origin.z, range * range)
    this.#set(row + 1, color.r, color.g, color.b, room ? this.#slotOf(room) : -1)
    if (cone >= Math.PI) return this.#set(row + 2, 0, 0, 0, 1)
    const edge = Math.cos(cone)
    const scale = 1 / (Math.cos(cone * CORE) - edge)
    this.#set(row + 2, direction.x * scale, direction.y * scale, direction.z * scale, -edge * scale)
  }

  #set(row: number, x: number, y: number, z: number, w: number): void {
    const { rows } = this.local
    rows[row * 4] = x
    rows[row * 4 + 1] = y
    rows[row * 4 + 2] = z
    rows[row * 4 + 3] = w
  }
}
