import type { LaidPlace } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { VenueDoor } from '../../world/show.js'
import type { Guest } from '../../world/townspeople.js'
import { Goer } from './goer.js'
import type { Queue } from './queue.js'
import { insideOf, matOf, type Home, type Ways } from './ways.js'

/** The most people that one gig moves on the street. */
export const MOST_GOERS = 48
/** Of those, how many are kept for the queue and those who come to it or go in. */
const FOR_QUEUE = 20
/** Metres from the door within which someone waits for it to be clear. */
const THRESHOLD = 1.7
/** Seconds for which someone takes up the doorway, going in and coming out. */
const PASSING = { in: 2, out: 1.6 } as const
/** Seconds for which someone who is let in gives way to the crowd at the door. */
const GIVE_WAY = 4
/** Metres from the tail at which a stranger joins. */
const JOIN = 0.95
/** Metres from a door within which someone is passing it. */
const AT_DOOR = 0.9

/** Why someone who is not in the queue is on the street. */
type Errand =
  | { kind: 'coming'; goer: Goer }
  | { kind: 'entering'; goer: Goer; hasDoor: boolean; waited: number }
  | { kind: 'leaving'; goer: Goer; home: Home | null }

export interface ForecourtHost {
  readonly door: VenueDoor | null
  readonly queue: Queue
  /** Somewhere for a stranger to come from or go to. */
  home(): Home
  onInside(goer: Goer): void
}

/** Moves everyone whom a gig has on the street: to the queue, through the door, and away. */
export class Forecourt {
  readonly everyone: Goer[] = []
  readonly #errands: Errand[] = []
  /** Strangers who wait inside for their turn to come out. */
  readonly #leavers: Guest[] = []
  /** Seconds for which one of its own has the doorway. */
  #busy = 0

  constructor(
    private readonly place: LaidPlace,
    private readonly ways: Ways,
    private readonly host: ForecourtHost,
  ) {}

  get idle(): boolean {
    return this.everyone.length + this.#leavers.length === 0
  }

  get coming(): number {
    let count = 0
    for (let k = 0; k < this.#errands.length; k++) if (this.#errands[k].kind === 'coming') count++
    return count
  }

  get crowded(): boolean {
    return this.everyone.length >= MOST_GOERS
  }

  /** Puts someone in the queue, which must have a vacancy. */
  enqueue(goer: Goer): void {
    this.everyone.push(goer)
    this.host.queue.add(goer)
  }

  /** Starts a stranger toward the queue. */
  bring(guest: Guest): void {
    const { at, place } = this.host.home()
    const { line, vacancy } = this.host.queue
    const goer = this.#appear(guest, place, at)
    goer.go([at, ...this.ways.between(at, (vacancy ?? line.at(-1)!).aside)])
    this.#errands.push({ kind: 'coming', goer })
  }

  /** Has a stranger come out of the venue and go home. */
  letOut(guest: Guest): void {
    this.#leavers.push(guest)
  }

  readonly enter = (goer: Goer): void => {
    goer.go([...this.ways.between(goer.spot, matOf(this.place)), insideOf(this.place)])
    this.#errands.push({ kind: 'entering', goer, hasDoor: false, waited: 0 })
  }

  /** One of the crowd goes back to it from a step away, and a stranger goes home. */
  readonly leave = (goer: Goer, step: Spot): void => {
    goer.go([step])
    this.#errands.push({ kind: 'leaving', goer, home: null })
  }

  /** Sends away those who were on their way to the queue. */
  turnAway(): void {
    for (const errand of this.#errands.filter(({ kind }) => kind === 'coming')) {
      this.#end(errand)
      this.leave(errand.goer, errand.goer.way[0] ?? errand.goer.spot)
    }
  }

  step(): void {
    const errands = this.#errands
    this.#busy -= FIXED_STEP
    this.host.queue.step(this.everyone, this.enter, this.leave)
    for (let k = 0; k < this.everyone.length; k++) this.#move(this.everyone[k])
    for (let k = errands.length - 1; k >= 0; k--) this.#review(errands[k])
    if (this.#leavers.length > 0 && this.everyone.length < MOST_GOERS - FOR_QUEUE && this.#takeDoor(PASSING.out, false))
      this.leave(this.#appear(this.#leavers.shift()!, this.place, matOf(this.place)), matOf(this.place))
  }

  /** Gives everyone up at once. Returns those who were on their way in, who are the caller's to settle. */
  clear(): Goer[] {
    const entering = this.#errands.filter(({ kind }) => kind === 'entering').map(({ goer }) => goer)
    for (const goer of this.everyone) if (!entering.includes(goer)) goer.patron?.dismiss()
    this.everyone.length = this.#errands.length = this.#leavers.length = 0
    return entering
  }

  #appear(guest: Guest, place: LaidPlace | null, otherwise: Spot): Goer {
    const goer = new Goer(guest, null, place ? insideOf(place) : otherwise, place?.facing ?? 0)
    goer.door = place
    goer.presence = 0
    this.everyone.push(goer)
    return goer
  }

  #move(goer: Goer): void {
    let entering = false
    let waits = false
    for (let k = 0; k < this.#errands.length; k++) {
      const errand = this.#errands[k]
      if (errand.goer !== goer || errand.kind !== 'entering') continue
      const near = goer.way.length <= 2 && goer.from(this.place.door) < THRESHOLD
      if (near && !errand.hasDoor) errand.hasDoor = this.#takeDoor(PASSING.in, (errand.waited += FIXED_STEP) > GIVE_WAY)
      if (errand.hasDoor) goer.door = this.place
      waits = near && !errand.hasDoor
      entering = errand.hasDoor
    }
    goer.step(this.everyone, waits)
    goer.patron?.lead(goer, entering ? 'entering' : 'queuing')
  }

  #takeDoor(seconds: number, insist: boolean): boolean {
    const { door } = this.host
    if (this.#busy > 0 || (door?.busy && !insist)) return false
    door?.reserve(seconds)
    this.#busy = seconds
    return true
  }

  #review(errand: Errand): void {
    const { goer } = errand
    if (errand.kind === 'entering') {
      if (goer.presence > 0 || !errand.hasDoor) return
      this.#remove(errand)
      return this.host.onInside(goer)
    }
    if (goer.door && goer.from(goer.door.door) > AT_DOOR) goer.door = null
    if (errand.kind === 'coming') return this.#join(errand)
    if (!errand.home) return goer.way.length === 0 ? this.#setOff(errand) : undefined
    const { place } = errand.home
    if (place && goer.way.length === 1) goer.door = place
    goer.fading = !place && goer.way.length === 0
    if (goer.presence === 0) this.#remove(errand)
  }

  #join(errand: Errand): void {
    const { goer } = errand
    const { vacancy } = this.host.queue
    if (!vacancy || goer.way.length > 2) return
    if (goer.from(vacancy.at) > JOIN) return goer.way.length === 0 ? goer.go([vacancy.aside]) : undefined
    this.#end(errand)
    this.host.queue.add(goer)
  }

  #setOff(errand: Errand & { kind: 'leaving' }): void {
    const { goer } = errand
    if (goer.patron) {
      this.#remove(errand)
      return goer.patron.dismiss()
    }
    const { at, place } = (errand.home = this.host.home())
    goer.go([...this.ways.between(goer.spot, at), ...(place ? [insideOf(place)] : [])])
  }

  #end(errand: Errand): void {
    this.#errands.splice(this.#errands.indexOf(errand), 1)
  }

  #remove(errand: Errand): void {
    this.#end(errand)
    this.everyone.splice(this.everyone.indexOf(errand.goer), 1)
  }
}
