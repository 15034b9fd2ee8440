import { Euler, Quaternion, Vector3 } from 'three/webgpu'
import { clamp, headingOf, shortestTurn, smoothstep, TAU } from '../base/math.js'
import { FIXED_STEP } from '../world/clock.js'
import { Pilot } from './pilot.js'
import type { Quarry } from './quarry.js'
import type { Scenery } from './scenery.js'

/** Seconds in which a craft grows to its size behind the quarry, and over which it dwindles once it has left. */
const FADE = { in: 0.3, from: 3.2, to: 4.6 } as const
/** Where one that leaves makes for, in metres to the side, up and ahead. */
const EXIT = { side: 45, up: 170, ahead: 210, agility: 0.5 } as const
/** The share of the way to its attitude that it turns in a step. */
const TURNING = 0.13
/** Radians of bank for each metre a second of sideways speed, and at most. */
const BANK = { gain: 0.13, most: 0.95 } as const
/** Metres a second that it is taken to be going ahead at, so that it does not point every way while it hovers. */
const HEADWAY = 16
/** Radians a second at which a stricken craft rolls. */
const SPIN = 6.5
/** Seconds that a barrel roll takes. */
const ROLL = 1.7

export type CraftState = 'away' | 'flying' | 'leaving' | 'stricken'

/** One craft of the pool: its life, and how it holds itself. Its pilot says where it is. */
export class Craft {
  state: CraftState = 'away'
  /** Seconds since it came, and in its present state. */
  age = 0
  since = 0
  /** In this fixed step and the last, in world space. */
  readonly position = new Vector3()
  readonly before = new Vector3()
  readonly turn = new Quaternion()
  readonly turnBefore = new Quaternion()
  readonly velocity = new Vector3()
  /** A point that it faces, or `null` to face the way it flies. */
  facing: Vector3 | null = null
  /** From 0 to 1, how near its guns are to firing, and what that is moving to. */
  charge = 0
  charging = false
  readonly pilot: Pilot
  readonly #angles = new Euler(0, 0, 0, 'YXZ')
  readonly #look = new Vector3()
  #bank = 0
  #roll = { side: 0, from: 0 }

  constructor(
    readonly sign: string,
    readonly hostile: boolean,
    private readonly quarry: Quarry,
    scenery: Scenery,
  ) {
    this.pilot = new Pilot(quarry, scenery, this.position)
  }

  /** From 0 to 1. */
  get size(): number {
    const left = this.state === 'leaving' ? smoothstep(FADE.from, FADE.to, this.since) : 0
    return smoothstep(0, FADE.in, this.age) * (1 - left)
  }

  /** Comes on at some metres right, up and ahead. */
  enter(right: number, up: number, ahead: number): void {
    this.become('flying')
    this.pilot.start(right, up, ahead)
    this.before.copy(this.position)
    this.turnBefore.copy(this.turn.setFromEuler(this.#angles.set(0, this.quarry.heading, 0)))
    this.age = this.charge = this.#bank = this.#roll.side = 0
  }

  /** Turns once about its nose, toward a side. */
  roll(side: number): void {
    this.#roll = { side, from: this.age }
  }

  leave(): void {
    if (this.state !== 'flying') return
    this.become('leaving')
    this.pilot.makeFor(Math.sign(this.pilot.offset.x) * EXIT.side, EXIT.up, EXIT.ahead, EXIT.agility)
  }

  become(state: CraftState): void {
    this.state = state
    this.since = 0
    this.facing = null
    this.charging = false
  }

  step(): void {
    this.age += FIXED_STEP
    this.since += FIXED_STEP
    this.charge += (Number(this.charging) - this.charge) * TURNING
    this.before.copy(this.position)
    this.pilot.step(this.age)
    this.velocity.subVectors(this.position, this.before).divideScalar(FIXED_STEP)
    this.#hold()
    if (this.state === 'leaving' && this.since >= FADE.to) this.become('away')
  }

  #hold(): void {
    const { quarry, facing } = this
    const { drift } = this.pilot
    const angles = this.#angles
    const look = this.#look
    if (facing) look.subVectors(facing, this.position)
    else look.set(drift.x, drift.y, Math.min(drift.z, 0) - HEADWAY).applyQuaternion(quarry.frame)
    angles.y += shortestTurn(angles.y, headingOf(look.x, look.z)) * TURNING
    angles.x += (Math.atan2(look.y, Math.sqrt(look.x * look.x + look.z * look.z)) - angles.x) * TURNING
    const bank = clamp(-drift.x * BANK.gain, -BANK.most, BANK.most) * Math.cos(angles.y - quarry.heading)
    if (this.state === 'stricken') this.#bank += SPIN * FIXED_STEP * Math.min(this.since * 2, 1)
    else this.#bank += (bank - this.#bank) * TURNING
    angles.z = this.#bank - this.#roll.side * TAU * smoothstep(0, ROLL, this.age - this.#roll.from)
    this.turnBefore.copy(this.turn)
    this.turn.setFromEuler(angles)
  }
}
