import type { Spot } from '../../plan/plan.js'
import type { Patron, Stance, VenueDoor } from '../../world/show.js'
import type { Bearing } from './bearing.js'
import { draw, STREAM } from './chance.js'
import { Comers } from './comers.js'
import type { Errands } from './errands.js'
import { Loan } from './loan.js'
import type { Mind } from './mind.js'
import { PURPOSE, STAGE } from './people.js'
import type { Recruits } from './recruits.js'
import type { Site } from './site.js'
import { lengthOf, ticks } from './units.js'
import { ANY_WAY } from './wayfinder.js'

/** Metres from which a gig draws walkers, and whole metres that they will go by the walks. */
const GIG = { reach: 34, route: 68 } as const
/** The odds at a decision within reach: of making for a queue that wants anyone, and of going straight in, past one or with none. */
const ODDS = { queue: 0.5, past: 0.002, straight: 0.035 } as const

/** A place as its gig uses it. The gig runs the door and the queue; this finds the people and brings them there. */
export class Venue implements VenueDoor {
  wanted = 0
  readonly #comers: Comers
  /** `Doors.version` when nobody was last found inside whom the gig did not know. */
  #version = -1

  constructor(
    private readonly site: Site,
    readonly place: number,
    private readonly errands: Errands,
    private readonly mind: Mind,
    private readonly bearing: Bearing,
    private readonly recruits: Recruits,
  ) {
    this.#comers = new Comers(site, errands, place)
  }

  get open(): boolean {
    return this.site.doors.booked[this.place] === 1
  }

  set open(open: boolean) {
    if (open === this.open) return
    const { venues } = this.mind
    this.site.doors.booked[this.place] = Number(open)
    this.#version = -1
    if (open) venues.splice(venues.filter(({ place }) => place < this.place).length, 0, this)
    else venues.splice(venues.indexOf(this), 1)
    if (open) this.#clearWindow()
    else this.tail = null
  }

  get welcoming(): boolean {
    return this.site.doors.welcoming[this.place] === 1
  }

  set welcoming(welcoming: boolean) {
    this.site.doors.welcoming[this.place] = Number(welcoming)
  }

  get tail(): Spot | null {
    return this.#comers.tail
  }

  set tail(tail: Spot | null) {
    this.#comers.moveTail(tail)
  }

  get coming(): number {
    return this.#comers.count('drawn')
  }

  get busy(): boolean {
    return this.site.doors.busyUntil[this.place] > this.site.people.tick
  }

  reserve(seconds: number): void {
    this.site.doors.busyUntil[this.place] = this.site.people.tick + ticks(seconds)
  }

  /** Draws a walker who is deciding what to do, and says whether it has. */
  tempt(i: number): boolean {
    const { people, doors } = this.site
    const { place } = this
    if (lengthOf(people.x[i] - doors.x[place], people.z[i] - doors.z[place]) > GIG.reach) return false
    if (people.boredUntil[i] > people.tick) return false
    const roll = draw(people.key[i] ^ place, STREAM.gig, people.beat[i])
    const queues = roll < ODDS.queue && this.coming < this.wanted && people.partner[i] < 0
    if (queues) return this.#comers.add(i, GIG.route, 'drawn')
    return this.welcoming && roll < (this.tail ? ODDS.past : ODDS.straight) && this.mind.visitPlace(i, place, GIG.route)
  }

  /** Has someone who is turning in join the queue instead, if it is short. The last place is left for those from afar. */
  divert(i: number): boolean {
    const short = this.#comers.count('passing') < this.wanted - 1
    return short && this.site.people.partner[i] < 0 && this.#comers.add(i, GIG.route, 'passing')
  }

  /** Starts someone whom the app has sent toward the queue, and says whether there is one. */
  invite(i: number): boolean {
    return this.#comers.add(i, ANY_WAY, 'sent')
  }

  step(): void {
    this.#comers.step()
  }

  takeFromTail(): Patron | null {
    const i = this.#comers.take()
    return i < 0 ? null : this.#lend(i)
  }

  takeFromInside(): Patron | null {
    const { people, doors } = this.site
    const { stage, subject, purpose, count } = people
    if (doors.version === this.#version) return null
    for (let i = 0; i < count; i++) {
      if (stage[i] !== STAGE.inside || subject[i] !== this.place || purpose[i] === PURPOSE.gig) continue
      const patron = this.#lend(i)
      patron.keep()
      return patron
    }
    this.#version = doors.version
    return null
  }

  fetch(whim: number): boolean {
    const walker = this.recruits.nearest(this.place, GIG.reach)
    if (walker >= 0 && this.#comers.add(walker, GIG.route, 'drawn')) return true
    const i = this.recruits.fromHome(this.place, whim)
    if (i >= 0) this.#comers.expect(i)
    return i >= 0
  }

  produce(stance: Stance, whim: number): Patron | null {
    return this.#put(this.recruits.unseen(this.place, whim), stance)
  }

  claim(stance: Stance, id: string): Patron | null {
    return this.#put(this.recruits.named(id), stance)
  }

  /** The queue will stand where they do. */
  #clearWindow(): void {
    const { people } = this.site
    for (let i = 0; i < people.count; i++) {
      if (people.purpose[i] !== PURPOSE.window || people.subject[i] !== this.place) continue
      if (people.stage[i] !== STAGE.follow) this.errands.resume(i)
    }
  }

  #put(i: number, { x, z, heading, presence, act }: Stance): Patron | null {
    if (i < 0) return null
    const { people, doors, grid } = this.site
    people.x[i] = x
    people.z[i] = z
    people.heading[i] = heading
    people.vx[i] = people.vz[i] = people.wantX[i] = people.wantZ[i] = people.fading[i] = 0
    people.fade[i] = presence
    people.act[i] = act
    people.leg[i] = 2 * doors.piece[this.place]
    const patron = this.#lend(i)
    grid.update(i)
    this.bearing.start(i)
    return patron
  }

  #lend(i: number): Patron {
    return new Loan(this.site, this.errands, this.bearing, i, this.place)
  }
}
