import type { RandomStream } from '../../base/random.js'
import { FIXED_STEP } from '../../world/clock.js'
import { LENGTH } from './line.js'
import type { Queue } from './queue.js'

type Span = readonly [least: number, most: number]

/** Seconds between admissions. */
const PACE = { brisk: [8, 14], slow: [18, 30] } as const
/** Seconds more that the head is kept waiting while the queue is shorter than it should be. */
const LINGER = 6
/** Seconds for which it aims at one length of queue. */
const AIM: Span = [40, 90]
/** Seconds that it waits for a passer-by before someone is fetched, and the same when the queue is too short. */
const FETCH = { usual: 3, short: 1.5 } as const

/** The timing of a door: how long its queue should be, and when the next goes in. */
export class Doorkeeper {
  /** How many it would like in the queue. */
  aim = 0
  /** Seconds until each of these. */
  #reaim = 0
  #admit = 0
  /** Seconds for which the queue has lacked someone. */
  #lacking = 0

  constructor(private readonly random: RandomStream) {}

  open(interval: number | undefined): void {
    this.#pickAim()
    this.#lacking = 0
    this.admitted(false, interval)
  }

  step(): void {
    this.#admit -= FIXED_STEP
    if ((this.#reaim -= FIXED_STEP) <= 0) this.#pickAim()
  }

  /** Whether it is the head's turn. A queue is never run down below its least, unless it has room for no more. */
  admits({ ready, waiting, capacity }: Queue, interval: number | undefined): boolean {
    const short = waiting.length < Math.min(this.aim - 1, capacity)
    const due = this.#admit + (short && interval === undefined ? LINGER : 0) <= 0
    return due && ready && (waiting.length > LENGTH.least || waiting.length === capacity)
  }

  admitted(slow: boolean, interval: number | undefined): void {
    this.#admit = interval ?? this.#within(slow ? PACE.slow : PACE.brisk)
  }

  /** Whether to fetch someone in this step, given how many are in the queue or on their way to it. */
  fetches(count: number, wanted: number): boolean {
    this.#lacking = count < wanted ? this.#lacking + FIXED_STEP : 0
    if (this.#lacking < (count > LENGTH.least ? FETCH.usual : FETCH.short)) return false
    this.#lacking = 0
    return true
  }

  #pickAim(): void {
    // One more than the least, since one is always about to go in.
    this.aim = this.random.int(LENGTH.least + 1, LENGTH.most)
    this.#reaim = this.#within(AIM)
  }

  #within([least, most]: Span): number {
    return this.random.range(least, most)
  }
}
