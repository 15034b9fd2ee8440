import { Vector3 } from 'three/webgpu'
import { clamp, lerp, smoothstep, TAU } from '../../base/math.js'
import type { Clearance } from '../../ground/clearance.js'
import { endsOf, USUAL_SHOT, type Shot, type ShotKind } from './shot.js'

type Ends = readonly [number, number]
/** One that keeps a place about its subject. */
export type StandingShot = Shot & { kind: keyof typeof MOVES }

/** Each kind's move: distance and height in multiples of the distance at which its subject fits, and radians a second round it. */
const MOVES: Record<Exclude<ShotKind, 'approach'>, { distance: Ends; height: Ends; circling: number }> = {
  orbit: { distance: [1, 1], height: [0.25, 0.25], circling: 0.16 },
  dolly: { distance: [1.8, 0.85], height: [0.2, 0.06], circling: 0 },
  crane: { distance: [1, 1.15], height: [-0.05, 0.85], circling: 0.035 },
  follow: { distance: [1.2, 1.2], height: [0.35, 0.35], circling: 0 },
  frame: { distance: [1.3, 1.3], height: [0.12, 0.12], circling: 0 },
}
/** Metres kept from everything, and more for each metre from the subject. */
const MARGIN = { least: 0.4, share: 0.07 } as const
/** How many places on its move are checked, and how many sides are tried. */
const SAMPLES = 40
const SIDES = 12
/** What a radian away from the wanted side costs, and a blocked view, in multiples of the fitting distance of lift. */
const COST = { turn: 0.06, blocked: 0.5 } as const

/** Where a shot's camera goes about its subject. It is settled once, as the shot starts. */
export class Setup {
  readonly duration: number
  #bearing: Ends
  readonly #distance: Ends
  readonly #height: Ends
  #lift = 0
  readonly #point = new Vector3()

  /** @param fit Metres from which the subject fills the picture. @param side The bearing to prefer. */
  constructor(
    private readonly shot: StandingShot,
    private readonly fit: number,
    private readonly side: number,
  ) {
    const move = MOVES[shot.kind]
    this.duration = shot.duration ?? USUAL_SHOT.duration
    this.#distance = endsOf(shot.distance, [move.distance[0] * fit, move.distance[1] * fit])
    this.#height = endsOf(shot.height, [move.height[0] * fit, move.height[1] * fit])
    this.#bearing = this.#bearingFrom(typeof shot.bearing === 'number' ? shot.bearing : side)
  }

  /** From the subject to the camera, some seconds in. */
  offsetAt(seconds: number, offset: Vector3): Vector3 {
    const circles = this.shot.kind === 'orbit'
    const p = circles ? Math.max(seconds / this.duration, 0) : smoothstep(0, this.duration, seconds)
    const bearing = lerp(this.#bearing[0], this.#bearing[1], p)
    const share = circles ? smoothstep(0, 1, p) : p
    const distance = lerp(this.#distance[0], this.#distance[1], share)
    const height = lerp(this.#height[0], this.#height[1], share) + this.#lift
    return offset.set(Math.sin(bearing) * distance, height, Math.cos(bearing) * distance)
  }

  /** Chooses a side if it was given none, and rises until the whole move is clear. */
  clear(clearance: Clearance, subject: Vector3): void {
    let best = { bearing: this.#bearing, lift: 0, cost: Infinity }
    for (let i = 0; i < (this.shot.bearing === undefined ? SIDES : 1); i++) {
      const turn = (Math.ceil(i / 2) * (i % 2 ? 1 : -1) * TAU) / SIDES
      if (i > 0) this.#bearing = this.#bearingFrom(this.side + turn)
      const { lift, walled } = this.#needed(clearance, subject)
      this.#lift = lift
      const blocked = Number(walled) * 10 + this.#blocked(clearance, subject)
      const cost = lift / this.fit + COST.turn * Math.abs(turn) + COST.blocked * blocked
      if (cost < best.cost) best = { bearing: this.#bearing, lift, cost }
    }
    this.#bearing = best.bearing
    this.#lift = best.lift
  }

  #bearingFrom(from: number): Ends {
    const { bearing, kind } = this.shot
    if (Array.isArray(bearing)) return bearing as unknown as Ends
    const sweep = MOVES[kind].circling * this.duration
    return bearing === undefined ? [from - sweep / 2, from + sweep / 2] : [from, from + sweep]
  }

  #needed(clearance: Clearance, subject: Vector3): { lift: number; walled: boolean } {
    const { kind, hold, blend = USUAL_SHOT.blend } = this.shot
    const sweep = Math.abs(this.#bearing[1] - this.#bearing[0])
    const seconds = this.duration * (kind === 'orbit' && hold && sweep > 0 ? 1 + TAU / sweep : 1) + blend
    const last = new Vector3()
    const found = { lift: 0, walled: false }
    this.#lift = 0
    this.offsetAt(0, last)
    for (let i = 0; i <= SAMPLES; i++) {
      const offset = this.offsetAt((seconds * i) / SAMPLES, this.#point)
      const margin = clamp(offset.length() * MARGIN.share, MARGIN.least, 12)
      const reach = margin + offset.distanceTo(last)
      last.copy(offset)
      const { x, y, z } = offset.add(subject)
      const floor = clearance.floorAt(x, z, reach, y + margin) + margin > y ? clearance.floorAt(x, z, reach) : -Infinity
      found.lift = Math.max(found.lift, floor + margin - y)
      found.walled ||= clearance.wall !== null
    }
    return found
  }

  /** The share of the far half of the line of sight that something stands in, halfway through the shot. */
  #blocked(clearance: Clearance, subject: Vector3): number {
    let blocked = 0
    for (let i = 4; i < 10; i++) {
      const { x, y, z } = this.offsetAt(this.duration / 2, this.#point)
        .multiplyScalar(i / 10)
        .add(subject)
      blocked += Number(clearance.floorAt(x, z, MARGIN.least, y) > y || clearance.wall !== null)
    }
    return blocked / 6
  }
}
