import { PLAIN_VIEW } from '../../world/townspeople.js'
import { DISSOLVE, type Arrivals } from './arrivals.js'
import { draw, STREAM } from './chance.js'
import type { Errands } from './errands.js'
import { isPaired, keyOfChunk, rankOf } from './identity.js'
import type { Mind } from './mind.js'
import { PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf, ticks } from './units.js'

/** Ticks in which everyone is reviewed once. */
const ROUND = 30
/** Metres that the focus moves in one step at a cut. */
const CUT = 25
/** Seconds: between looks for a way out of view, and the most that it takes to get up and go. */
const RETHINK = 6
const FINISH = 2.5

/** Keeps the right people about: those of the loaded chunks whom the hour and the weather bring out. */
export class Census {
  /** Each person's slot by their number in the town, or −1. It is why nobody is ever there twice. */
  readonly slots: Int32Array
  #lastX = NaN
  #lastZ = NaN

  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
    private readonly mind: Mind,
    private readonly arrivals: Arrivals,
  ) {
    this.slots = new Int32Array(site.chunks.firstPerson.at(-1)!).fill(-1)
  }

  step(): void {
    const { people, chunks, mood, fenced } = this.site
    const moved = lengthOf(mood.focus.x - this.#lastX, mood.focus.z - this.#lastZ)
    const cut = Number.isNaN(moved) || (fenced && moved > CUT)
    this.#lastX = mood.focus.x
    this.#lastZ = mood.focus.z
    const first = cut ? 0 : people.tick % ROUND
    const every = cut ? 1 : ROUND
    if (moved !== 0) chunks.follow(mood.focus)
    for (let i = first; i < people.count; i += every) if (people.stage[i] !== STAGE.empty) this.#review(i, cut)
    for (let k = 0; k < chunks.liveCount; k++) this.#call(chunks.live[k], first, every, cut)
  }

  release(i: number): void {
    const { people, chunks, grid, doors } = this.site
    this.errands.split(i)
    this.errands.drop(i)
    if (people.stage[i] === STAGE.inside) doors.version++
    this.slots[chunks.firstPerson[people.chunk[i]] + people.index[i]] = -1
    grid.remove(i)
    people.release(i)
  }

  /** Brings out those of a chunk who should be about, two at a time since they may be a pair. */
  #call(chunk: number, first: number, every: number, cut: boolean): void {
    const { people, chunks, seed } = this.site
    const size = chunks.sizeOf(chunk)
    const base = chunks.firstPerson[chunk]
    const key = keyOfChunk(seed, chunks.column[chunk], chunks.row[chunk])
    const share = this.site.shareOf(chunk)
    for (let even = 2 * first; even < size; even += 2 * every)
      for (let index = even; index < even + 2 && index < size; index++) {
        if (this.slots[base + index] >= 0 || people.vacancies === 0 || Math.fround(rankOf(key, index)) > share) continue
        const i = (this.slots[base + index] = this.arrivals.enrol(chunk, key, index))
        const alone = index > even || index + 1 === size || people.vacancies === 0 || !isPaired(key, index)
        if (!alone && this.slots[base + index + 1] < 0) {
          const other = (this.slots[base + index + 1] = this.arrivals.enrol(chunk, key, index + 1))
          people.partner[i] = other
          people.partner[other] = i
          people.follows[other] = 1
        }
        this.arrivals.place(i, cut)
      }
  }

  #review(i: number, cut: boolean): void {
    const { people, chunks, mood } = this.site
    const loaded = chunks.loaded[people.chunk[i]]
    const partner = people.partner[i]
    const held = people.holds[i] > 0 || (partner >= 0 && people.holds[partner] > 0)
    if (held || (loaded && people.rank[i] <= this.site.shareOf(people.chunk[i]))) {
      people.leaving[i] = -1
      people.fading[i] = DISSOLVE
      return
    }
    const far = lengthOf(people.x[i] - mood.focus.x, people.z[i] - mood.focus.z) > PLAIN_VIEW + 2
    if (far && (cut || people.stage[i] === STAGE.inside)) return this.release(i)
    if (far) people.fading[i] = -DISSOLVE
    else this.#sendHome(i)
  }

  /** In at a door, or else out of plain view on foot. */
  #sendHome(i: number): void {
    const { people } = this.site
    const stage = people.stage[i]
    const told = people.leaving[i] >= 0
    if (!told) people.leaving[i] = 0
    if (stage === STAGE.stand || stage === STAGE.sit) {
      const finish = ticks(FINISH * draw(people.key[i], STREAM.stay, -1))
      people.until[i] = Math.min(people.until[i], people.tick + finish)
    }
    if (stage !== STAGE.walk || people.purpose[i] === PURPOSE.visit || people.runUntil[i] > people.tick) return
    if (people.purpose[i] !== PURPOSE.none) this.errands.resume(i)
    if (people.stage[i] !== STAGE.walk || this.mind.visit(i, true)) return
    if (people.leaving[i] > people.tick) return
    people.leaving[i] = people.tick + ticks(RETHINK)
    if (this.arrivals.aimAway(i)) return this.errands.way.setOff(i)
    // All of the site is in plain view, and it has no door.
    people.fading[i] = -DISSOLVE
  }
}
