import type { Mark } from '../../base/frame.js'
import { clamp, lerp, smoothstep } from '../../base/math.js'
import type { Occupant } from '../../world/townspeople.js'
import type { Spot } from '../plan/floorPlan.js'
import { headingAlong } from '../plan/roomPlan.js'
import { turnBetween, type Stance } from './indoorPerson.js'
import { IDLE_SPAN } from './keeper.js'

/** Seconds: of a turn on the spot, of slowing to a stand, and of appearing for someone who was in before the room was. */
const EASE = { turn: 0.6, stop: 0.3, appear: 0.5 } as const
/** Metres of the way, ahead and behind, over which a corner is rounded. */
const ROUNDING = 0.3
/** How the head roams along a shelf: radians, and radians a second. */
const GLANCE = { reach: 0.45, rate: 0.8 } as const

export const lengthOf = (way: readonly Spot[]): number =>
  way.reduce((sum, { x, z }, i) => sum + (i && Math.hypot(x - way[i - 1].x, z - way[i - 1].z)), 0)

/** Seconds that a visit along a way takes, with no time at the shelf. */
export const roundTrip = (way: readonly Spot[], { identity }: Occupant): number =>
  2 * (lengthOf(way) / identity.pace + EASE.turn)

/** An occupant who walks to a mark, and back to the door when their time is up. Where they are follows from the time alone. */
export class Browser {
  readonly #length: number
  /** The times at which they reach the mark, and leave it. */
  readonly #arrives: number
  readonly #leaves: number
  readonly #point: Spot = { x: 0, z: 0 }

  /** @param noticed When the room took them in. */
  constructor(
    readonly guest: Occupant,
    readonly mark: Mark,
    private readonly way: readonly Spot[],
    private readonly noticed: number,
  ) {
    this.#length = lengthOf(way)
    const walk = this.#length / guest.identity.pace
    this.#arrives = guest.since + walk
    this.#leaves = Math.max((guest.until ?? Infinity) - walk, this.#arrives + 2 * EASE.turn)
  }

  stand(time: number, stance: Stance): Stance {
    const { since, identity } = this.guest
    const length = this.#length
    const leaving = time >= this.#leaves - EASE.turn
    const walked = clamp((time - (leaving ? this.#leaves : since)) * identity.pace, 0, length)
    const out = leaving ? length - walked : walked

    const { x, z } = this.#at(out - ROUNDING)
    const ahead = this.#at(out + ROUNDING)
    const travel = headingAlong(ahead.x - x, ahead.z - z) + (leaving ? Math.PI : 0)
    const settled = smoothstep(0, EASE.turn, leaving ? this.#leaves - time : time - this.#arrives + EASE.stop)
    const here = this.#at(out)
    stance.x = here.x
    stance.z = here.z
    stance.heading = travel + turnBetween(travel, this.mark.heading) * settled
    stance.headTurn = settled * GLANCE.reach * Math.sin(GLANCE.rate * (time - since))
    stance.presence = this.noticed - since > EASE.appear ? clamp((time - this.noticed) / EASE.appear, 0, 1) : 1
    stance.doing = leaving ? 'leaving' : time < this.#arrives ? 'entering' : 'browsing'
    stance.idle = (time - since) % IDLE_SPAN
    stance.clip = 'walk'
    stance.along = walked
    stance.weight = smoothstep(0, EASE.stop * identity.pace, Math.min(leaving ? walked : length, length - walked))
    return stance
  }

  /** The point some metres along the way. It is reused. */
  #at(metres: number): Spot {
    const { way } = this
    let left = Math.max(metres, 0)
    for (let i = 1; i < way.length; i++) {
      const leg = Math.hypot(way[i].x - way[i - 1].x, way[i].z - way[i - 1].z)
      const share = left < leg ? left / leg : 1
      this.#point.x = lerp(way[i - 1].x, way[i].x, share)
      this.#point.z = lerp(way[i - 1].z, way[i].z, share)
      if ((left -= leg) < 0) break
    }
    return this.#point
  }
}
