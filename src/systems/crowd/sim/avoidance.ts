import { FIXED_STEP } from '../../world/clock.js'
import { BODY } from './grid.js'
import { WATCHED } from './neighbours.js'
import type { Site } from './site.js'
import type { Steering } from './steering.js'

/** Metres between two people: at which they push apart, and by which they like to pass. */
const CONTACT = 0.52
const BERTH = 0.78
const PLAYER_BERTH = 1.1
/** Metres a second for each metre of overlap. */
const PUSH = 7
/** Seconds ahead that a meeting is foreseen, and the least that is left to avoid one. */
const HORIZON = 3
const HASTE = 0.35
/** Metres by which someone dead ahead seems to be on the left, so that both go right. */
const BIAS = 0.1
/** Metres off their line at which someone is well to one side. Nearer, the swerve passes smoothly through none. */
const SIDE = 0.03
/** Of their speed: the most that goes sideways, and the least that goes on, so that nobody waits for ever. */
const DODGE = { aside: 0.8, onward: 0.25 } as const
/** How hard they brake to pass behind someone, and within some metres of a heel. */
const BRAKE = { behind: 2.5, heel: 0.6, within: 0.9 } as const

/**
 * Takes someone round other people. Each meeting is foreseen from the velocity that is wanted, not from the one that
 * avoiding has made, so a correction holds until the two are clear and does not flicker.
 */
export class Avoidance {
  /** Metres a second to the right. */
  #swerve = 0.5

  constructor(
    private readonly site: Site,
    private readonly steering: Steering,
  ) {}

  avoid(i: number): void {
    const { steering } = this
    const { people, grid, neighbours, mood } = this.site
    const { bodies } = grid
    const { slots } = neighbours
    const x = people.x[i]
    const z = people.z[i]
    const wantX = steering.x
    const wantZ = steering.z
    const speed = Math.sqrt(wantX * wantX + wantZ * wantZ)
    const inverse = 1 / (speed + 1e-6)
    const frontX = wantX * inverse
    const frontZ = wantZ * inverse
    const partner = people.partner[i]
    const contact = CONTACT * CONTACT
    const berth = BERTH * BERTH
    let pushX = 0
    let pushZ = 0
    let swerve = 0
    let brake = 0
    for (let k = WATCHED * i, end = k + neighbours.counts[i]; k < end; k++) {
      const j = slots[k]
      const at = BODY * j
      const toX = bodies[at] - x
      const toZ = bodies[at + 1] - z
      const squared = toX * toX + toZ * toZ
      if (squared < contact) {
        const distance = Math.sqrt(squared) + 1e-6
        const push = ((CONTACT - distance) * PUSH) / distance
        // Two who are on the same spot part too.
        pushX -= (toX + (j > i ? 1e-6 : -1e-6)) * push
        pushZ -= toZ * push
      }
      const closingX = wantX - bodies[at + 2]
      const closingZ = wantZ - bodies[at + 3]
      const time = (toX * closingX + toZ * closingZ) / (closingX * closingX + closingZ * closingZ + 1e-4)
      const missX = toX - closingX * time
      const missZ = toZ - closingZ * time
      const missed = missX * missX + missZ * missZ
      // One branch, since each of these is hard to predict.
      const meets = +(missed < berth) & +(time > 0) & +(time < HORIZON) & +(toX * frontX + toZ * frontZ > 0)
      if ((meets & +(j !== partner)) === 0) continue
      const urge = (BERTH - Math.sqrt(missed)) / (time + HASTE)
      const right = missZ * frontX - missX * frontZ - BIAS
      swerve -= (urge * right) / (Math.abs(right) + SIDE)
      // Whoever would pass behind the other gives way, and so does anyone about to tread on a heel.
      const behind = missX * frontX + missZ * frontZ
      const heel = +(squared < BRAKE.within * BRAKE.within)
      brake = Math.max(brake, urge * ((BRAKE.behind * (behind + Math.abs(behind))) / 2 + BRAKE.heel * heel))
    }
    steering.pushX = pushX
    steering.pushZ = pushZ
    this.#swerve = swerve
    if (mood.playerCount > 0) this.#avoidPlayers(i)
    if (this.#swerve === 0) return
    const aside = Math.min(Math.max(this.#swerve, -DODGE.aside * speed), DODGE.aside * speed)
    const onward = Math.max(Math.sqrt(speed * speed - aside * aside) - brake, DODGE.onward * speed)
    steering.x = frontX * onward - frontZ * aside
    steering.z = frontZ * onward + frontX * aside
  }

  #avoidPlayers(i: number): void {
    const { people, mood } = this.site
    const { x: wantX, z: wantZ } = this.steering
    for (let at = 0; at < 4 * mood.playerCount; at += 4) {
      const toX = mood.players[at] - people.x[i]
      const toZ = mood.players[at + 1] - people.z[i]
      const closingX = wantX - mood.players[at + 2] / FIXED_STEP
      const closingZ = wantZ - mood.players[at + 3] / FIXED_STEP
      const time = (toX * closingX + toZ * closingZ) / (closingX * closingX + closingZ * closingZ + 1e-4)
      if (Math.abs(time - HORIZON / 2) >= HORIZON / 2) continue
      const missX = toX - closingX * time
      const missZ = toZ - closingZ * time
      const urge = Math.max(PLAYER_BERTH - Math.sqrt(missX * missX + missZ * missZ), 0) / (time + HASTE)
      const right = (missZ * wantX - missX * wantZ) / Math.sqrt(wantX * wantX + wantZ * wantZ + 1e-9) - BIAS
      this.#swerve -= (urge * right) / (Math.abs(right) + SIDE)
    }
  }
}
