import { clamp, headingOf, lerp } from '../../base/math.js'
import { DOOR } from './doors.js'
import { DOING, PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import { ticks } from './units.js'
import type { Wayfinder } from './wayfinder.js'

/** Seconds inside: the least, the most that is planned, and the most with a wait for the doorway. */
export const STAY = { least: 5, most: 18, limit: 19.5 } as const
/** Seconds of a visit, from a chance of 0 to 1. Most are long, which leaves time to walk to a shelf and back. */
export const stayOf = (chance: number): number => lerp(STAY.most, STAY.least, chance ** 4)
/** Seconds that one person takes up a doorway. */
const PASSING = 0.7
/** Seconds for which someone who leaves a gig gives way to those coming in. */
const GIVE_WAY = 4
/** Metres from the inner end of the doorway, and from the mat, at which they are there. */
const REACH = { in: 0.1, out: 0.3 } as const

/** Takes people through a door, and out of it again. The place is their `subject`. */
export class Doorway {
  constructor(
    private readonly site: Site,
    private readonly way: Wayfinder,
  ) {}

  enter(i: number): void {
    const { people, doors } = this.site
    const place = people.subject[i]
    const depth = DOOR.depth + REACH.in
    people.stage[i] = STAGE.enter
    people.doing[i] = DOING.entering
    people.goalX[i] = doors.x[place] - doors.outX[place] * depth
    people.goalZ[i] = doors.z[place] - doors.outZ[place] * depth
    doors.busyUntil[place] = people.tick + ticks(2 * PASSING)
    this.way.beeline(i, REACH.in)
  }

  /** Whether someone who is entering is all the way in. */
  isThrough(i: number): boolean {
    return this.showing(i) === 0
  }

  /** From 1 on the threshold to 0 at the inner end of the doorway. */
  showing(i: number): number {
    const { people, doors } = this.site
    const place = people.subject[i]
    const out = (people.x[i] - doors.x[place]) * doors.outX[place] + (people.z[i] - doors.z[place]) * doors.outZ[place]
    return clamp(1 + out / DOOR.depth, 0, 1)
  }

  hide(i: number): void {
    const { people, doors, grid } = this.site
    people.stage[i] = STAGE.inside
    people.doing[i] = DOING.inside
    people.since[i] = people.tick
    people.until[i] = people.tick + people.stay[i]
    doors.version++
    grid.remove(i)
  }

  /** Puts someone inside without the walk there. */
  put(i: number): void {
    this.#toInnerEnd(i)
    this.hide(i)
  }

  /** Lets someone out when their time is up or the place has closed, and the doorway is clear. */
  wait(i: number): void {
    const { people, doors } = this.site
    const place = people.subject[i]
    if (people.purpose[i] === PURPOSE.gig) {
      // They were seen inside, so they are seen to leave, one at a time.
      const waited = people.tick - people.until[i]
      if (waited < 0 || doors.nextOut[place] > people.tick) return
      if (doors.busyUntil[place] > people.tick && waited < ticks(GIVE_WAY)) return
      doors.nextOut[place] = people.tick + ticks(PASSING)
      this.#exit(i)
      return
    }
    if (people.until[i] > people.tick && doors.isOpen(place)) return
    if (people.leaving[i] >= 0) {
      people.fade[i] = 0
      people.fading[i] = -1
      return
    }
    if (doors.busyUntil[place] <= people.tick || people.tick - people.since[i] >= ticks(STAY.limit)) this.#exit(i)
  }

  #exit(i: number): void {
    const { people, doors } = this.site
    const place = people.subject[i]
    this.#toInnerEnd(i)
    people.stage[i] = STAGE.exit
    people.doing[i] = DOING.exiting
    people.clearUntil[i] = 0
    people.leg[i] = 2 * doors.piece[place]
    people.goalX[i] = doors.matX[place]
    people.goalZ[i] = doors.matZ[place]
    people.vx[i] = people.wishX[i] = doors.outX[place]
    people.vz[i] = people.wishZ[i] = doors.outZ[place]
    doors.busyUntil[place] = people.tick + ticks(PASSING)
    doors.version++
    this.way.beeline(i, REACH.out)
  }

  #toInnerEnd(i: number): void {
    const { people, doors } = this.site
    const place = people.subject[i]
    people.x[i] = doors.x[place] - doors.outX[place] * DOOR.depth
    people.z[i] = doors.z[place] - doors.outZ[place] * DOOR.depth
    people.heading[i] = headingOf(doors.outX[place], doors.outZ[place])
  }
}
