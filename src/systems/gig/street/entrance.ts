import { Vector3 } from 'three/webgpu'
import { createStream } from '../../base/random.js'
import { Extras } from '../../figures/extras.js'
import { strangerOf } from '../../figures/stranger.js'
import type { Layout } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { locateFocus } from '../../stage/steppedFocus.js'
import { FIXED_STEP } from '../../world/clock.js'
import { ORDER } from '../../world/phases.js'
import { distanceToRoom } from '../../world/room.js'
import type { Patron, Show } from '../../world/show.js'
import { PLAIN_VIEW, type Guest } from '../../world/townspeople.js'
import { check } from '../context.js'
import { Doorkeeper } from './doorkeeper.js'
import { MOST_GOERS } from './forecourt.js'
import { GuestList } from './guestList.js'
import { LENGTH } from './line.js'
import { queueOf, type EntranceOptions, type QueueOptions } from './options.js'
import { Strangers } from './strangers.js'
import { Street, type StreetHost } from './street.js'

export interface EntranceHost extends Show {
  readonly seed: string
  /** The id of a place in the town. */
  readonly venue: string
  /** How many places the audience has. */
  readonly seats: number
}

/** Metres from the focus past which a full house takes nobody new, so that whoever comes back finds the same people. */
const AWAY = 60
/** Metres from its room within which the focus is in it. */
const IN_ROOM = 0.2
/** How many more than there are places may be inside, on their way out, before only the queue is let in. */
const CRUSH = 4
/** Steps between looks for obstacles in the queue's way. */
const SURVEY = 60
const NOBODY: readonly never[] = []

/** A venue's door while it has a gig: who waits outside, who goes in, and who comes out again. */
export class Entrance extends Feature {
  /** Hears of someone who has come through the door. Give them back with `release`. */
  onEnter: (guest: Guest) => void = () => {}

  readonly #list = new GuestList()
  readonly #keeper: Doorkeeper
  readonly #strangers: Strangers
  readonly #focus = new Vector3()
  readonly #streetHost: StreetHost
  #options: QueueOptions | null
  #onAdmit: EntranceOptions['onAdmit']
  #town: Layout | null = null
  #street: Street | null = null
  #open = false
  /** False until its first moment in this town, when a queue may simply be there. */
  #begun = false
  /** How many strangers it has made. */
  #met = 0

