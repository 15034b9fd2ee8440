import { clamp } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'
import { Avoidance } from './avoidance.js'
import { Contacts } from './contacts.js'
import { STAGE } from './people.js'
import type { Site } from './site.js'
import { Steering } from './steering.js'
import { lengthOf, roughHeadingOf, shortest } from './units.js'

/** Metres that people keep from what is solid, and that no push takes them within. */
const RADIUS = 0.24
const HARD_RADIUS = 0.12
/** Seconds that velocity takes to follow what is wanted. */
const INERTIA = 0.22
/** Radians a second, on the move and on the spot, and the seconds over which a turn eases out. */
const TURN = { moving: 4.5, standing: 3.2, lag: 0.09 } as const
/** Radians off their way at which people begin to slow for the turn, and at which they turn on the spot. */
const ASKEW = { from: 0.35, to: 1.3 } as const
/** Metres a second: below which they do not turn, of the last half step to a seat, and the hardest push. */
const CREEP = 0.08
const SHUFFLE = 0.55
const MOST_PUSH = 1.8
/** Seconds that one push lasts at the most, or a long stride would overshoot. */
const LONGEST_PUSH = 0.07
/** Metres a second at which they leave a barrier that they are too near, and an obstacle that has come upon them. */
const EASE_OUT = { barrier: 0.5, obstacle: 9 } as const
/** Metres a second. It keeps a velocity from dying away into denormals, which are slow. */
const STIR = 1e-12
/** Metres that they may lean out of their room on a walk. */
const LEEWAY = 0.15

/** Moves one person by one stride. */
export class Mover {
  readonly contacts: Contacts
  readonly #steering: Steering
  readonly #avoidance: Avoidance
  /** Metres of the move that is being worked out. */
  #byX = 0.5
  #byZ = 0.5

  constructor(private readonly site: Site) {
    this.contacts = new Contacts(site)
    this.#steering = new Steering(site)
    this.#avoidance = new Avoidance(site, this.#steering)
  }

  /** Says whether they have reached their goal. */
  move(i: number): boolean {
    const { people, grid, neighbours, fenced } = this.site
    const steering = this.#steering
    const contacts = this.contacts
    const stage = people.stage[i]
    if (stage >= STAGE.settle) return this.#settle(i)
    const seconds = people.stride[i] * FIXED_STEP
    if (stage === STAGE.stand) steering.rest()
    else if (stage === STAGE.follow) steering.follow(i)
    else steering.seek(i)
    // In a doorway nothing stops them.
    const solid = stage <= STAGE.stand
    if (solid) {
      if (neighbours.isDue(i)) neighbours.look(i)
      this.#avoidance.avoid(i)
      contacts.count = 0
      if (people.clearUntil[i] <= people.tick) contacts.gather(i)
      if (contacts.count > 0) steering.skirt(i, contacts)
    } else steering.pushX = steering.pushZ = contacts.count = 0

    const ease = Math.min(seconds / INERTIA, 1)
    people.vx[i] += (steering.x + STIR - people.vx[i]) * ease
    people.vz[i] += (steering.z + STIR - people.vz[i]) * ease
    if (fenced && stage <= STAGE.follow) this.#fence(i)
    const vx = people.vx[i]
    const vz = people.vz[i]
    const { pushX, pushZ } = steering

    const moving = vx * vx + vz * vz > CREEP * CREEP
    const heading = people.heading[i]
    const wanted = stage === STAGE.stand ? people.face[i] : moving ? roughHeadingOf(vx, vz) : heading
    const askew = shortest(wanted - heading)
    const most = (stage === STAGE.stand ? TURN.standing : TURN.moving) * seconds
    const turn = clamp(askew * Math.min(seconds / TURN.lag, 1), -most, most)
    const astray = Math.abs(askew - turn)
    const share = astray < ASKEW.from ? 1 : Math.max(ASKEW.to - astray, 0) / (ASKEW.to - ASKEW.from)
    const squared = pushX * pushX + pushZ * pushZ
    const push = squared > 0 ? Math.min(seconds, LONGEST_PUSH) / Math.sqrt(1 + squared / MOST_PUSH ** 2) : 0
    people.heading[i] = shortest(heading + turn)
    people.byHeading[i] = turn
    this.#byX = vx * share * seconds + pushX * push
    this.#byZ = vz * share * seconds + pushZ * push
    if (contacts.count > 0) this.#confine(i)
    people.x[i] += people.byX[i] = this.#byX
    people.z[i] += people.byZ[i] = this.#byZ
    grid.update(i)
    return steering.arrived
  }

