import { localX, localZ, worldX, worldZ } from '../../base/frame.js'
import { clamp } from '../../base/math.js'
import { measureGap, type Gap } from '../../ground/obstacle.js'
import type { Solid } from '../../ground/obstacles.js'
import type { Room } from '../../world/room.js'
import type { Scope } from '../../world/scope.js'
import type { Patron } from './patron.js'

/** Metres: between the middles of two who pass, and from anyone's middle to a wall or furniture. */
export const ELBOW_ROOM = 0.5
const BODY = 0.2
/** The share of a push that goes sideways, so that two who meet head on slide past. */
const SLIDE = 0.35
/** The share of a push that someone who stands takes from someone who walks. */
const YIELD = 0.7
const ROUNDS = 3

/** The share of a push that the second of two takes. Whoever is nearest to leaving goes first, or the door would jam. */
function shareOf(one: Patron, other: Patron): number {
  if (one.walking !== other.walking) return one.walking ? YIELD : 1 - YIELD
  if (one.slot !== null && other.slot !== null) return 0.5
  return Number(other.slot !== null || (one.slot === null && one.z < other.z))
}

/** Keeps the people of a room out of each other, the player, the walls and the furniture. */
export class Jostle {
  readonly #solids: Solid[] = []
  readonly #gap: Gap = { distance: 0, x: 0, z: 0 }
  readonly #moved = new Set<Patron>()

  constructor(
    private readonly scope: Scope,
    private readonly room: Room,
  ) {}

  /** @param people Those who are inside. */
  settle(people: readonly Patron[]): void {
    for (let round = 0; round < ROUNDS; round++) {
      for (let i = 0; i < people.length; i++) {
        const one = people[i]
        this.#clearOfPlayer(one)
        if (!one.walking && !this.#moved.has(one)) continue
        for (let j = 0; j < people.length; j++) if (j !== i) this.#part(one, people[j])
      }
      if (this.#moved.size === 0) return
      this.#moved.forEach(this.#clearOfRoom)
    }
    this.#moved.clear()
  }

  #part(one: Patron, other: Patron): void {
    const x = other.x - one.x || 1e-6
    const z = other.z - one.z
    const distance = Math.sqrt(x * x + z * z)
    if (distance >= ELBOW_ROOM) return
    const push = (ELBOW_ROOM - distance) / distance
    const slide = one.walking || other.walking ? SLIDE : 0
    const share = shareOf(one, other)
    this.#shove(other, (x - z * slide) * push * share, (z + x * slide) * push * share)
    this.#shove(one, (x - z * slide) * push * (share - 1), (z + x * slide) * push * (share - 1))
  }

  #clearOfPlayer(one: Patron): void {
    const { frame, height } = this.room
    const player = this.scope.players[0]?.stepped
    if (!player || Math.abs(player.y - frame.y) > height) return
    const x = one.x - localX(frame, player.x, player.z) || 1e-6
    const z = one.z - localZ(frame, player.x, player.z)
    const distance = Math.sqrt(x * x + z * z)
    if (distance >= ELBOW_ROOM) return
    const push = (ELBOW_ROOM - distance) / distance
    this.#shove(one, (x - z * SLIDE) * push, (z + x * SLIDE) * push)
  }

  #shove(one: Patron, x: number, z: number): void {
    one.x += x
    one.z += z
    this.#moved.add(one)
  }

  readonly #clearOfRoom = (one: Patron): void => {
    const { frame, minX, maxX, minZ, maxZ, door } = this.room
    const gap = this.#gap
    let x = worldX(frame, one.x, one.z)
    let z = worldZ(frame, one.x, one.z)
    for (let i = this.scope.obstacles.near(x, z, BODY, this.#solids) - 1; i >= 0; i--) {
      const solid = this.#solids[i]
      if (solid.top < frame.y + 0.1 || solid.bottom > frame.y + 1.5) continue
      // Deep in something, the nearest way out may be through a wall.
      const depth = BODY - measureGap(solid, x, z, gap).distance
      if (depth <= 0 || depth > 2 * BODY) continue
      x += gap.x * depth
      z += gap.z * depth
    }
    one.x = clamp(localX(frame, x, z), minX + BODY, maxX - BODY)
    one.z = clamp(localZ(frame, x, z), Math.abs(one.x) < door.width / 2 ? 0 : minZ + BODY, maxZ - BODY)
  }
}
