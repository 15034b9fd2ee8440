import { Table } from './table.js'
import { ACTIVITIES } from './types.js'

/** How someone moves. Those up to `flee` steer round others, and those up to `stand` are free to be interrupted. */
export const STAGE = {
  walk: 0,
  follow: 1,
  /** Straight from a walk to a spot, and back. */
  approach: 2,
  rejoin: 3,
  flee: 4,
  stand: 5,
  enter: 6,
  exit: 7,
  /** The last half step to a seat, turning round. */
  settle: 8,
  sitDown: 9,
  sit: 10,
  standUp: 11,
  /** Moved by a gig, in its queue or through its door. */
  led: 12,
  inside: 13,
  empty: 14,
} as const

/** What someone is on the way to, or at. */
export const PURPOSE = { none: 0, pause: 1, window: 2, seat: 3, visit: 4, watch: 5, spot: 6, gig: 7 } as const

/** The `until` of someone whom a gig has. */
export const FOR_EVER = 2 ** 30 - 1

/** `People.doing` counts along `ACTIVITIES`, and then along the user's behaviours. */
export const DOING = /* @__PURE__ */ (() => Object.fromEntries(ACTIVITIES.map((name, i) => [name, i])))() as Record<
  (typeof ACTIVITIES)[number],
  number
>

/** Places in `FIGURE_CLIPS`. */
export const CLIP = { idle: 0, walk: 1, run: 2, sitDown: 3, sit: 4, standUp: 5, lookAround: 6, talk: 7 } as const

/** The state of everyone who is about, by slot. Times are in the crowd's ticks, and −1 is none. */
export class People extends Table {
  /** Slots from this one on are empty. */
  count = 0
  tick = 0
  readonly #free = this.column(Int32Array)
  #freeCount = 0

  // Who they are. All of someone's random streams follow from the key.
  readonly key = this.column(Int32Array)
  readonly chunk = this.column(Int32Array)
  readonly index = this.column(Int32Array)
  readonly look = this.column(Uint32Array)
  readonly height = this.column(Float32Array)
  readonly pace = this.column(Float32Array)
  /** They are out while the share of their chunk that is out is above this. */
  readonly rank = this.column(Float32Array)
  readonly partner = this.column(Int32Array)
  readonly follows = this.column(Uint8Array)
  readonly holds = this.column(Uint16Array)
  /** Counts their draws. */
  readonly beat = this.column(Int32Array)

  // Their latest move, which takes `stride` ticks and ends at `due`. The `by` arrays hold what it changed.
  readonly due = this.column(Int32Array)
  readonly stride = this.column(Uint8Array)
  readonly x = this.column(Float64Array)
  readonly z = this.column(Float64Array)
  readonly heading = this.column(Float32Array)
  readonly byX = this.column(Float32Array)
  readonly byZ = this.column(Float32Array)
  readonly byHeading = this.column(Float32Array)
  readonly vx = this.column(Float32Array)
  readonly vz = this.column(Float32Array)
  /** The direction that they would take with nobody about. */
  readonly wishX = this.column(Float32Array)
  readonly wishZ = this.column(Float32Array)
  /** The velocity that they would have. */
  readonly wantX = this.column(Float32Array)
  readonly wantZ = this.column(Float32Array)
  /** Until when nothing solid can be near. */
  readonly clearUntil = this.column(Int32Array)
  /** When to look for the user's obstacles again. */
  readonly solidsAt = this.column(Int32Array)

  // Where they are going: along the line `dir` through `goal`, until within `reach` of that.
  readonly goalX = this.column(Float64Array)
  readonly goalZ = this.column(Float64Array)
  readonly dirX = this.column(Float32Array)
  readonly dirZ = this.column(Float32Array)
  readonly reach = this.column(Float32Array)
  readonly leg = this.column(Int32Array)
  readonly nextLeg = this.column(Int32Array)
  /** From −1, the left edge of a walk, to 1. */
  readonly lane = this.column(Float32Array)
  /** The far point that draws their turns, or NaN. */
  readonly aimX = this.column(Float64Array)
  readonly aimZ = this.column(Float64Array)
  /** Metres to the goal when it was last checked, and how many checks in a row found no progress. */
  readonly left = this.column(Float32Array)
  readonly stuck = this.column(Uint8Array)

  // What they are doing.
  readonly stage = this.column(Uint8Array).fill(STAGE.empty)
  readonly purpose = this.column(Uint8Array)
  readonly doing = this.column(Uint8Array)
  /** When the stage ends, or on foot when progress is next checked. */
  readonly until = this.column(Int32Array)
  /** Metres to walk before the next decision. */
  readonly odometer = this.column(Float32Array)
  /** The place, seat or attraction of the purpose, and the piece that it is reached from. */
  readonly subject = this.column(Int32Array)
  readonly target = this.column(Int32Array)
  readonly spotX = this.column(Float64Array)
  readonly spotZ = this.column(Float64Array)
  /** What to do at the spot: the heading, the clip, the activity and the ticks. */
  readonly face = this.column(Float32Array)
  readonly act = this.column(Uint8Array)
  readonly role = this.column(Uint8Array)
  readonly stay = this.column(Int32Array)
  /** When they went indoors. */
  readonly since = this.column(Int32Array)
  /** Until when they run from `alarm`, and take no notice of attractions. */
  readonly runUntil = this.column(Int32Array)
  readonly boredUntil = this.column(Int32Array)
  readonly alarmX = this.column(Float64Array)
  readonly alarmZ = this.column(Float64Array)
  /** For those who are going home, when they next look for a way out of view. */
  readonly leaving = this.column(Int32Array)

  // How they look. `fade` moves by `fading` a tick, and `presence` is that and any doorway together.
  readonly fade = this.column(Float32Array)
  readonly fading = this.column(Float32Array)
  readonly presence = this.column(Float32Array)
  readonly byPresence = this.column(Float32Array)
  /** Metres a second, smoothed. */
  readonly speed = this.column(Float32Array)
  readonly clip = this.column(Uint8Array)
  readonly along = this.column(Float32Array)
  readonly byAlong = this.column(Float32Array)
  readonly lastClip = this.column(Uint8Array)
  readonly lastAlong = this.column(Float32Array)
  readonly byLastAlong = this.column(Float32Array)
  /** When the crossfade from `lastClip` began. */
  readonly changed = this.column(Int32Array)
  readonly gaze = this.column(Float32Array)
  readonly headTurn = this.column(Float32Array)
  readonly byHeadTurn = this.column(Float32Array)
  readonly umbrella = this.column(Float32Array)
  /** Whether they have not been drawn yet. */
  readonly fresh = this.column(Uint8Array)

  get vacancies(): number {
    return this.capacity - this.count + this.#freeCount
  }

  /** An empty slot, of which there must be one. */
  take(): number {
    return this.#freeCount > 0 ? this.#free[--this.#freeCount] : this.count++
  }

  release(i: number): void {
    this.stage[i] = STAGE.empty
    this.#free[this.#freeCount++] = i
  }

  /** Lets a pair go their own ways. */
  part(i: number): void {
    const other = this.partner[i]
    if (other < 0) return
    this.partner[i] = this.partner[other] = -1
    this.follows[i] = this.follows[other] = 0
  }
}
