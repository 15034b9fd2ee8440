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
  inside: 12,
  empty: 13,
} as const

/** What someone is on the way to, or at. */
export const PURPOSE = { none: 0, pause: 1, window: 2, seat: 3, visit: 4, watch: 5, spot: 6 } as const

/** `People.doing` counts along `ACTIVITIES`, and then along the user's behaviours. */
export const DOING = /* @__PURE__ */ (() => Object.fromEntries(ACTIVITIES.map((name, i) => [name, i])))() as Record<
  (typeof ACTIVITIES)[number],
  number
>

/** Places in `FIGURE_CLIPS`. */
export const CLIP = { idle: 0, walk: 1, run: 2, sitDown: 3, sit: 4, standUp: 5, lookAround: 6, talk: 7 } as const

/** A base class, so that the fields below can be sized where they are declared. */
class Sized {
  constructor(readonly capacity: number) {}
}

/** The state of everyone who is about, by slot. Times are in the crowd's ticks, and −1 is none. */
export class People extends Sized {
  /** Slots from this one on are empty. */
  count = 0
  tick = 0
  readonly #free = new Int32Array(this.capacity)
  #freeCount = 0

  // Who they are. All of someone's random streams follow from the key.
  readonly key = new Int32Array(this.capacity)
  readonly chunk = new Int32Array(this.capacity)
  readonly index = new Int32Array(this.capacity)
  readonly look = new Uint32Array(this.capacity)
  readonly height = new Float32Array(this.capacity)
  readonly pace = new Float32Array(this.capacity)
  /** They are out while the share of their chunk that is out is above this. */
  readonly rank = new Float32Array(this.capacity)
  readonly partner = new Int32Array(this.capacity)
  readonly follows = new Uint8Array(this.capacity)
  readonly holds = new Uint16Array(this.capacity)
  /** Counts their draws. */
  readonly beat = new Int32Array(this.capacity)

  // Their latest move, which takes `stride` ticks and ends at `due`. The `by` arrays hold what it changed.
  readonly due = new Int32Array(this.capacity)
  readonly stride = new Uint8Array(this.capacity)
  readonly x = new Float64Array(this.capacity)
  readonly z = new Float64Array(this.capacity)
  readonly heading = new Float32Array(this.capacity)
  readonly byX = new Float32Array(this.capacity)
  readonly byZ = new Float32Array(this.capacity)
  readonly byHeading = new Float32Array(this.capacity)
  readonly vx = new Float32Array(this.capacity)
  readonly vz = new Float32Array(this.capacity)
  /** The direction that they would take with nobody about. */
  readonly wishX = new Float32Array(this.capacity)
  readonly wishZ = new Float32Array(this.capacity)
  /** Until when nothing solid can be near. */
  readonly clearUntil = new Int32Array(this.capacity)
  /** When to look for the user's obstacles again. */
  readonly solidsAt = new Int32Array(this.capacity)

  // Where they are going: along the line `dir` through `goal`, until within `reach` of that.
  readonly goalX = new Float64Array(this.capacity)
  readonly goalZ = new Float64Array(this.capacity)
  readonly dirX = new Float32Array(this.capacity)
  readonly dirZ = new Float32Array(this.capacity)
  readonly reach = new Float32Array(this.capacity)
  readonly leg = new Int32Array(this.capacity)
  readonly nextLeg = new Int32Array(this.capacity)
  /** From −1, the left edge of a walk, to 1. */
  readonly lane = new Float32Array(this.capacity)
  /** The far point that draws their turns, or NaN. */
  readonly aimX = new Float64Array(this.capacity)
  readonly aimZ = new Float64Array(this.capacity)
  /** Metres to the goal when it was last checked, and how many checks in a row found no progress. */
  readonly left = new Float32Array(this.capacity)
  readonly stuck = new Uint8Array(this.capacity)

  // What they are doing.
  readonly stage = new Uint8Array(this.capacity).fill(STAGE.empty)
  readonly purpose = new Uint8Array(this.capacity)
  readonly doing = new Uint8Array(this.capacity)
  /** When the stage ends, or on foot when progress is next checked. */
  readonly until = new Int32Array(this.capacity)
  /** Metres to walk before the next decision. */
  readonly odometer = new Float32Array(this.capacity)
  /** The place, seat or attraction of the purpose, and the piece that it is reached from. */
  readonly subject = new Int32Array(this.capacity)
  readonly target = new Int32Array(this.capacity)
  readonly spotX = new Float64Array(this.capacity)
  readonly spotZ = new Float64Array(this.capacity)
  /** What to do at the spot: the heading, the clip, the activity and the ticks. */
  readonly face = new Float32Array(this.capacity)
  readonly act = new Uint8Array(this.capacity)
  readonly role = new Uint8Array(this.capacity)
  readonly stay = new Int32Array(this.capacity)
  /** When they went indoors. */
  readonly since = new Int32Array(this.capacity)
  /** Until when they run from `alarm`, and take no notice of attractions. */
  readonly runUntil = new Int32Array(this.capacity)
  readonly boredUntil = new Int32Array(this.capacity)
  readonly alarmX = new Float64Array(this.capacity)
  readonly alarmZ = new Float64Array(this.capacity)
  /** For those who are going home, when they next look for a way out of view. */
  readonly leaving = new Int32Array(this.capacity)

  // How they look. `fade` moves by `fading` a tick, and `presence` is that and any doorway together.
  readonly fade = new Float32Array(this.capacity)
  readonly fading = new Float32Array(this.capacity)
  readonly presence = new Float32Array(this.capacity)
  readonly byPresence = new Float32Array(this.capacity)
  /** Metres a second, smoothed. */
  readonly speed = new Float32Array(this.capacity)
  readonly clip = new Uint8Array(this.capacity)
  readonly along = new Float32Array(this.capacity)
  readonly byAlong = new Float32Array(this.capacity)
  readonly lastClip = new Uint8Array(this.capacity)
  readonly lastAlong = new Float32Array(this.capacity)
  readonly byLastAlong = new Float32Array(this.capacity)
  /** When the crossfade from `lastClip` began. */
  readonly changed = new Int32Array(this.capacity)
  readonly gaze = new Float32Array(this.capacity)
  readonly headTurn = new Float32Array(this.capacity)
  readonly byHeadTurn = new Float32Array(this.capacity)
  readonly umbrella = new Float32Array(this.capacity)
  /** Whether they have not been drawn yet. */
  readonly fresh = new Uint8Array(this.capacity)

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
