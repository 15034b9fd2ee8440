import type { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { Audience, type AudienceOptions } from './audience/audience.js'
import { Band, rolesOf } from './band/band.js'
import type { Booking } from './booking.js'
import type { GigContext } from './context.js'
import { Music } from './music/music.js'
import { USUAL_AUDIENCE, type GigOptions } from './options.js'
import type { Platform } from './platform.js'
import { StageSet } from './set/stageSet.js'
import { Entrance } from './street/entrance.js'

/** What stands on and before one platform. */
interface Show {
  readonly context: GigContext
  readonly band: Band
  readonly audience: Audience
}

/** The parts of one gig. Each is made again only when what it follows from has changed. */
export class Production {
  /** Whether the gig is within its hours. */
  on = false
  music: Music | null = null
  entrance: Entrance | null = null
  show: Show | null = null

  #set: StageSet | null = null
  #options: GigOptions
  #stale = true
  /** What the parts were made for. */
  #made = { seed: '', roles: '', venue: null as string | null, platform: null as Platform | null }

  /** @param adopt Is given each new part. */
  constructor(
    private readonly stage: Stage,
    private readonly booking: Booking,
    options: GigOptions,
    private readonly adopt: (part: Feature) => void,
  ) {
    this.#options = options
  }

  get seed(): string {
    return this.#made.seed
  }

  get id(): string {
    return this.#options.id ?? this.booking.place?.id ?? 'gig'
  }

  get platform(): Platform | null {
    return this.booking.platform
  }

  set(options: GigOptions): void {
    this.#options = options
    this.#stale = true
  }

  review(): void {
    const { stage, booking } = this
    const made = this.#made
    const venue = booking.place?.id ?? null
    if (!this.#stale && venue === made.venue && booking.platform === made.platform) return
    const options = this.#options
    const roles = rolesOf(options.lineUp)
    const seed = `${stage.world.seed} gig ${options.seed ?? booking.venue ?? options.position ?? ''}`
    const { platform } = booking
    this.#made = { seed, roles: roles.join(), venue, platform }
    this.#stale = false

    const reseeded = seed !== made.seed
    if (reseeded || platform !== made.platform) this.#strike()
    if (roles.join() !== made.roles) this.#set = drop(this.#set)
    if (reseeded || venue !== made.venue) this.entrance = drop(this.entrance)
    if (reseeded) this.music = drop(this.music)

    this.music?.set(options)
    this.music ??= this.#add(new Music(stage, this, options))
    this.show?.band.set(options)
    this.show?.audience.set(this.#audienceOptions())
    this.show ??= platform && this.#mount(platform)
    this.#set?.set({ roles, colors: options.colors })
    this.#set ??= this.show && this.#add(new StageSet(stage, this.show.context, { roles, colors: options.colors }))
    this.entrance?.set(options)
    this.entrance ??= venue === null ? null : this.#open(venue)
  }

  dispose(): void {
    this.#strike()
    this.entrance = drop(this.entrance)
    this.music = drop(this.music)
  }

  #add<Part extends Feature>(part: Part): Part {
    this.adopt(part)
    return part
  }

  #audienceOptions(): AudienceOptions {
    const { audience, cast, clips, onError } = this.#options
    return { size: audience ?? USUAL_AUDIENCE[this.platform?.room ? 'room' : 'outdoors'], cast, clips, onError }
  }

  #mount(platform: Platform): Show {
    const isOn = (): boolean => this.on
    const context: GigContext = {
      seed: this.seed,
      platform,
      beat: this.music!,
      get on() {
        return isOn()
      },
      get shown() {
        return platform.room?.shown ?? true
      },
    }
    const band = this.#add(new Band(this.stage, context, this.#options))
    try {
      const audience = this.#add(new Audience(this.stage, context, this.#audienceOptions()))
      audience.onLeft = (id) => this.entrance?.release(id)
      if (this.booking.place) audience.leadOut((who) => this.entrance?.showOut(who))
      for (const guest of this.entrance?.inside ?? []) audience.seat(guest, true)
      return { context, band, audience }
    } catch (error) {
      band.dispose()
      throw error
    }
  }

  #open(venue: string): Entrance {
    const now = (): this => this
    const host = {
      seed: this.seed,
      venue,
      get on() {
        return now().on
      },
      get seats() {
        return now().show?.audience.size ?? 0
      },
    }
    const entrance = this.#add(new Entrance(this.stage, host, this.#options))
    entrance.onEnter = (guest) => this.show?.audience.seat(guest)
    return entrance
  }

  #strike(): void {
    drop(this.show?.band)
    drop(this.show?.audience)
    this.#set = drop(this.#set)
    this.show = null
  }
}

/** A stage that is being freed may have reached the part first. */
function drop(part: Feature | null | undefined): null {
  if (part && !part.disposed) part.dispose()
  return null
}
