import { Alarms } from './alarms.js'
import { Arrivals } from './arrivals.js'
import { Attractions } from './attractions.js'
import { Bearing } from './bearing.js'
import { Census } from './census.js'
import { Errands } from './errands.js'
import { Mind } from './mind.js'
import { Mover } from './mover.js'
import type { Settings } from './options.js'
import { Orders } from './orders.js'
import { PURPOSE, STAGE } from './people.js'
import { Recruits } from './recruits.js'
import { Repertoire } from './repertoire.js'
import type { Site } from './site.js'
import { Venue } from './venue.js'

/** Metres from the focus past which people move in strides of 2, 4 and 8 ticks. */
const COARSE = { two: 24, four: 48, eight: 90 } as const

/** Slots in a block, as a power of two. */
const BLOCK_BITS = 6

/** The order of work in one fixed step. */
export class Simulation {
  readonly repertoire = new Repertoire()
  readonly census: Census
  readonly alarms: Alarms
  readonly attractions: Attractions
  readonly orders: Orders
  readonly #errands: Errands
  readonly #mind: Mind
  readonly #mover: Mover
  readonly #bearing: Bearing
  readonly #recruits: Recruits
  readonly #venues = new Map<number, Venue>()
  readonly #coarse: boolean

  constructor(
    private readonly site: Site,
    settings: Settings,
  ) {
    const errands = (this.#errands = new Errands(site))
    const mind = (this.#mind = new Mind(site, errands, settings.behaviours, this.repertoire))
    this.#mover = new Mover(site)
    this.#bearing = new Bearing(site, errands.doorway)
    this.#coarse = settings.coarse
    const arrivals = new Arrivals(site, errands, mind, this.#mover.contacts, this.#bearing)
    this.census = new Census(site, errands, mind, arrivals)
    this.#recruits = new Recruits(site, this.census, arrivals)
    this.alarms = new Alarms(site, errands)
    this.attractions = new Attractions(site, errands)
    this.orders = new Orders(site, errands, mind)
  }

  venueAt(place: number): Venue {
    if (!this.#venues.has(place))
      this.#venues.set(place, new Venue(this.site, place, this.#errands, this.#mind, this.#bearing, this.#recruits))
    return this.#venues.get(place)!
  }

  /** Reads the world, and brings out or sends home whoever that calls for. */
  muster(): void {
    this.site.mood.read()
    this.census.step()
  }

  step(): void {
    const { people } = this.site
    const { due, stage } = people
    const tick = ++people.tick
    this.muster()
    this.alarms.step()
    this.orders.step()
    for (let i = 0; i < people.count; i++) if (due[i] <= tick && stage[i] !== STAGE.empty) this.#stride(i)
  }

  #stride(i: number): void {
    const { people } = this.site
    const errands = this.#errands
    const { tick } = people
    if (people.stage[i] >= STAGE.led) {
      if (people.stage[i] === STAGE.led) return
      errands.doorway.wait(i)
    } else if (people.until[i] <= tick) {
      errands.expire(i)
      if (this.#isFree(i)) this.attractions.tempt(i)
    }
    if (people.fading[i] < 0 && people.fade[i] <= 0) return this.census.release(i)
    if (people.odometer[i] <= 0 && this.#isFree(i)) this.#mind.decide(i)

    // Each block of slots has its own beat, which spreads the work evenly and reads memory in runs.
    const longest = this.#coarse ? this.#longestStride(i) : 1
    const stride = longest - ((tick + (i >> BLOCK_BITS)) & (longest - 1))
    people.stride[i] = stride
    people.due[i] = tick + stride
    const arrived = this.#mover.move(i)
    if (people.stage[i] === STAGE.enter ? errands.doorway.isThrough(i) : arrived) errands.arrive(i)
    this.#bearing.update(i)
  }

  /** Whether someone is walking with nothing in mind, and anyone with them is at their side. */
  #isFree(i: number): boolean {
    const { people, network } = this.site
    if (people.stage[i] !== STAGE.walk || people.purpose[i] !== PURPOSE.none) return false
    if (people.leaving[i] >= 0 || people.runUntil[i] > people.tick || network.crossing[people.leg[i] >> 1]) return false
    return people.partner[i] < 0 || people.stage[people.partner[i]] === STAGE.follow
  }

  #longestStride(i: number): number {
    const { people, mood } = this.site
    const x = people.x[i] - mood.focus.x
    const z = people.z[i] - mood.focus.z
    const squared = x * x + z * z
    if (squared < COARSE.two ** 2 || people.holds[i] > 0) return 1
    return squared < COARSE.four ** 2 ? 2 : squared < COARSE.eight ** 2 ? 4 : 8
  }
}
