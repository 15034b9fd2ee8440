import { BacklotError, report, show, type ErrorHandler } from '../base/errors.js'
import { identityOf } from '../base/identity.js'
import type { LaidPlace, Layout } from '../plan/layout.js'
import { Rooms } from '../rooms/rooms.js'
import type { Stage } from '../stage/stage.js'
import type { Premises } from '../world/room.js'
import { check } from './context.js'
import { USUAL_AUDIENCE, type GigOptions } from './options.js'
import { outdoorPlatform, roomPlatform } from './placePlatform.js'
import type { Platform } from './platform.js'
import type { Role } from './stagePlot.js'
import { VenueFinder } from './venue.js'

/** The default camera then stands in a festival's gangway, and a player starts there. */
const POSITION = [0, -9] as const

export interface BookingOptions extends Pick<GigOptions, 'venue' | 'position' | 'heading' | 'audience'> {
  roles: readonly Role[]
  /** The room of an enclosing `<Interior>`. */
  enclosing?: () => string | null
  onError?: ErrorHandler
}

const all = /* @__PURE__ */ new WeakMap<Stage, Set<Booking>>()

/** Where one gig plays. It follows the town, its rooms and the ground as they come, change and go. */
export class Booking {
  /** The id of its room, or `null` outdoors. */
  venue: string | null = null
  /** The place whose room that is. */
  place: LaidPlace | null = null
  /** It is another object only when it differs, and `null` while a venue is awaited. */
  platform: Platform | null = null

  #options: BookingOptions
  #key = ''
  #stale = true
  #town: Layout | null = null
  #premises: Premises | null = null
  #wanted: string | null = null
  #groundVersion = -1
  #reported = false
  #release = (): void => {}

  constructor(
    private readonly stage: Stage,
    options: BookingOptions,
  ) {
    this.#options = options
    this.set(options)
    if (!all.has(stage)) all.set(stage, new Set())
    all.get(stage)!.add(this)
  }

  set(options: BookingOptions): void {
    const { venue, position, heading, audience, roles } = options
    const key = identityOf([venue, position, heading, audience, roles])
    this.#stale ||= key !== this.#key
    this.#key = key
    this.#options = options
  }

  review(): void {
    const { town, premises, rooms, ground } = this.stage.world.scope
    const wanted = this.#named()
    if (this.#stale || town !== this.#town || premises !== this.#premises || wanted !== this.#wanted) {
      this.#book(wanted)
      this.#stale = false
      this.#town = town
      this.#premises = premises
      this.#wanted = wanted
      this.#groundVersion = -1
    }
    if (this.venue !== null) {
      const room = rooms.get(this.venue) ?? null
      if (room !== this.platform?.room) this.platform = room && roomPlatform(room)
    } else if (wanted !== null) this.#wait(wanted)
    else if (ground.version !== this.#groundVersion) this.#placeOutdoors()
  }

  dispose(): void {
    this.#release()
    all.get(this.stage)!.delete(this)
  }

  /** The room that the user asked for. */
  #named(): string | null {
    const { venue, position, enclosing } = this.#options
    return position ? null : (venue ?? enclosing?.() ?? null)
  }

  #book(wanted: string | null): void {
    const { stage } = this
    const { town, rooms } = stage.world.scope
    const others = [...all.get(stage)!].filter((other) => other !== this)
    const taken = (id: string): boolean =>
      others.some((other) => other.venue === id || (wanted === null && other.#named() === id))
    const finder = new VenueFinder(stage, this.#options.roles, taken)
    let venue: string | null = null
    if (wanted !== null) venue = town || rooms.has(wanted) ? finder.accept(wanted) : null
    else if (town && !this.#options.position) venue = finder.usual()

    // The new claim comes first, so that a room which is kept is not furnished again.
    const release = this.#release
    this.#release = venue === null ? () => {} : Rooms.of(stage).claim(venue)
    release()
    this.venue = venue
    this.place = town?.places.find(({ id }) => id === venue) ?? null
  }

  #wait(venue: string): void {
    this.platform = null
    if (this.#reported || !this.stage.ready) return
    this.#reported = true
    const problem = `venue is ${show(venue)}, but there is no town. Put it in a <Town>, or give a position instead.`
    report(this.#options.onError, new BacklotError(check.owner, problem))
  }

  #placeOutdoors(): void {
    const { ground } = this.stage.world.scope
    const { position = POSITION, heading = Math.PI, audience = USUAL_AUDIENCE.outdoors, roles } = this.#options
    const platform = outdoorPlatform(ground, position, heading, audience, roles)
    this.#groundVersion = ground.version
    if (this.platform?.room !== null || identityOf(platform) !== identityOf(this.platform)) this.platform = platform
  }
}