  constructor(
    stage: Stage,
    private readonly host: EntranceHost,
    options: EntranceOptions = {},
  ) {
    super(stage, check.owner)
    const { scope } = stage.world
    this.#options = queueOf(options)
    this.#onAdmit = options.onAdmit
    this.#keeper = new Doorkeeper(createStream(host.seed, 'door'))
    this.#streetHost = {
      random: createStream(host.seed, 'queue'),
      focus: this.#focus,
      stranger: () => strangerOf(host.seed, `${host.venue}:guest ${this.#met++}`),
      onInside: (guest, patron) => this.#receive(guest, patron),
    }
    this.#findStreet()
    const extras = new Extras(stage, { owner: this.owner, capacity: MOST_GOERS })
    extras.onFault = (error) => this.fault(error)
    this.object.add(extras.object)
    this.#strangers = new Strangers(stage.world, extras.poses)
    scope.shows.set(host.venue, host)
    this.tick('simulate', ORDER.showHours + 1, () => this.#review())
    this.tick('simulate', ORDER.gig, () => this.#step())
    this.tick('update', ORDER.poseCrowd + 1, () => this.#pose())
    this.onDispose(() => {
      if (scope.shows.get(host.venue) === host) scope.shows.delete(host.venue)
      this.#abandon()
      if (!extras.disposed) extras.dispose()
    })
    // It has no pipeline of its own, so it need not wait for the scene to be compiled again.
    stage.features.add(this)
    stage.group.add(this.object)
  }

  /** Who waits outside, the head first. */
  get queue(): readonly Guest[] {
    return this.#street?.queue.waiting ?? NOBODY
  }

  /** Where the head of the queue stands, if there is room for one. */
  get head(): Spot | undefined {
    return this.#street?.queue.line[0]?.at
  }

  /** Who has come in tonight, or has been let in and is about to. */
  get roster(): readonly Guest[] {
    return this.#list.roster
  }

  /** Those whom `onEnter` has heard of, and who are still to watch. */
  get inside(): readonly Guest[] {
    return this.#list.staying
  }

  set(options: EntranceOptions): void {
    const queue = queueOf(options)
    const zoneOf = (one: QueueOptions | null): string => JSON.stringify(one && [one.zone])
    if (zoneOf(queue) !== zoneOf(this.#options)) this.#street?.moveQueue(queue)
    if (queue?.interval !== this.#options?.interval) this.#keeper.admitted(this.#watched, queue?.interval)
    this.#options = queue
    this.#onAdmit = options.onAdmit
  }

  /** Lets the head of the queue in, and returns who that is. `null` if nobody waits. */
  admitOne(): Guest | null {
    const guest = this.#street?.queue.admit() ?? null
    if (!guest) return null
    this.#list.note(guest)
    this.#keeper.admitted(this.#watched, this.#options?.interval)
    this.stage.world.invalidate()
    this.#onAdmit?.(guest)
    return guest
  }

  /** Has someone who is inside come out of the door. It does nothing for anyone else. */
  release(id: string): void {
    const insider = this.#list.remove(id)
    if (insider?.patron) insider.patron.dismiss()
    else if (insider) this.#street?.forecourt.letOut(insider.guest)
  }

  /** Has someone who never came in by the door come out of it, and go home. */
  showOut(stranger: Guest): void {
    this.#street?.forecourt.letOut(stranger)
  }

  get #now(): number {
    return this.stage.world.clock.tick * FIXED_STEP
  }

  get #full(): boolean {
    return this.#list.insiders.length >= this.host.seats
  }

  /** Each who comes into a full house sends another out, which should not go on all the time before someone's eyes. */
  get #watched(): boolean {
    const room = this.stage.world.scope.rooms.get(this.host.venue)
    return this.#full && room !== undefined && distanceToRoom(room, this.#focus) < IN_ROOM
  }

  get #active(): boolean {
    return this.#open || this.#list.insiders.length > 0 || this.#street?.forecourt.idle === false
  }

  /** Follows the town, its crowd and the hours, before the crowd steps. */
  #review(): void {
    this.#findStreet()
    const street = this.#street
    const on = this.host.on && street !== null
    const first = !this.#begun
    this.#begun ||= on || this.stage.world.scheduler.stepping
    if (on || this.#active) this.#findCrowd()
    if (on !== this.#open) this.#turn(on)
    if (street?.door) street.door.open = on
    if (!on) return
    if (first || this.stage.world.clock.tick % SURVEY === 0) street.avoidObstacles()
    if (street.door) street.door.tail = street.queue.tail
    if (!first) return
    for (let k = 0; k < this.#keeper.aim; k++) street.produce(1)
    this.#strangers.follow(street.forecourt.everyone)
  }

  #turn(on: boolean): void {
    this.#open = on
    if (on) return this.#keeper.open(this.#options?.interval)
    this.#list.close(this.#now)
    this.#street?.disband()
  }

  #findStreet(): void {
    const { world } = this.stage
    const { town } = world.scope
    if (town === this.#town) return
    const place = town?.places.find(({ id }) => id === this.host.venue)
    const street = town && place ? new Street(world, town, place, this.#options, this.#streetHost) : null
    const old = this.#street
    const admitted = old?.clear() ?? []
    if (street && old) street.door = old.door
    else if (old?.door) old.door.open = false
    this.#town = town
    this.#street = street
    this.#begun = false
    for (const goer of admitted) old!.onInside(goer)
  }

  /** A new crowd has the same people as the last, so it is asked for those whom the gig has. */
  #findCrowd(): void {
    const street = this.#street
    const door = this.stage.world.scope.townspeople?.doorOf(this.host.venue) ?? null
    if (!street || door === street.door) return
    street.door = door
    for (const goer of street.forecourt.everyone) goer.patron = door?.claim(goer, goer.guest.id) ?? null
    const [x, z] = street.place.door
    for (const insider of this.#list.insiders) {
      insider.patron = door?.claim({ x, z, heading: 0, presence: 0, act: 0 }, insider.guest.id) ?? null
      insider.patron?.keep()
    }
  }

  #step(): void {
    if (!this.#active) return
    const street = this.#street
    locateFocus(this.stage, this.#focus)
    street?.step()
    if (street && this.#open) this.#runDoor(street)
    const overdue = this.#list.overdue(this.#now, this.host.seats)
    if (overdue !== null) this.release(overdue)
    this.#strangers.follow(street?.forecourt.everyone ?? NOBODY)
  }

  #runDoor(street: Street): void {
    const keeper = this.#keeper
    const { door, queue, place } = street
    const resting = this.#full && this.#fromFocus(place.door) > AWAY
    // The walk there takes longer than a turn at the door, so one more should always be on the way.
    const wanted = queue.capacity > 0 ? Math.min(keeper.aim, queue.capacity) + 1 : 0
    keeper.step()
    street.meet(wanted)
    if (keeper.fetches(street.expected, wanted)) {
      if (this.#fromFocus(queue.tail!) < PLAIN_VIEW || queue.waiting.length >= LENGTH.least) street.fetch()
      else street.produce(0)
    }
    if (door) door.welcoming = !resting && !this.#watched && this.#list.insiders.length < this.host.seats + CRUSH
    for (let patron = door?.takeFromInside(); patron; patron = door?.takeFromInside()) {
      this.#list.note(patron.guest)
      this.#receive(patron.guest, patron)
    }
    if (!resting && keeper.admits(queue, this.#options?.interval)) this.admitOne()
  }

  #fromFocus(spot: Spot): number {
    return Math.sqrt((spot[0] - this.#focus.x) ** 2 + (spot[1] - this.#focus.z) ** 2)
  }

  /** Someone who gets in just as it ends comes straight out again. */
  #receive(guest: Guest, patron: Patron | null): void {
    this.#list.add(guest, patron)
    if (this.#open && this.#list.roster.includes(guest)) this.onEnter(guest)
    else this.release(guest.id)
  }

  #pose(): void {
    const { world } = this.stage
    if (!this.#begun) this.#review()
    this.#strangers.pose()
    if (this.#active && world.clock.running) world.invalidate()
  }

  /** Gives everyone back to the crowd, who come out of the door one by one. */
  #abandon(): void {
    const street = this.#street
    for (const { patron } of [...(street?.clear() ?? []), ...this.#list.insiders.splice(0)]) patron?.dismiss()
    if (street?.door) street.door.open = false
    this.#list.close(this.#now)
    this.#street = null
  }
}
