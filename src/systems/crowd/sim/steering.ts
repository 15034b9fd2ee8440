import { clamp } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'
import { NOTICE } from './barriers.js'
import type { Contacts } from './contacts.js'
import { GRID_CELL } from './grid.js'
import { STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf } from './units.js'
import { ABREAST } from './wayfinder.js'

/** Metres a second. */
const RUN = 3.4
/** Multiplies the pace of a pair, and of someone who is going home. */
const TOGETHER = 0.92
const HOMEWARD = 1.12
/** Metres from a partner at which the one ahead begins to slow, and stands. */
const WAIT = { from: 1.3, to: 2.8 } as const
/** How fast a follower closes on its place, in a second, and how many times its pace it may take to. */
const CATCH_UP = { gain: 1.8, most: 1.35 } as const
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
/** Metres ahead of a walker that the circle of their attention is centred. */
const AHEAD = 1.15
/** Metres off their line at which someone is wholly to one side. Nearer, the swerve passes smoothly through none. */
const SIDE = 0.08
/** Of their speed: the most that goes sideways, and the least that goes on, so that nobody waits for ever. */
const DODGE = { aside: 0.8, onward: 0.25 } as const
/** How hard they brake to pass behind someone, and within some metres of a heel. */
const BRAKE = { behind: 2, heel: 0.6, within: 0.9 } as const
const SIGHT = GRID_CELL / 2
/** Metres by which people like to pass what is solid. */
const SKIRT = 0.42

/** Works out the velocity that one person would like, in three stages. */
export class Steering {
  /** Metres a second: that velocity, and the push of those who are too close. */
  x = 0.5
  z = 0.5
  pushX = 0.5
  pushZ = 0.5
  /** Metres to the goal. */
  distance = 0.5
  arrived = false

  constructor(private readonly site: Site) {}

  /** Toward the goal, along the line that leads to it. */
  seek(i: number): void {
    const { people, mood } = this.site
    const stage = people.stage[i]
    const reach = people.reach[i]
    const dirX = people.dirX[i]
    const dirZ = people.dirZ[i]
    let toX = people.goalX[i] - people.x[i]
    let toZ = people.goalZ[i] - people.z[i]
    const distance = (this.distance = lengthOf(toX, toZ))
    const remaining = toX * dirX + toZ * dirZ
    this.arrived = distance < reach || (remaining < reach && remaining !== 0 && distance < 1.6 * reach)
    const short = Math.max(remaining - 1.5 - 2 * reach, 0)
    toX -= dirX * short
    toZ -= dirZ * short
    const scale = 1 / (lengthOf(toX, toZ) + 1e-6)
    // The wider the walk, the more slowly they come round.
    const ease = Math.min((people.stride[i] * FIXED_STEP) / (0.05 + 0.3 * reach), 1)
    const wishX = (people.wishX[i] += (toX * scale - people.wishX[i]) * ease)
    const wishZ = (people.wishZ[i] += (toZ * scale - people.wishZ[i]) * ease)

    let speed = people.runUntil[i] > people.tick ? RUN : people.pace[i] * mood.haste
    if (people.leaving[i] >= 0) speed *= HOMEWARD
    if (stage === STAGE.approach) speed = Math.min(speed, 0.45 + distance)
    const partner = people.partner[i]
    if (partner >= 0 && stage === STAGE.walk) {
      const apart = lengthOf(people.x[partner] - people.x[i], people.z[partner] - people.z[i])
      speed *= TOGETHER * clamp((WAIT.to - apart) / (WAIT.to - WAIT.from), 0, 1)
    }
    this.x = wishX * speed
    this.z = wishZ * speed
  }

  /** To a partner's left, or behind them where the walk is narrow. */
  follow(i: number): void {
    const { people, network, mood } = this.site
    const leader = people.partner[i]
    const leg = people.leg[leader]
    const toX = people.x[leader] - people.x[i]
    const toZ = people.z[leader] - people.z[i]
    this.distance = lengthOf(toX, toZ)
    this.arrived = false
    if (people.stage[leader] > STAGE.flee) return this.rest()
    people.leg[i] = leg
    const frontX = (people.wishX[i] = people.wishX[leader])
    const frontZ = (people.wishZ[i] = people.wishZ[leader])
    const single = 2 * network.room[leg >> 1] < ABREAST * 0.8 || this.distance > WAIT.from + 0.3
    const scale = ABREAST / (lengthOf(frontX, frontZ) + 1e-3)
    const x = people.vx[leader] + (toX + (single ? -frontX : frontZ) * scale) * CATCH_UP.gain
    const z = people.vz[leader] + (toZ - (single ? frontZ : frontX) * scale) * CATCH_UP.gain
    const most = (people.runUntil[leader] > people.tick ? RUN : people.pace[leader] * mood.haste) * CATCH_UP.most
    const limit = Math.min(most / (lengthOf(x, z) + 1e-6), 1)
    this.x = x * limit
    this.z = z * limit
  }

  rest(): void {
    this.x = this.z = 0
    this.arrived = false
  }

