import { clamp, smoothstep } from '../../base/math.js'
import type { Poses } from '../../figures/poses.js'
import { strangerOf } from '../../figures/stranger.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { WorldHandle } from '../../world/world.js'
import type { GigContext } from '../context.js'
import type { Floor, Seat } from './floor.js'
import { Moves } from './moves.js'
import { outlineOf } from './outline.js'
import { standingRoom, type Place } from './standingRoom.js'

/** Seconds in which the field fills or empties, and for which each walks; and the metres that they walk. */
const TIDE = { all: 30, each: 3, metres: 3.6 } as const
/** Metres from a player: within which people give way, and that they keep. And the seconds that they take over it. */
const GIVE_WAY = { reach: 1.2, clear: 0.5, ease: 0.12 } as const

/** Metres that passers-by keep from the outermost, and seconds of `TIDE` between drawings of that line. */
const THRONG = { berth: 0.35, every: 0.25 } as const

/** An audience on open ground. It walks up from the front row on as the gig opens, and off from the back as it shuts. */
export class Field implements Floor {
  readonly moves: Moves
  size = 0
  #wanted = 0
  #places: Place[] = []
  /** How many have a look and a style so far. */
  #cast = 0
  /** What the places were found on. */
  #found = { ground: -1, town: null as unknown }
  /** Seconds of `TIDE` that have come in, and whether every figure is where that puts it. */
  #tide: number
  #still = false
  #begun = false
  /** The figures that have stepped aside for a player. */
  readonly #aside = new Set<number>()
  /** The tide for which a crowd is being kept out, and what lets it in again. */
  #fencedAt = NaN
  #unfence = (): void => {}

  constructor(
    private readonly world: WorldHandle,
    private readonly gig: GigContext,
    private readonly seed: number,
    readonly poses: Poses,
  ) {
    this.moves = new Moves(poses.capacity, seed)
    this.#tide = gig.on ? TIDE.all : 0
  }

  resize(size: number): void {
    if (size === this.#wanted) return
    this.#wanted = size
    this.#lay()
  }

  step(): void {
    const { on } = this.gig
    const change = this.#begun ? FIXED_STEP : TIDE.all
    const tide = clamp(this.#tide + (on ? change : -change), 0, TIDE.all)
    this.#still &&= tide === this.#tide
    this.#tide = tide
    this.#begun = true
    this.#fence()
  }

  dispose(): void {
    this.#unfence()
  }

  place(delta: number): void {
    const { ground, town } = this.world.scope
    if (ground.version !== this.#found.ground || town !== this.#found.town) this.#lay()
    if (!this.#still) this.#walk()
    else if (delta > 0) this.#giveWay()
  }

  seatOf(i: number): Seat {
    return { ...strangerOf(this.gig.seed, `audience:${i}`), slot: i, guest: false }
  }

  #lay(): void {
    const { poses } = this
    const { scope } = this.world
    this.#found = { ground: scope.ground.version, town: scope.town }
    this.#places = standingRoom(scope, this.gig.platform, this.seed, this.#wanted)
    this.size = this.#places.length
    for (; this.#cast < this.size; this.#cast++) {
      const { look, height } = this.seatOf(this.#cast).identity
      poses.look[this.#cast] = look
      poses.height[this.#cast] = height
      this.moves.cast(this.#cast, this.#cast)
    }
    this.#aside.clear()
    this.#walk()
    this.#fencedAt = NaN
    this.#fence()
  }

  /** Keeps a crowd out of those who are there. */
  #fence(): void {
    const tide = Math.ceil(this.#tide / THRONG.every) * THRONG.every
    if (tide === this.#fencedAt) return
    this.#fencedAt = tide
    this.#unfence()
    const count = Math.floor(this.size * Math.min(tide / (TIDE.all - TIDE.each), 1) ** 2)
    if (count === 0) return
    this.#unfence = this.world.scope.throngs.add({ outline: outlineOf(this.#places, count), radius: THRONG.berth })
  }

  #walk(): void {
    const { poses, size } = this
    const { clock, scope } = this.world
    const { on } = this.gig
    this.#still = this.#tide === (on ? TIDE.all : 0)
    const tide = this.#tide - (this.#still ? 0 : (on ? 1 : -1) * (1 - clock.alpha) * FIXED_STEP)
    poses.count = this.#tide > 0 ? size : 0
    for (let i = 0; i < size; i++) {
      const { x, y, z, heading } = this.#places[i]
      // The square root is about their distance from the stage.
      const there = clamp((tide - Math.sqrt(i / size) * (TIDE.all - TIDE.each)) / TIDE.each, 0, 1)
      const off = (1 - there) * TIDE.metres
      const walking = there > 0 && there < 1
      poses.x[i] = x + off * Math.sin(heading)
      poses.z[i] = z + off * Math.cos(heading)
      poses.y[i] = (walking && scope.ground.heightAt(poses.x[i], poses.z[i])) || y
      poses.heading[i] = heading + (on ? 0 : Math.PI * smoothstep(0, 0.5, off))
      poses.presence[i] = smoothstep(0, 0.25, there)
      this.moves.walked[i] = walking ? (on ? TIDE.metres - off : off) : -1
    }
  }

  #giveWay(): void {
    const { poses } = this
    const player = this.world.scope.players[0]?.position
    if (player) {
      const { x, z, count } = poses
      const { reach } = GIVE_WAY
      for (let i = 0; i < count; i++)
        if (Math.abs(x[i] - player.x) < reach && Math.abs(z[i] - player.z) < reach) this.#aside.add(i)
    }
    this.#aside.forEach(this.#stepAside)
  }

  readonly #stepAside = (i: number): void => {
    const { poses, world } = this
    const { reach, clear, ease } = GIVE_WAY
    const player = world.scope.players[0]?.position
    const home = this.#places[i]
    const awayX = home.x - (player?.x ?? Infinity)
    const awayZ = home.z - (player?.z ?? Infinity)
    const distance = Math.sqrt(awayX * awayX + awayZ * awayZ) || 1e-6
    const near = distance < reach && Math.abs(home.y - player!.y) < 1
    // This keeps the area round each person, so that those who step aside do not step into each other.
    const push = near ? Math.sqrt(distance ** 2 * (1 - (clear / reach) ** 2) + clear ** 2) / distance - 1 : 0
    const share = 1 - Math.exp(-world.clock.delta / ease)
    poses.x[i] += (home.x + (push && awayX * push) - poses.x[i]) * share
    poses.z[i] += (home.z + (push && awayZ * push) - poses.z[i]) * share
    if (distance > 2 * reach && Math.abs(poses.x[i] - home.x) + Math.abs(poses.z[i] - home.z) < 1e-3)
      this.#aside.delete(i)
  }
}
