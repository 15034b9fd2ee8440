import { PLAIN_VIEW } from '../../world/townspeople.js'
import type { Arrivals } from './arrivals.js'
import type { Census } from './census.js'
import { CHUNK } from './chunks.js'
import { keyOfChunk, parseId } from './identity.js'
import { PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf } from './units.js'

/** Finds people for a gig when none happen by. Each method gives a slot, or −1. */
export class Recruits {
  constructor(
    private readonly site: Site,
    private readonly census: Census,
    private readonly arrivals: Arrivals,
  ) {}

  /** Whether someone walks alone with nothing in mind, and has not just been at a gig or an attraction. */
  isIdle(i: number): boolean {
    const { people } = this.site
    if (people.stage[i] !== STAGE.walk || people.purpose[i] !== PURPOSE.none || people.partner[i] >= 0) return false
    return people.holds[i] === 0 && people.runUntil[i] <= people.tick && people.boredUntil[i] <= people.tick
  }

  /** The nearest idle walker within some metres of a place. */
  nearest(place: number, reach: number): number {
    const { people, doors } = this.site
    let best = -1
    for (let i = 0, least = reach; i < people.count; i++) {
      const distance = lengthOf(people.x[i] - doors.x[place], people.z[i] - doors.z[place])
      if (distance >= least || !this.isIdle(i)) continue
      best = i
      least = distance
    }
    return best
  }

  /** Someone who lives round a place and is not out, or else is out of plain view. They are nowhere until they are placed. */
  unseen(place: number, whim: number): number {
    const { people, chunks, doors, mood } = this.site
    const [column, row] = [Math.floor(doors.x[place] / CHUNK), Math.floor(doors.z[place] / CHUNK)]
    let walker: [chunk: number, index: number] | null = null
    for (let side = 4; side < 13; side++) {
      const chunk = chunks.at(column + (side % 3) - 1, row + (((side % 9) / 3) | 0) - 1)
      const size = chunk < 0 ? 0 : chunks.sizeOf(chunk)
      for (let k = 0; k < size; k++) {
        const index = (Math.floor(whim * size) + k) % size
        const i = this.census.slots[chunks.firstPerson[chunk] + index]
        if (i < 0 && people.vacancies > 0) return this.#enrol(chunk, index)
        if (i < 0 || walker || !this.isIdle(i)) continue
        const far = lengthOf(people.x[i] - mood.focus.x, people.z[i] - mood.focus.z) > PLAIN_VIEW
        if (far || people.tick === 0) walker = [chunk, index]
      }
    }
    return walker ? this.#enrol(...walker) : -1
  }

  /** The same, coming out of a door near the place, or else walking somewhere out of plain view. */
  fromHome(place: number, whim: number): number {
    const { doors } = this.site
    const i = this.unseen(place, whim)
    if (i >= 0 && !this.arrivals.placeAtDoor(i, doors.matX[place], doors.matZ[place])) this.arrivals.place(i, false)
    return i
  }

  /** One person, taken from whatever they were doing. They are nowhere until they are placed. */
  named(id: string): number {
    const { people, chunks } = this.site
    const named = parseId(chunks, id)
    if (!named) return -1
    const i = this.census.slots[chunks.firstPerson[named[0]] + named[1]]
    return (i < 0 ? people.vacancies > 0 : people.holds[i] === 0) ? this.#enrol(...named) : -1
  }

  #enrol(chunk: number, index: number): number {
    const { chunks, seed } = this.site
    const { slots } = this.census
    const person = chunks.firstPerson[chunk] + index
    if (slots[person] >= 0) this.census.release(slots[person])
    const key = keyOfChunk(seed, chunks.column[chunk], chunks.row[chunk])
    return (slots[person] = this.arrivals.enrol(chunk, key, index))
  }
}