  /**
   * Round other people. Each meeting is foreseen from the velocity that is wanted, not from the one that avoiding
   * has made, so a correction holds until the two are clear and does not flicker.
   */
  avoid(i: number): void {
    const { people, grid, mood } = this.site
    const { x: xs, z: zs, vx, vz } = people
    const { first, next } = grid
    const x = xs[i]
    const z = zs[i]
    const wantX = this.x
    const wantZ = this.z
    const speed = lengthOf(wantX, wantZ)
    const frontX = wantX / (speed + 0.01)
    const frontZ = wantZ / (speed + 0.01)
    const partner = people.partner[i]
    const eyeX = x + frontX * AHEAD
    const eyeZ = z + frontZ * AHEAD
    const column = Math.floor(eyeX * (1 / GRID_CELL) - 0.5) | 0
    const row = Math.floor(eyeZ * (1 / GRID_CELL) - 0.5) | 0
    let pushX = 0
    let pushZ = 0
    let swerve = 0
    let brake = 0
    for (let k = 0; k < 4; k++)
      for (let j = first[grid.cell(column + (k & 1), row + (k >> 1))]; j >= 0; j = next[j]) {
        const seenX = xs[j] - eyeX
        const seenZ = zs[j] - eyeZ
        if (seenX * seenX + seenZ * seenZ > SIGHT * SIGHT || j === i) continue
        const toX = xs[j] - x
        const toZ = zs[j] - z
        const squared = toX * toX + toZ * toZ
        if (squared < CONTACT * CONTACT) {
          const distance = Math.sqrt(squared)
          const push = (CONTACT - distance) * PUSH
          pushX -= distance > 0 ? (toX / distance) * push : Math.sign(j - i) * push
          pushZ -= distance > 0 ? (toZ / distance) * push : 0
        }
        const ahead = toX * frontX + toZ * frontZ
        if (ahead <= 0 || j === partner) continue
        const closingX = wantX - vx[j]
        const closingZ = wantZ - vz[j]
        const time = (toX * closingX + toZ * closingZ) / (closingX * closingX + closingZ * closingZ + 1e-4)
        if (time <= 0 || time > HORIZON) continue
        const missX = toX - closingX * time
        const missZ = toZ - closingZ * time
        const missed = missX * missX + missZ * missZ
        if (missed > BERTH * BERTH) continue
        const urge = (BERTH - Math.sqrt(missed)) / (time + HASTE)
        const right = missZ * frontX - missX * frontZ - BIAS
        swerve -= urge * clamp(right / SIDE, -1, 1)
        // Whoever would pass behind the other gives way, and so does anyone about to tread on a heel.
        const behind = (missX * frontX + missZ * frontZ) / BERTH
        brake = Math.max(
          brake,
          urge * Math.max(BRAKE.behind * behind, 0) + (squared < BRAKE.within ** 2 ? urge * BRAKE.heel : 0),
        )
      }

    for (let k = 0; k < mood.playerCount; k++) {
      const toX = mood.players[4 * k] - x
      const toZ = mood.players[4 * k + 1] - z
      const closingX = wantX - mood.players[4 * k + 2] / FIXED_STEP
      const closingZ = wantZ - mood.players[4 * k + 3] / FIXED_STEP
      const time = (toX * closingX + toZ * closingZ) / (closingX * closingX + closingZ * closingZ + 1e-4)
      if (time <= 0 || time > HORIZON) continue
      const missX = toX - closingX * time
      const missZ = toZ - closingZ * time
      const urge = Math.max(PLAYER_BERTH - lengthOf(missX, missZ), 0) / (time + HASTE)
      swerve -= urge * clamp((missZ * frontX - missX * frontZ - BIAS) / SIDE, -1, 1)
    }

    const aside = clamp(swerve, -DODGE.aside * speed, DODGE.aside * speed)
    const onward = Math.max(Math.sqrt(speed * speed - aside * aside) - brake, DODGE.onward * speed)
    this.x = frontX * onward - frontZ * aside
    this.z = frontZ * onward + frontX * aside
    this.pushX = pushX
    this.pushZ = pushZ
  }

  /** Along the side of whatever solid thing is most in the way. */
  skirt(i: number, contacts: Contacts): void {
    const { people, network, fenced } = this.site
    const speed = lengthOf(this.x, this.z)
    if (speed < 0.05) return
    const frontX = this.x / speed
    const frontZ = this.z / speed
    let worst = -1
    let most = 0
    for (let c = 0; c < contacts.count; c++) {
      const gap = contacts.gap[c]
      if (gap > this.distance + 0.1 || frontX * contacts.x[c] + frontZ * contacts.z[c] >= 0) continue
      const miss = (gap + contacts.radius[c]) * Math.abs(frontX * contacts.z[c] - frontZ * contacts.x[c])
      const urge = Math.min(NOTICE - gap, 1) * Math.min((contacts.radius[c] + SKIRT - miss) / 0.3, 1)
      if (urge <= most) continue
      worst = c
      most = urge
    }
    if (worst < 0) return
    const alongX = -contacts.z[worst]
    const alongZ = contacts.x[worst]
    // They keep to the side that they have begun on, unless the walk ends there.
    let lean = alongX * (frontX + 0.8 * people.vx[i]) + alongZ * (frontZ + 0.8 * people.vz[i])
    const radius = contacts.radius[worst]
    if (fenced && radius > 0 && people.stage[i] <= STAGE.follow) {
      const leg = people.leg[i]
      const start = network.start[leg]
      const toMiddle = contacts.gap[worst] + radius
      const fromX = people.x[i] - contacts.x[worst] * toMiddle - network.cornerX[start]
      const fromZ = people.z[i] - contacts.z[worst] * toMiddle - network.cornerZ[start]
      const right = fromZ * network.dirX[leg] - fromX * network.dirZ[leg]
      const cramped = Math.abs(right) + radius + 0.2 > network.room[leg >> 1]
      if (cramped) lean = lean * 0.2 - Math.sign(right) * (alongZ * network.dirX[leg] - alongX * network.dirZ[leg])
    }
    const side = lean < 0 ? -speed : speed
    this.x += (alongX * side - this.x) * most
    this.z += (alongZ * side - this.z) * most
  }
}
