import type { Poses } from '../../figures/poses.js'
import { strangerOf } from '../../figures/stranger.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Room } from '../../world/room.js'
import type { Occupant, Townspeople } from '../../world/townspeople.js'
import type { WorldHandle } from '../../world/world.js'
import type { Piece } from '../plan/roomPlan.js'
import type { Browser } from './browser.js'
import { Stance, type IndoorPerson } from './indoorPerson.js'
import { Keeper } from './keeper.js'
import { Usher } from './usher.js'

/** Those who browse, and those who only pass through the doorway. */
const VISITORS = 11
/** The slots of `Poses` that one room's people take. */
export const COMPANY = 1 + VISITORS

/** The people of one room: its keeper, and some of those whom the crowd has let in. */
export class Company {
  readonly #keeper: Keeper | null
  readonly #browsers: (Browser | null)[] = Array.from({ length: VISITORS }, () => null)
  readonly #stance = new Stance()
  readonly #usher: Usher
  /** The last time that a gig was on. Whoever was in by then is of its audience, and the gig sees them out. */
  #showUntil = -Infinity
  #crowd: Townspeople | null = null
  #version = -1

  constructor(
    private readonly world: WorldHandle,
    private readonly room: Room,
    pieces: readonly Piece[],
    seed: string,
  ) {
    const { counter } = room.marks
    this.#usher = new Usher(room, pieces)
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
    const time = clock.tick * FIXED_STEP
    const playing = scope.shows.get(id)?.on
    if (playing) this.#showUntil = time
    const crowd = playing ? null : scope.townspeople
    const version = crowd?.occupancyVersion ?? -1
    if (crowd === this.#crowd && version === this.#version) return
    this.#crowd = crowd
    this.#version = version

    const browsers = this.#browsers
    const occupants = crowd?.occupancyOf(id).people.filter(({ since }) => since > this.#showUntil) ?? []
    const is = (browser: Browser | null, one: Occupant): boolean =>
      browser?.guest.id === one.id && browser.guest.since === one.since
    browsers.forEach((browser, i) => occupants.some((one) => is(browser, one)) || (browsers[i] = null))
    for (const occupant of occupants) {
      const free = browsers.indexOf(null)
      if (free >= 0 && !browsers.some((browser) => is(browser, occupant)))
        browsers[free] = this.#usher.admit(
          occupant,
          browsers.filter((browser) => browser !== null),
          time,
        )
    }
  }

  pose(poses: Poses, first: number): void {
    const { time, alpha } = this.world.clock
    const { frame } = this.room
    this.#keeper?.stand(time, alpha, this.#stance).write(this.#keeper.guest, frame, poses, first)
    for (let i = 0; i < VISITORS; i++) {
      const browser = this.#browsers[i]
      browser?.stand(time, this.#stance).write(browser.guest, frame, poses, first + 1 + i)
    }
  }

  people(): IndoorPerson[] {
    const { time, alpha } = this.world.clock
    const { frame } = this.room
    return [
      this.#keeper?.stand(time, alpha, this.#stance).describe(this.#keeper.guest, 'keeper', frame),
      ...this.#browsers
        .filter((browser) => browser?.mark)
        .map((browser) => browser?.stand(time, this.#stance).describe(browser.guest, 'browser', frame)),
    ].filter((person) => person !== undefined)
  }
}
