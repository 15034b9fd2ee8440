import type { Mark } from '../../base/frame.js'
import { clamp, headingOf, lerp, shortestTurn, smoothstep } from '../../base/math.js'
import type { Occupant } from '../../world/townspeople.js'
import type { Spot } from '../plan/floorPlan.js'
import type { Stance } from './indoorPerson.js'
import { IDLE_SPAN } from './keeper.js'

/** Seconds: of a turn on the spot, of slowing to a stand, and of appearing for someone who was in before the room was. */
const EASE = { turn: 0.6, stop: 0.3, appear: 0.5 } as const
/** Metres of the way, ahead and behind, over which a corner is rounded. */
const ROUNDING = 0.3
/** How the head roams along a shelf: radians, and radians a second. */
const GLANCE = { reach: 0.45, rate: 0.8 } as const

export interface Visit {
  /** With `null` they have no place in the room, and dissolve along the way. */
  readonly mark: Mark | null
  readonly way: readonly Spot[]
  /** Seconds that they hang back on the way in, and leave early by, to keep out of someone's way. */
  readonly late: number
  readonly early: number
}

export const lengthOf = (way: readonly Spot[]): number =>
  way.reduce((sum, { x, z }, i) => sum + (i && Math.hypot(x - way[i - 1].x, z - way[i - 1].z)), 0)

/** An occupant who walks to a mark, and is back at the door when their time is up. Where they are follows from the time alone. */
export class Browser {
  readonly mark: Mark | null
  /** Seconds that they have at the mark. Below 0 they never reach it, and only step in and look round. */
  readonly spare: number
  readonly #way: readonly Spot[]
  /** The metres that they walk, and the times at which they set out, stop, and set out again. */
  readonly #length: number
  readonly #starts: number
  readonly #arrives: number
  readonly #leaves: number
  readonly #point: Spot = { x: 0, z: 0 }

  /** @param noticed When the room took them in. */
  constructor(
    readonly guest: Occupant,
    { mark, way, late, early }: Visit,
    private readonly noticed: number,
  ) {
    const { pace } = guest.identity
    const [starts, ends] = [guest.since + late, guest.until - early]
    const walking = Math.max(ends - starts - 2 * EASE.turn, 0) / 2
    this.mark = mark
    this.spare = 2 * (walking - lengthOf(way) / pace)
    this.#way = way
    this.#length = Math.min(lengthOf(way), walking * pace)
    this.#starts = starts
    this.#arrives = starts + this.#length / pace
    this.#leaves = ends - this.#length / pace
  }

  stand(time: number, stance: Stance): Stance {
    const { since, identity } = this.guest
    const length = this.#length
    const leaving = time >= this.#leaves - EASE.turn
    const walked = clamp((time - (leaving ? this.#leaves : this.#starts)) * identity.pace, 0, length)
    const out = leaving ? length - walked : walked

    const { x, z } = this.#at(out - ROUNDING)
    const ahead = this.#at(out + ROUNDING)
    const inward = headingOf(ahead.x - x, ahead.z - z)
    const travel = inward + (leaving ? Math.PI : 0)
    const settled = smoothstep(0, EASE.turn, leaving ? this.#leaves - time : time - this.#arrives + EASE.stop)
    const here = this.#at(out)
    const mark = this.spare >= 0 ? this.mark : null
    stance.x = here.x
    stance.z = here.z
    stance.heading = travel + (mark ? shortestTurn(travel, mark.heading) : inward - travel) * settled
    stance.headTurn = settled * GLANCE.reach * Math.sin(GLANCE.rate * (time - since))
    stance.presence = this.noticed - since > EASE.appear ? clamp((time - this.noticed) / EASE.appear, 0, 1) : 1
    if (!this.mark) stance.presence *= length > 0 ? 1 - out / length : 0
    stance.doing = leaving ? 'leaving' : mark && settled === 1 ? 'browsing' : 'entering'
    stance.idle = (time - since) % IDLE_SPAN
    stance.clip = 'walk'
    stance.along = walked
    const inStride = !leaving && this.#starts === since
    stance.weight = smoothstep(0, EASE.stop * identity.pace, Math.min(inStride ? length : walked, length - walked))
    return stance
  }

  /** The point some metres along the way. It is reused. */
  #at(metres: number): Spot {
    const way = this.#way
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
