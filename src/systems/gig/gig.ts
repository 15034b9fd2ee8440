import { BacklotError } from '../base/errors.js'
import { isOpen } from '../plan/hours.js'
import type { OpeningSpan } from '../plan/plan.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import type { Landmark } from '../world/airspace.js'
import { ORDER } from '../world/phases.js'
import type { Guest } from '../world/townspeople.js'
import type { Spectator } from './audience/audience.js'
import { rolesOf, type BandPlayer } from './band/band.js'
import type { Beat } from './beat.js'
import { Booking, type BookingOptions } from './booking.js'
import { check } from './context.js'
import { landmarksOf } from './landmarks.js'
import { checkOptions, spansOf, type GigOptions } from './options.js'
import type { Platform } from './platform.js'
import { Production } from './production.js'

export interface GigSystemOptions extends GigOptions {
  /** @internal */
  enclosing?: BookingOptions['enclosing']
}

const NOBODY: readonly Guest[] = []

/** A band, its stage, its music and its audience, and in a town the street outside. `<BandGig>` is a thin wrapper over it. */
export class GigSystem extends Feature {
  readonly #booking: Booking
  readonly #production: Production
  #hours: readonly OpeningSpan[] | undefined
  #reviewed = false

  constructor(stage: Stage, options: GigSystemOptions = {}) {
    super(stage, check.owner)
    const wish = this.#take(options)
    this.#booking = new Booking(stage, wish)
    this.#production = new Production(stage, this.#booking, options, (part) => {
      part.onFault = (error) => this.fault(error)
      this.object.add(part.object)
    })
    this.onDispose(() => this.#booking.dispose())
    this.onDispose(() => this.#production.dispose())
    const { landmarks } = stage.world.scope
    landmarks.add(this.#landmarks)
    this.onDispose(() => landmarks.delete(this.#landmarks))
    this.tick('conduct', 0, () => this.#review())
    this.tick('simulate', ORDER.showHours, () => (this.#production.on = this.#due()))
    this.tick('late', ORDER.bases, () =>
      this.refuseParentTransform('Mount it outside that parent, and give it a position.'),
    )
    this.enter()
  }

  override get settled(): boolean {
    return this.#reviewed
  }

  /** The id of the place or the room that it is in, or `null` outdoors. */
  get venue(): string | null {
    this.#review()
    return this.#booking.venue
  }

  /** Where the band plays, or `null` while its venue's town is awaited. */
  get platform(): Platform | null {
    this.#review()
    return this.#booking.platform
  }

  /** Whether it is within its hours. */
  get on(): boolean {
    return this.#review().on
  }

  /** Where the music is in this frame. */
  get beat(): Beat {
    return this.#review().music!
  }

  /** Who waits outside, the head first. */
  get queue(): readonly Guest[] {
    return this.#review().entrance?.queue ?? NOBODY
  }

  /** Who has come in tonight, in order. */
  get roster(): readonly Guest[] {
    return this.#review().entrance?.roster ?? NOBODY
  }

  /** Lets the head of the queue in, and returns who that is. `null` if nobody waits. */
  admitOne(): Guest | null {
    return this.#review().entrance?.admitOne() ?? null
  }

  /** The band, in world space. */
  players(): BandPlayer[] {
    return this.#review().show?.band.players ?? []
  }

  /** The audience in world space, the front first. */
  people(): Spectator[] {
    return this.#review().show?.audience.people() ?? []
  }

  set(options: GigSystemOptions): void {
    this.#booking.set(this.#take(options))
    this.#production.set(options)
    this.stage.world.invalidate()
  }

  readonly #landmarks = (): Landmark[] => {
    const { platform } = this
    const { show, entrance } = this.#review()
    return platform ? landmarksOf(platform, show?.band.booked ?? [], entrance?.head) : []
  }

  #take(options: GigSystemOptions): BookingOptions {
    checkOptions(options)
    const roles = rolesOf(options.lineUp)
    this.#hours = spansOf(options)
    return { ...options, roles }
  }

  #due(): boolean {
    const { hour, day } = this.stage.world.climate
    const hours = this.#hours ?? this.#booking.place?.hours
    return this.#booking.platform !== null && (!hours || isOpen(hours, hour, day))
  }

  /** Its parts are made on first use, since its `<Town>` or its `<Terrain>` may mount after it. */
  #review(): Production {
    if (this.disposed) throw new BacklotError(this.owner, 'this gig is unmounted. Take the handle from its ref again.')
    const { platform } = this.#booking
    this.#booking.review()
    if (platform !== this.#booking.platform) this.#production.on = this.#due()
    this.#production.review()
    this.#reviewed = true
    return this.#production
  }
}
