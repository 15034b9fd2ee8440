import { FIXED_STEP } from '../../world/clock.js'
import type { Patron, Stance } from '../../world/show.js'
import type { Guest } from '../../world/townspeople.js'
import { DISSOLVE } from './arrivals.js'
import type { Bearing } from './bearing.js'
import type { Errands } from './errands.js'
import { identityOf, idOf } from './identity.js'
import { DOING, FOR_EVER, PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import { shortest, ticks } from './units.js'

/** Seconds after someone is given back in which no gig draws them. */
const SATED = 180

/** One person, from when a gig takes them until it gives them back. */
export class Loan implements Patron {
  readonly guest: Guest
  readonly start: Patron['start']
  /** −1 once they are given back. */
  #slot: number

  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
    private readonly bearing: Bearing,
    i: number,
    place: number,
  ) {
    const { people, chunks } = site
    this.#slot = i
    this.guest = { id: idOf(people, chunks, i), identity: identityOf(people, i) }
    this.start = { x: people.x[i], z: people.z[i], heading: people.heading[i], vx: people.vx[i], vz: people.vz[i] }
    errands.split(i)
    errands.drop(i)
    people.holds[i]++
    people.purpose[i] = PURPOSE.gig
    people.subject[i] = place
    people.until[i] = FOR_EVER
    people.leaving[i] = -1
    if (people.stage[i] === STAGE.inside) return
    people.stage[i] = STAGE.led
    people.doing[i] = DOING.queuing
  }

  /** Whether the crowd still has them for the gig. One that is disposed has nobody. */
  get #live(): boolean {
    return this.#slot >= 0 && this.site.people.stage[this.#slot] !== STAGE.empty
  }

  get restless(): boolean {
    const { until, runUntil, tick } = this.site.people
    return this.#live && (until[this.#slot] <= tick || runUntil[this.#slot] > tick)
  }

  lead({ x, z, heading, presence, act }: Stance, doing: 'queuing' | 'entering'): void {
    if (!this.#live) return
    const { people, grid } = this.site
    const i = this.#slot
    people.vx[i] = (people.byX[i] = x - people.x[i]) / FIXED_STEP
    people.vz[i] = (people.byZ[i] = z - people.z[i]) / FIXED_STEP
    people.byHeading[i] = shortest(heading - people.heading[i])
    people.x[i] = x
    people.z[i] = z
    people.heading[i] = heading
    people.stride[i] = 1
    people.due[i] = people.tick + 1
    people.fade[i] = presence
    people.fading[i] = 0
    people.act[i] = act
    people.doing[i] = doing === 'queuing' ? DOING.queuing : DOING.entering
    grid.update(i)
    this.bearing.update(i)
  }

  keep(): void {
    if (!this.#live) return
    const { people, doors } = this.site
    const i = this.#slot
    if (people.stage[i] === STAGE.inside) doors.version++
    else this.errands.doorway.put(i)
    people.until[i] = FOR_EVER
    people.fade[i] = 1
    people.fading[i] = DISSOLVE
  }

  dismiss(): void {
    if (!this.#live) return
    const { people, doors, neighbours } = this.site
    const i = this.#slot
    // From within the doorway, the only way on is out of the door.
    if (people.doing[i] === DOING.entering && people.fade[i] < 1) this.keep()
    this.#slot = -1
    people.holds[i]--
    people.boredUntil[i] = people.tick + ticks(SATED)
    people.until[i] = people.tick
    people.fading[i] = DISSOLVE
    neighbours.counts[i] = people.clearUntil[i] = 0
    if (people.stage[i] === STAGE.inside) return void doors.version++
    this.errands.way.findWalk(i)
    this.errands.way.pickAim(i)
    this.errands.resume(i)
  }
}
