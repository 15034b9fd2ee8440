import type { Layout } from '../../plan/layout.js'
import { NearbyRooms } from '../../rooms/nearbyRooms.js'
import { Rooms } from '../../rooms/rooms.js'
import type { Stage } from '../../stage/stage.js'

/** Opens a town's places to its player. With no player it costs nothing. */
export class PlayerDoors {
  #open: { nearby: NearbyRooms; release(): void } | null = null

  constructor(
    private readonly stage: Stage,
    private readonly layout: Layout,
  ) {}

  /** In `conduct`, so that what rooms are drawn with is compiled along with the player. */
  review(): void {
    const { stage } = this
    if (stage.world.scope.players.length === 0) return this.close()
    if (this.#open) return
    const rooms = Rooms.of(stage)
    this.#open = { nearby: new NearbyRooms(stage.world, rooms, this.layout), release: rooms.claim(null) }
    this.follow()
  }

  /** The player's fixed steps decide, so that a door is open when they reach it at any frame rate. */
  follow(): void {
    const player = this.stage.world.scope.players[0]
    if (player) this.#open?.nearby.follow(player.stepped)
  }

  close(): void {
    this.#open?.nearby.dispose()
    this.#open?.release()
    this.#open = null
  }
}
