import { headingOf } from '../../base/math.js'
import type { Spot } from '../../plan/plan.js'
import { DISSOLVE } from './arrivals.js'
import type { Errands } from './errands.js'
import { CLIP, DOING, FOR_EVER, PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf, ticks } from './units.js'
import { ANY_WAY } from './wayfinder.js'

/** Metres from the tail at which someone is handed over, and that it may be from a walk. */
const REACH = { tail: 0.95, walk: 40 } as const
/** Seconds after which someone who has not got into the queue thinks better of it. */
const PATIENCE = 75
/** Seconds that someone stands short of the tail before they try for it again. */
const WAIT = 2

/** The gig drew them, or they were turning in anyway, or the app sent them. */
export type Reason = 'drawn' | 'passing' | 'sent'

interface Comer {
  slot: number
  reason: Reason
  /** False while they have yet to come out on to the street. */
  underWay: boolean
  /** The tick at which they give up. Those whom the app has sent never do, and go first. */
  until: number
}

/** Those who are on their way to one queue, whose tail moves as they come. Each is held. */
export class Comers {
  tail: Spot | null = null
  readonly #comers: Comer[] = []

  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
    private readonly place: number,
  ) {}

  count(reason: Reason): number {
    let count = 0
    for (let k = 0; k < this.#comers.length; k++) if (this.#comers[k].reason === reason) count++
    return count
  }

  /** With `null` there is no queue, and they all walk on. */
  moveTail(tail: Spot | null): void {
    this.tail = tail
    if (!tail) while (this.#comers.length > 0) this.#turnAway(0)
  }

  /** Starts a walker toward the tail if it is within some whole metres by the walks, and says whether it is. */
  add(i: number, limit: number, reason: Reason): boolean {
    if (!this.#setOut(i, limit)) return false
    const earlier = this.#comers.findIndex(({ slot }) => slot === i)
    this.#hold(i, true, reason)
    if (earlier >= 0) this.#remove(earlier)
    this.#comers.sort((a, b) => Number(b.reason === 'sent') - Number(a.reason === 'sent'))
    return true
  }

  /** The same for someone who sets out as soon as they are on a walk. */
  expect(i: number): void {
    this.#hold(i, false, 'drawn')
  }

  step(): void {
    const { people } = this.site
    for (let k = this.#comers.length - 1; k >= 0; k--) {
      const comer = this.#comers[k]
      const i = comer.slot
      if (comer.until <= people.tick) this.#turnAway(k)
      else if (this.#isComing(i)) this.#follow(comer)
      else if (comer.underWay || people.purpose[i] === PURPOSE.gig) this.#remove(k)
      else if (people.stage[i] === STAGE.walk && (people.holds[i] > 1 || !this.#setOut(i, ANY_WAY))) this.#remove(k)
    }
  }

  /** The slot of someone who is at the tail, and is no longer held, or −1. */
  take(): number {
    for (let k = 0; k < this.#comers.length; k++) {
      const i = this.#comers[k].slot
      if (!this.#isComing(i) || this.#fromTail(i) > REACH.tail) continue
      this.#remove(k)
      return i
    }
    return -1
  }

  #setOut(i: number, limit: number): boolean {
    const { people, network, barriers, doors } = this.site
    const { tail, place } = this
    const piece = tail ? network.nearest(tail[0], tail[1], REACH.walk, barriers) : -1
    if (!tail || piece < 0) return false
    people.spotX[i] = tail[0]
    people.spotZ[i] = tail[1]
    people.face[i] = headingOf(doors.matX[place] - tail[0], doors.matZ[place] - tail[1])
    people.act[i] = CLIP.idle
    people.role[i] = DOING.standing
    people.stay[i] = ticks(PATIENCE)
    return this.errands.begin(i, PURPOSE.gig, place, piece, limit)
  }

  #follow(comer: Comer): void {
    const { people } = this.site
    const i = comer.slot
    const stage = people.stage[i]
    comer.underWay = true
    people.spotX[i] = this.tail![0]
    people.spotZ[i] = this.tail![1]
    if (stage === STAGE.approach && (people.goalX[i] !== people.spotX[i] || people.goalZ[i] !== people.spotZ[i]))
      this.errands.approach(i)
    if (stage !== STAGE.stand) return
    const stood = people.stay[i] - (people.until[i] - people.tick)
    if (stood < ticks(WAIT)) return
    if (this.#fromTail(i) > REACH.tail) this.errands.approach(i)
    else this.errands.hold(i, STAGE.stand, people.stay[i])
  }

  #isComing(i: number): boolean {
    const { purpose, subject, stage } = this.site.people
    return purpose[i] === PURPOSE.gig && subject[i] === this.place && stage[i] <= STAGE.stand
  }

  #fromTail(i: number): number {
    const { x, z } = this.site.people
    return lengthOf(x[i] - this.tail![0], z[i] - this.tail![1])
  }

  #hold(i: number, underWay: boolean, reason: Reason): void {
    const { people } = this.site
    people.holds[i]++
    people.leaving[i] = -1
    people.fading[i] = DISSOLVE
    this.#comers.push({
      slot: i,
      reason,
      underWay,
      until: reason === 'sent' ? FOR_EVER : people.tick + ticks(PATIENCE),
    })
  }

  #turnAway(k: number): void {
    const { people } = this.site
    const i = this.#comers[k].slot
    this.#remove(k)
    if (!this.#isComing(i)) return
    people.boredUntil[i] = people.tick + ticks(PATIENCE)
    this.errands.resume(i)
  }

  #remove(k: number): void {
    this.site.people.holds[this.#comers.splice(k, 1)[0].slot]--
  }
}
