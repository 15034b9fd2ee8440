import { clamp, TAU } from '../../base/math.js'
import type { LaidPlace } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Patron, Stance } from '../../world/show.js'
import type { Guest } from '../../world/townspeople.js'
import { DEPTH } from './ways.js'

/** Metres between two people: that they never come within, and at which they begin to go round each other. */
const GAP = { least: 0.52, berth: 1.1 } as const
/** Metres from a point of the way, and from its end, at which they are there. */
const REACH = { point: 0.3, end: 0.04 } as const
/** Metres a second at which they come to a stop, and how many more for each metre still to go. */
const ARRIVING = { least: 0.3, perMetre: 1.6 } as const
/** Seconds that velocity takes to follow what is wanted. */
const INERTIA = 0.16
/** Radians a second, on the move and on the spot, and the seconds over which a turn eases out. */
const TURN = { moving: 4.5, standing: 2, lag: 0.12 } as const
/** Radians off their way at which they begin to slow for the turn, and at which they turn on the spot. */
const ASKEW = { from: 0.5, to: 1.5 } as const
/** Metres a second below which they are not getting on, and the seconds of that after which they squeeze by. */
const HELD_UP = { speed: 0.12, patience: 4, squeeze: 1 } as const
/** Seconds in which someone dissolves away from a door. */
const DISSOLVE = 0.8

const shortest = (angle: number): number => angle - TAU * Math.round(angle / TAU)

/** Someone on the street whom a gig moves: one of the crowd, or a stranger. */
export class Goer implements Stance {
  x: number
  z: number
  heading: number
  presence = 1
  act = 0
  vx = 0
  vz = 0
  /** What is left of their way. */
  readonly way: Spot[] = []
  /** The heading that they take when they stand. */
  face: number
  /** Metres a second. */
  pace: number
  /** Whether they wait behind whoever is in their way, as in a line, rather than go round. */
  inLine = false
  /** The door that they are passing, if any, and whether they are dissolving for want of one. */
  door: LaidPlace | null = null
  fading = false
  /** Seconds before they set off. */
  delay = 0
  #heldUp = 0

  constructor(
    readonly guest: Guest,
    public patron: Patron | null,
    [x, z]: Spot,
    heading: number,
  ) {
    this.x = x
    this.z = z
    this.face = this.heading = heading
    this.pace = guest.identity.pace
  }

  get spot(): Spot {
    return [this.x, this.z]
  }

  from(spot: Spot): number {
    return Math.sqrt((spot[0] - this.x) ** 2 + (spot[1] - this.z) ** 2)
  }

  /** Gives up their way for another. */
  go(way: readonly Spot[]): void {
    this.way.splice(0, Infinity, ...way)
  }

  /** One fixed step. With `wait` they stand, and keep their way. */
  step(others: readonly Goer[], wait: boolean): void {
    const { way } = this
    while (way.length > 0 && this.from(way[0]) < (way.length > 1 ? REACH.point : REACH.end)) way.shift()
    this.delay = Math.max(this.delay - FIXED_STEP, 0)
    const walking = way.length > 0 && !wait && this.delay === 0
    if (walking) this.#steer(others)
    else this.#ease(0, 0)
    const speed = Math.sqrt(this.vx ** 2 + this.vz ** 2)
    const moving = walking && speed > HELD_UP.speed
    const askew = shortest(
      (moving ? Math.atan2(-this.vx, -this.vz) : walking ? this.heading : this.face) - this.heading,
    )
    const most = (moving ? TURN.moving : TURN.standing) * FIXED_STEP
    this.heading = shortest(this.heading + clamp((askew * FIXED_STEP) / TURN.lag, -most, most))
    const share = moving ? clamp((ASKEW.to - Math.abs(askew)) / (ASKEW.to - ASKEW.from), 0, 1) : 1
    if (this.#heldUp < HELD_UP.patience) this.#keepClear(others)
    this.x += this.vx * share * FIXED_STEP
    this.z += this.vz * share * FIXED_STEP
    const stalled = walking && this.vx ** 2 + this.vz ** 2 < HELD_UP.speed ** 2 && !this.inLine
    const squeezing = this.#heldUp >= HELD_UP.patience && this.#heldUp < HELD_UP.patience + HELD_UP.squeeze
    this.#heldUp = stalled || squeezing ? this.#heldUp + FIXED_STEP : 0
    this.#show()
  }

  #steer(others: readonly Goer[]): void {
    const target = this.way[0]
    const left = this.from(target)
    const frontX = (target[0] - this.x) / left
    const frontZ = (target[1] - this.z) / left
    let right = 0
    for (let i = 0; i < others.length && !this.inLine; i++) {
      const toX = others[i].x - this.x
      const toZ = others[i].z - this.z
      const ahead = toX * frontX + toZ * frontZ
      const aside = toZ * frontX - toX * frontZ
      if (ahead <= 0 || ahead > Math.min(GAP.berth, left) || Math.abs(aside) > GAP.least) continue
      // Someone dead ahead is passed on the right.
      right += (aside > GAP.least / 8 ? -1 : 1) * 2 * (1 - Math.abs(aside) / GAP.least)
    }
    const arriving = this.way.length > 1 || this.door ? Infinity : ARRIVING.least + ARRIVING.perMetre * left
    const speed = Math.min(this.pace, arriving) / Math.sqrt(1 + right * right)
    this.#ease((frontX - frontZ * right) * speed, (frontZ + frontX * right) * speed)
  }

  #ease(x: number, z: number): void {
    this.vx += ((x - this.vx) * FIXED_STEP) / INERTIA
    this.vz += ((z - this.vz) * FIXED_STEP) / INERTIA
    if (x === 0 && z === 0 && Math.abs(this.vx) + Math.abs(this.vz) < 1e-3) this.vx = this.vz = 0
  }

  /** Takes away whatever would carry them into someone. */
  #keepClear(others: readonly Goer[]): void {
    for (let i = 0; i < others.length; i++) {
      const toX = others[i].x - this.x
      const toZ = others[i].z - this.z
      const squared = toX * toX + toZ * toZ
      const closing = this.vx * toX + this.vz * toZ
      if (squared > GAP.least ** 2 || closing <= 0 || others[i].presence === 0) continue
      this.vx -= (toX * closing) / squared
      this.vz -= (toZ * closing) / squared
    }
  }

  #show(): void {
    const { door } = this
    if (!door)
      return void (this.presence = clamp(this.presence + ((this.fading ? -1 : 1) * FIXED_STEP) / DISSOLVE, 0, 1))
    const out = -(this.x - door.door[0]) * Math.sin(door.facing) - (this.z - door.door[1]) * Math.cos(door.facing)
    this.presence = this.way.length === 0 && out < 0 ? 0 : clamp(1 + out / DEPTH, 0, 1)
  }
}
