import { headingOf } from '../../base/math.js'
import type { Spot } from '../../plan/plan.js'
import type { Errands } from './errands.js'
import type { Mind } from './mind.js'
import { CLIP, DOING, PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import type { SendResult } from './types.js'
import { ticks } from './units.js'
import { ANY_WAY } from './wayfinder.js'

/** Metres from a walk that a spot may be. */
const OFF_WALK = 40
/** Seconds that they stand at a spot before they walk on. */
const WAIT = 5
/** Times that they set out before something in the way makes a target unreachable. */
const TRIES = 3

interface Order {
  slot: number
  /** A place's index, or −1 for the spot. */
  place: number
  spot: Spot
  piece: number
  tries: number
  underWay: boolean
  settle(result: SendResult): void
}

/** People whom the app has sent somewhere. Each is held until it is settled. */
export class Orders {
  readonly #orders: Order[] = []

  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
    private readonly mind: Mind,
  ) {}

  send(slot: number, target: Spot | number): Promise<SendResult> {
    const { people, network, barriers, doors, router } = this.site
    const place = typeof target === 'number' ? target : -1
    const spot: Spot = typeof target === 'number' ? [doors.x[place], doors.z[place]] : target
    const piece = place < 0 ? network.nearest(...spot, OFF_WALK, barriers) : doors.piece[place]
    const earlier = this.#orders.findIndex((order) => order.slot === slot)
    if (earlier >= 0) this.#settle(earlier, 'cancelled')
    if (piece < 0 || router.toward(network.start[people.leg[slot]], piece, ANY_WAY) < 0)
      return Promise.resolve('unreachable')
    people.holds[slot]++
    return new Promise((settle) => this.#orders.push({ slot, place, spot, piece, tries: 0, underWay: false, settle }))
  }

  step(): void {
    for (let k = this.#orders.length - 1; k >= 0; k--) {
      const result = this.#advance(this.#orders[k])
      if (result) this.#settle(k, result)
    }
  }

  cancelAll(): void {
    while (this.#orders.length > 0) this.#settle(this.#orders.length - 1, 'cancelled')
  }

  #settle(k: number, result: SendResult): void {
    const [{ slot, settle }] = this.#orders.splice(k, 1)
    this.site.people.holds[slot]--
    settle(result)
  }

  #advance(order: Order): SendResult | null {
    const { people, doors } = this.site
    const { slot: i, place, spot } = order
    const stage = people.stage[i]
    if (stage === STAGE.inside && people.subject[i] === place) return 'arrived'
    if (place >= 0 && !doors.isOpen(place)) return 'unreachable'
    if (people.runUntil[i] > people.tick) {
      order.underWay = false
      return null
    }
    const atGig = people.purpose[i] === PURPOSE.gig && stage !== STAGE.exit
    if (atGig && people.subject[i] === place && (order.underWay || stage === STAGE.led)) return null
    if (order.underWay && people.purpose[i] === (place < 0 ? PURPOSE.spot : PURPOSE.visit))
      return stage === STAGE.stand ? 'arrived' : null
    if (order.underWay && ++order.tries === TRIES) return 'unreachable'
    order.underWay = false
    people.leaving[i] = -1
    this.errands.split(i)
    // A gig lets people out of its queue when they are wanted, but keeps its audience.
    if (stage === STAGE.sit || stage === STAGE.led || (stage === STAGE.inside && !atGig)) people.until[i] = people.tick
    if (stage === STAGE.stand || stage === STAGE.approach) this.errands.resume(i)
    if (people.stage[i] !== STAGE.walk) return null

    this.errands.drop(i)
    order.underWay = true
    if (place >= 0) return this.mind.call(i, place) ? null : 'unreachable'
    people.spotX[i] = spot[0]
    people.spotZ[i] = spot[1]
    people.face[i] = headingOf(spot[0] - people.x[i], spot[1] - people.z[i])
    people.act[i] = CLIP.idle
    people.role[i] = DOING.standing
    people.stay[i] = ticks(WAIT)
    return this.errands.begin(i, PURPOSE.spot, -1, order.piece, ANY_WAY) ? null : 'unreachable'
  }
}
