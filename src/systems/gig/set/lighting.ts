import { Color, Vector3, type Object3D } from 'three/webgpu'
import { localX, localZ, worldX, worldZ } from '../../base/frame.js'
import type { LocalLight } from '../../world/room.js'
import type { Platform } from '../platform.js'
import type { Beams } from './beams.js'
import type { LightDesk } from './desk.js'
import { lampOf, type Mover } from './rig.js'

/** How much a beam widens for each metre, and how bright its haze is. */
const SHAFT = { room: { spread: 0.15, haze: 1.1 }, outdoors: { spread: 0.075, haze: 0.55 } } as const
/** Metres of beam outdoors, for each metre of the stage's width. */
const THROW = 2.6
/** A beam fades as it goes, so it may be this many times as long as its way to a surface. */
const OVERSHOOT = { floor: 1.5, wall: 1 } as const
/** The light that arrives on the band: from a key light, and from a mover at full level. And on the front rows. */
const ARRIVING = { key: 1.5, mover: 5, house: 1.1 } as const
/** Radians from a light's axis to its edge. */
const CONE = { key: 0.62, mover: 0.42, house: 1.15 } as const
const WARM = /* @__PURE__ */ new Color('#ffe2bd')
/** How much of the moment's colour the key lights take. */
const TINT = 0.22
const FORWARD = /* @__PURE__ */ new Vector3(0, 0, 1)
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)

/** Turns what the desk says into lamps that turn, beams in haze, and light on the band and its audience. */
export class Lighting {
  readonly lights: LocalLight[] = []
  readonly #ofMover: (LocalLight | null)[]
  readonly #keys: { light: LocalLight; strength: number }[]
  readonly #house: LocalLight
  readonly #lens = new Vector3()
  readonly #inRoom = new Vector3()

  /** @param lamps The moving part of each mover, and then of each key light. */
  constructor(
    private readonly platform: Platform,
    private readonly movers: readonly Mover[],
    keys: readonly Vector3[],
    private readonly lamps: readonly Object3D[],
    private readonly beams: Beams,
  ) {
    const { width, depth, headroom, room } = platform
    const range = room ? 2 * Math.hypot(depth, headroom) : THROW * width
    this.#ofMover = movers.map(({ position, real }, i) => {
      lamps[i].position.copy(position)
      return real ? this.#add(position, FORWARD, range, CONE.mover) : null
    })
    this.#keys = keys.map((position, i) => {
      const way = new Vector3(-position.x * 0.15, 1.1, 1.2).sub(position)
      const aim = way.clone().normalize()
      lamps[movers.length + i].position.copy(position)
      lamps[movers.length + i].quaternion.setFromUnitVectors(FORWARD, aim)
      const light = this.#add(position, aim, 3 * way.length(), CONE.key * (room ? 1.35 : 1))
      return { light, strength: ARRIVING.key * way.lengthSq() }
    })
    const over = new Vector3(0, headroom * (room ? 0.9 : 1.5), room ? 0 : -width * 0.3)
    this.#house = this.#add(over, new Vector3(0, -0.6, -0.8), room ? 6 : 5 * width, CONE.house)
  }

  /** @param haze From 0 to 1: how well beams show. */
  update({ channels, colors, level, power }: LightDesk, haze: number): void {
    const { platform, beams } = this
    const { frame, room, headroom, depth, rise } = platform
    const shaft = SHAFT[room ? 'room' : 'outdoors']
    const size = lampOf(platform)
    const reachSquared = headroom ** 2 + (depth / 2) ** 2
    for (let i = 0; i < channels.length; i++) {
      const { aim, color, level: bright } = channels[i]
      const lens = this.#lens.copy(this.movers[i].position).addScaledVector(aim, size * 0.45)
      this.lamps[i].quaternion.setFromUnitVectors(FORWARD, aim)
      beams.shape(i, lens, aim, size * 0.4, shaft.spread, this.#lengthOf(lens, aim))
      beams.paint(i, color, bright * shaft.haze * haze)
      const light = this.#ofMover[i]
      light?.direction.copy(aim).applyAxisAngle(UP, frame.heading)
      light?.color.copy(color).multiplyScalar(bright * ARRIVING.mover * reachSquared)
    }
    beams.commit(channels.length)
    for (let i = 0; i < this.#keys.length; i++) {
      const { light, strength } = this.#keys[i]
      light.color.lerpColors(WARM, colors[i], TINT).multiplyScalar(strength * power * (0.7 + 0.3 * level))
    }
    const toHouse = (headroom + rise) ** 2 * (room ? 0.5 : 4)
    this.#house.color
      .lerpColors(WARM, colors[0], 0.6)
      .multiplyScalar(ARRIVING.house * toHouse * power * (0.5 + level / 2))
  }

  #add({ x, y, z }: Vector3, aim: Vector3, range: number, cone: number): LocalLight {
    const { frame, room } = this.platform
    const position = new Vector3(worldX(frame, x, z), frame.y + y, worldZ(frame, x, z))
    const direction = aim.clone().applyAxisAngle(UP, frame.heading)
    this.lights.push({ position, direction, color: new Color(0), range, cone, room })
    return this.lights.at(-1)!
  }

  /** A beam ends at the floor, and in a room at the walls. */
  #lengthOf(from: Vector3, aim: Vector3): number {
    const { frame, room, width, rise } = this.platform
    const toFloor = aim.y < 0 ? (OVERSHOOT.floor * (from.y + rise)) / -aim.y : Infinity
    if (!room) return Math.min(toFloor, THROW * width)
    const way = this.#inRoom.copy(aim).applyAxisAngle(UP, frame.heading - room.frame.heading)
    const [x, z] = [worldX(frame, from.x, from.z), worldZ(frame, from.x, from.z)]
    const toSide = ((way.x > 0 ? room.maxX : room.minX) - localX(room.frame, x, z)) / (way.x || -1e-9)
    const toEnd = ((way.z > 0 ? room.maxZ : room.minZ) - localZ(room.frame, x, z)) / (way.z || -1e-9)
    return Math.min(toFloor, OVERSHOOT.wall * Math.min(toSide, toEnd))
  }
}