  /** Takes away whatever would carry someone further off their walk. */
  #fence(i: number): void {
    const { people, network } = this.site
    const steering = this.#steering
    const leg = people.leg[i]
    const fromX = people.x[i] - network.cornerX[network.start[leg]]
    const fromZ = people.z[i] - network.cornerZ[network.start[leg]]
    const along = Math.min(Math.max(fromX * network.dirX[leg] + fromZ * network.dirZ[leg], 0), network.length[leg >> 1])
    const outX = fromX - network.dirX[leg] * along
    const outZ = fromZ - network.dirZ[leg] * along
    const squared = outX * outX + outZ * outZ
    const beyond = Math.sqrt(squared) - network.room[leg >> 1]
    if (beyond <= 0) return
    const firmness = Math.min(beyond / LEEWAY, 1) / squared
    const outward = Math.max(people.vx[i] * outX + people.vz[i] * outZ, 0) * firmness
    const pushed = Math.max(steering.pushX * outX + steering.pushZ * outZ, 0) * firmness
    people.vx[i] -= outX * outward
    people.vz[i] -= outZ * outward
    steering.pushX -= outX * pushed
    steering.pushZ -= outZ * pushed
  }

  /** Each contact allows a half plane, which lies wholly outside it. So no stride is long enough to pass through one. */
  #confine(i: number): void {
    const { count, fixed, gap, x, z } = this.contacts
    const seconds = this.site.people.stride[i] * FIXED_STEP
    let byX = this.#byX
    let byZ = this.#byZ
    for (let c = count - 1; c >= 0; c--) {
      const least = Math.min(RADIUS - gap[c], (c < fixed ? EASE_OUT.barrier : EASE_OUT.obstacle) * seconds, 1)
      const lacking = least - byX * x[c] - byZ * z[c]
      if (lacking <= 0) continue
      byX += x[c] * lacking
      byZ += z[c] * lacking
    }
    // In a corner, leaving one can enter another. Barriers further off than a metre are not all known.
    let share = Math.min(1 / (lengthOf(byX, byZ) + 1e-9), 1)
    for (let c = 0; c < count; c++) {
      const inward = -byX * x[c] - byZ * z[c]
      if (inward > 1e-9 && (c < fixed || gap[c] > 0))
        share = Math.min(share, Math.max(gap[c] - HARD_RADIUS, 0) / inward)
    }
    this.#byX = byX * share
    this.#byZ = byZ * share
  }

  /** For those at a seat, or indoors. */
  #settle(i: number): boolean {
    const { people, grid } = this.site
    people.vx[i] = people.vz[i] = people.byX[i] = people.byZ[i] = people.byHeading[i] = 0
    if (people.stage[i] !== STAGE.settle) return false
    const seconds = people.stride[i] * FIXED_STEP
    const toX = people.goalX[i] - people.x[i]
    const toZ = people.goalZ[i] - people.z[i]
    const share = Math.min((SHUFFLE * seconds) / (lengthOf(toX, toZ) + 1e-9), 1)
    const askew = shortest(people.face[i] - people.heading[i])
    const turn = clamp(askew, -TURN.standing * seconds, TURN.standing * seconds)
    people.x[i] += people.byX[i] = toX * share
    people.z[i] += people.byZ[i] = toZ * share
    people.heading[i] = shortest(people.heading[i] + turn)
    people.byHeading[i] = turn
    grid.update(i)
    return share === 1 && turn === askew
  }
}
