import { report, type ErrorHandler } from '../../base/errors.js'
import { identityOf } from '../../base/identity.js'
import type { Mark } from '../../base/frame.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { ORDER } from '../../world/phases.js'
import { check, type GigContext } from '../context.js'
import { stagePlot, type Role } from '../stagePlot.js'
import { audition } from './audition.js'
import { Drummer } from './drums/drummer.js'
import { membersOf, type LineUp } from './lineUp.js'
import type { Musician, MusicianOptions } from './musician.js'
import { Singer } from './singer/singer.js'
import { solidAt } from './solids.js'
import { Guitarist } from './strings/guitarist.js'

export { rolesOf } from './lineUp.js'

export interface BandOptions {
  /** Up to 8 players, each a role or a `BandMember`. Default: singer, guitar, bass and drums. Rebuilds those who change. */
  lineUp?: LineUp
  /** Hears of a model that fails to load. The built-in one plays on. Default: `console.error`. Live. */
  onError?: ErrorHandler
}

/** One player at one moment. */
export interface BandPlayer {
  role: Role
  /** World metres: on the deck, between their feet or under their stool. */
  position: [x: number, y: number, z: number]
  /** Radians about Y that they face. At 0 that is −Z. */
  heading: number
  /** Metres from sole to crown, were they standing. */
  height: number
}

interface Place {
  readonly role: Role
  readonly mark: Mark
  /** All that the musician was made from. */
  readonly key: string
  readonly musician: Musician
}

/** The players of one gig, with their instruments. */
export class Band extends Feature {
  #places: Place[] = []
  #onError: ErrorHandler | undefined
  #key = ''
  /** Whether the gig was on when the players were last made solid, and what undoes that. */
  #solidFor = false
  #removers: (() => void)[] = []

  constructor(
    stage: Stage,
    private readonly gig: GigContext,
    options: BandOptions = {},
  ) {
    super(stage, check.owner)
    this.set(options)
    this.onDispose(() => this.#keep([]))
    this.tick('simulate', ORDER.gig, () => gig.on === this.#solidFor || this.#makeSolid())
    this.enter()
  }

  /** In the order of the line-up. Nobody while the gig is not on. */
  get players(): BandPlayer[] {
    return this.gig.on ? this.booked : []
  }

  /** Where each plays, whether or not the gig is on. */
  get booked(): BandPlayer[] {
    return this.#places.map(({ role, musician: { object, height } }) => ({
      role,
      position: object.position.toArray(),
      heading: object.rotation.y,
      height,
    }))
  }

  set({ lineUp, onError }: BandOptions): void {
    const members = membersOf(lineUp)
    this.#onError = check.callback('onError', onError)
    const whole = identityOf(members)
    if (whole === this.#key) return
    this.#key = whole

    const { width, depth } = this.gig.platform
    const roles = members.map(({ role }) => role)
    const [marks, seeds] = [stagePlot(roles, width, depth), audition(this.gig.seed, members)]
    this.#keep(
      members.map((member, i) => {
        const options = { ...member, mark: marks[i], seed: seeds[i] }
        const key = identityOf(options)
        const kept = this.#places.find((place) => place.key === key)
        return kept ?? { role: member.role, mark: marks[i], key, musician: this.#hire(member.role, options) }
      }),
    )
  }

  #hire(role: Role, wishes: MusicianOptions): Musician {
    const { stage, gig } = this
    const options = { ...wishes, onError: (error: Error) => report(this.#onError, error) }
    const musician =
      role === 'singer'
        ? new Singer(stage, gig, options)
        : role === 'drums'
          ? new Drummer(stage, gig, options)
          : new Guitarist(stage, gig, options, role)
    musician.object.name = role
    musician.onFault = (error) => this.fault(error)
    this.object.add(musician.object)
    return musician
  }

  #keep(places: Place[]): void {
    for (const place of this.#places) if (!places.includes(place) && !place.musician.disposed) place.musician.dispose()
    this.#places = places
    this.#makeSolid()
  }

  #makeSolid(): void {
    const { on, platform } = this.gig
    const { obstacles } = this.stage.world.scope
    for (const remove of this.#removers) remove()
    this.#solidFor = on
    this.#removers = this.#places.flatMap(({ role, mark }) => {
      const solid = solidAt(platform.frame, role, mark, on)
      return solid ? [platform.room ? obstacles.addIndoors(solid) : obstacles.add(solid)] : []
    })
  }
}
