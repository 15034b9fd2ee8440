import { FIXED_STEP } from '../../world/clock.js'
import { NOTICE } from './barriers.js'
import type { Contacts } from './contacts.js'
import { STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf } from './units.js'
import { ABREAST } from './wayfinder.js'

/** Multiplies the pace of someone who flees, of a pair, and of someone who is going home. */
const RUN = 2.7
const TOGETHER = 0.92
const HOMEWARD = 1.12
/** How far ahead on their line people aim, and the seconds that they take to come round. Both grow with their reach. */
const LEAD = { metres: 1.5, reaches: 2 } as const
const BEND = { seconds: 0.05, perMetre: 0.3 } as const
/** In reaches: how far from a goal someone may be who has drawn level with it. */
const ASIDE = 1.6
/** Ticks, a power of two, for which someone on the walks keeps the velocity that they want. Inertia smooths it. */
const PLAN_EVERY = 4
/** Metres a second at which they come to a spot. */
const ARRIVING = 0.45
/** Metres from a partner at which the one ahead begins to slow, and stands. */
const WAIT = { from: 1.3, to: 2.8 } as const
/** How fast a follower closes on its place, in a second, and how many times its pace it may take to. */
const CATCH_UP = { gain: 1.8, most: 1.35 } as const
/** Metres by which people like to pass what is solid. */
const SKIRT = 0.42
/** Metres inside that berth at which they turn in full, and the seconds of their own motion that keep them to a side. */
const SWERVE = { depth: 0.3, habit: 0.8 } as const

/** Works out the velocity that one person would like. `Avoidance` amends it between `seek` and `skirt`. */
export class Steering {
  /** Metres a second: that velocity, and the push of those who are too close. */
  x = 0.5
  z = 0.5
  pushX = 0.5
  pushZ = 0.5
  arrived = false

  constructor(private readonly site: Site) {}

  /** Toward the goal, along the line that leads to it. */
  seek(i: number): void {
    const { people } = this.site
    const stride = people.stride[i]
    this.arrived = false
    if (people.stage[i] !== STAGE.walk || stride >= PLAN_EVERY) this.#plan(i, stride)
    else if (((people.tick + i) & (PLAN_EVERY - 1)) < stride) this.#plan(i, PLAN_EVERY)
    this.x = people.wantX[i]
    this.z = people.wantZ[i]
  }

  /** Sets the velocity that they want for the next so many ticks. */
  #plan(i: number, ticks: number): void {
    const { people, mood } = this.site
    const stage = people.stage[i]
    const reach = people.reach[i]
    const dirX = people.dirX[i]
    const dirZ = people.dirZ[i]
    let toX = people.goalX[i] - people.x[i]
    let toZ = people.goalZ[i] - people.z[i]
    const distance = lengthOf(toX, toZ)
    const remaining = toX * dirX + toZ * dirZ
    this.arrived = distance < reach || (remaining < reach && remaining !== 0 && distance < ASIDE * reach)
    const short = Math.max(remaining - LEAD.metres - LEAD.reaches * reach, 0)
    toX -= dirX * short
    toZ -= dirZ * short
    const scale = 1 / (lengthOf(toX, toZ) + 1e-6)
    // The wider the walk, the more slowly they come round.
    const ease = Math.min((ticks * FIXED_STEP) / (BEND.seconds + BEND.perMetre * reach), 1)
    const wishX = (people.wishX[i] += (toX * scale - people.wishX[i]) * ease)
    const wishZ = (people.wishZ[i] += (toZ * scale - people.wishZ[i]) * ease)

    const pace = people.pace[i]
    // A choice between a bare constant and a product would be boxed.
    let speed = people.runUntil[i] > people.tick ? pace * RUN : pace * mood.haste
    if (people.leaving[i] >= 0) speed *= HOMEWARD
    if (stage === STAGE.approach) speed = Math.min(speed, ARRIVING + distance)
    const partner = people.partner[i]
    if (partner >= 0 && stage === STAGE.walk) {
      const apart = Math.sqrt((people.x[partner] - people.x[i]) ** 2 + (people.z[partner] - people.z[i]) ** 2)
      speed *= TOGETHER * Math.min(Math.max((WAIT.to - apart) / (WAIT.to - WAIT.from), 0), 1)
    }
    people.wantX[i] = wishX * speed
    people.wantZ[i] = wishZ * speed
  }

  /** To a partner's left, or behind them where the walk is narrow. */
  follow(i: number): void {
    const { people, network, mood } = this.site
    const leader = people.partner[i]
    const leg = people.leg[leader]
    const toX = people.x[leader] - people.x[i]
    const toZ = people.z[leader] - people.z[i]
    this.arrived = false
    if (people.stage[leader] > STAGE.flee) return this.rest()
    people.leg[i] = leg
    const frontX = (people.wishX[i] = people.wishX[leader])
    const frontZ = (people.wishZ[i] = people.wishZ[leader])
    const single = 2 * network.room[leg >> 1] < ABREAST * 0.8 || lengthOf(toX, toZ) > WAIT.from + 0.3
    const scale = ABREAST / (lengthOf(frontX, frontZ) + 1e-3)
    const x = people.vx[leader] + (toX + (single ? -frontX : frontZ) * scale) * CATCH_UP.gain
    const z = people.vz[leader] + (toZ - (single ? frontZ : frontX) * scale) * CATCH_UP.gain
    const pace = people.pace[leader] * CATCH_UP.most
    const most = people.runUntil[leader] > people.tick ? pace * RUN : pace * mood.haste
    const limit = Math.min(most / (lengthOf(x, z) + 1e-6), 1)
    this.x = x * limit
    this.z = z * limit
  }

  rest(): void {
    this.x = this.z = 0
    this.arrived = false
  }

  /** Along the side of whatever solid thing is most in the way. */
  skirt(i: number, contacts: Contacts): void {
    const { people, network, fenced } = this.site
    const speed = lengthOf(this.x, this.z)
    if (speed < 0.05) return
    const frontX = this.x / speed
    const frontZ = this.z / speed
    const follows = people.stage[i] === STAGE.follow
    const toX = (follows ? people.x[people.partner[i]] : people.goalX[i]) - people.x[i]
    const toZ = (follows ? people.z[people.partner[i]] : people.goalZ[i]) - people.z[i]
    const distance = Math.sqrt(toX * toX + toZ * toZ)
    let worst = -1
    let most = 0
    for (let c = 0; c < contacts.count; c++) {
      const gap = contacts.gap[c]
      if (gap > distance || frontX * contacts.x[c] + frontZ * contacts.z[c] >= 0) continue
      const miss = (gap + contacts.radius[c]) * Math.abs(frontX * contacts.z[c] - frontZ * contacts.x[c])
      const urge = Math.min(NOTICE - gap, 1) * Math.min((contacts.radius[c] + SKIRT - miss) / SWERVE.depth, 1)
      if (urge <= most) continue
      worst = c
      most = urge
    }
    if (worst < 0) return
    const alongX = -contacts.z[worst]
    const alongZ = contacts.x[worst]
    // They keep to the side that they have begun on, unless the walk ends there.
    let lean = alongX * (frontX + SWERVE.habit * people.vx[i]) + alongZ * (frontZ + SWERVE.habit * people.vz[i])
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
