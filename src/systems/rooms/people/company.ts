import type { Mark } from '../../base/frame.js'
import { scramble } from '../../base/random.js'
import type { Poses } from '../../figures/poses.js'
import { strangerOf } from '../../figures/stranger.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Room } from '../../world/room.js'
import type { Occupant, Townspeople } from '../../world/townspeople.js'
import type { WorldHandle } from '../../world/world.js'
import type { Spot } from '../plan/floorPlan.js'
import type { Piece } from '../plan/roomPlan.js'
import { Ways } from '../plan/ways.js'
import { Browser, lengthOf, roundTrip } from './browser.js'
import { Stance, type IndoorPerson } from './indoorPerson.js'
import { Keeper } from './keeper.js'

const BROWSERS = 3
/** The slots of `Poses` that one room's people take. */
export const COMPANY = 1 + BROWSERS
/** Metres past the threshold at which the crowd hands someone over. */
const HANDOVER = 0.5
/** Seconds that someone wants at a shelf. With too short a stay for that, they go to the nearest. */
const LOOK = 2

/** The people of one room: its keeper, and some of those whom the crowd has let in. */
export class Company {
  readonly #keeper: Keeper | null
  readonly #browsers: (Browser | null)[] = Array.from({ length: BROWSERS }, () => null)
  readonly #stance = new Stance()
  #routes: { mark: Mark; way: Spot[] }[] | null = null
  #crowd: Townspeople | null = null
  #version = -1

  constructor(
    private readonly world: WorldHandle,
    private readonly room: Room,
    private readonly pieces: readonly Piece[],
    seed: string,
  ) {
    const { counter } = room.marks
    this.#keeper = counter && new Keeper(strangerOf(world.seed, `keeper of ${seed}`), room, counter)
  }

  /** In `simulate`, after the crowd. */
  step(): void {
    this.#keeper?.step(this.world.clock.tick * FIXED_STEP, this.world.scope.players[0])
    this.follow()
  }

  /** Brings the browsers up to date with the crowd. */
  follow(): void {
    const { scope, clock } = this.world
    const { id } = this.room
    const crowd = scope.shows.get(id)?.on ? null : scope.townspeople
    const version = crowd?.occupancyVersion ?? -1
    if (crowd === this.#crowd && version === this.#version) return
    this.#crowd = crowd
    this.#version = version

    const browsers = this.#browsers
    const occupants = crowd?.occupancyOf(id).people ?? []
    const is = (browser: Browser | null, one: Occupant): boolean =>
      browser?.guest.id === one.id && browser.guest.since === one.since
    browsers.forEach((browser, i) => occupants.some((one) => is(browser, one)) || (browsers[i] = null))
    for (const occupant of occupants) {
      const free = browsers.indexOf(null)
      if (free >= 0 && !browsers.some((browser) => is(browser, occupant)))
        browsers[free] = this.#admit(occupant, clock.tick * FIXED_STEP)
    }
  }

  pose(poses: Poses, first: number): void {
    const { time, alpha } = this.world.clock
    const { frame } = this.room
    this.#keeper?.stand(time, alpha, this.#stance).write(this.#keeper.guest, frame, poses, first)
    for (let i = 0; i < BROWSERS; i++) {
      const browser = this.#browsers[i]
      browser?.stand(time, this.#stance).write(browser.guest, frame, poses, first + 1 + i)
    }
  }

  people(): IndoorPerson[] {
    const { time, alpha } = this.world.clock
    const { frame } = this.room
    return [
      this.#keeper?.stand(time, alpha, this.#stance).describe(this.#keeper.guest, 'keeper', frame),
      ...this.#browsers.map((browser) => browser?.stand(time, this.#stance).describe(browser.guest, 'browser', frame)),
    ].filter((person) => person !== undefined)
  }

  #admit(occupant: Occupant, time: number): Browser | null {
    const free = this.#route().filter(({ mark }) => !this.#browsers.some((browser) => browser?.mark === mark))
    if (free.length === 0) return null
    const stay = (occupant.until ?? Infinity) - occupant.since
    const inReach = free.filter(({ way }) => roundTrip(way, occupant) + LOOK <= stay).length
    const { mark, way } = free[scramble(occupant.identity.look) % (inReach || 1)]
    return new Browser(occupant, mark, way, time)
  }

  /** The way to each mark, the shortest first. */
  #route(): { mark: Mark; way: Spot[] }[] {
    if (this.#routes) return this.#routes
    const ways = new Ways(this.room, this.pieces)
    const door = { x: 0, z: HANDOVER }
    return (this.#routes = this.room.marks.browse
      .map((mark) => ({ mark, way: [door, ...ways.to(mark)] }))
      .toSorted((a, b) => lengthOf(a.way) - lengthOf(b.way)))
  }
}
