import { localX, localZ, type Mark } from '../../base/frame.js'
import { clamp, headingOf, lerp, shortestTurn, smoothstep } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { RoomShape } from '../../world/room.js'
import type { PlayerPresence } from '../../world/scope.js'
import type { Guest } from '../../world/townspeople.js'
import { isInside } from '../inside.js'
import type { Stance } from './indoorPerson.js'

/** Seconds: of a wave, of raising and of lowering the hand, and from one wave to the next at the least. */
const WAVE = { lasts: 2.4, ease: 0.4, rest: 5 } as const
/** Metres within which the player is at the counter, and beyond which they have left it. */
const NEAR = { comes: 2.2, goes: 3.5 } as const
/** Radians a second at the most, seconds for most of a turn, and the most radians that the head leads by. */
const TURN = { most: 3, lag: 0.25, head: 0.8 } as const
/** Seconds after which the idle clip's time starts again, so that it keeps its precision. */
export const IDLE_SPAN = 3600

/** Whoever stands at the counter. They follow the player with their eyes, and wave as they come in or come up. */
export class Keeper {
  #heading: number
  #before: number
  #head = 0
  #inside = false
  #near = false
  #wavedAt = -Infinity

  constructor(
    readonly guest: Guest,
    private readonly shape: RoomShape,
    private readonly mark: Mark,
  ) {
    this.#before = this.#heading = mark.heading
  }

  step(time: number, player: PlayerPresence | undefined): void {
    const { shape, mark } = this
    const inside = player !== undefined && isInside(shape, player.stepped)
    let wanted = mark.heading
    let near = false
    if (inside) {
      const { x, z } = player.stepped
      const across = localX(shape.frame, x, z) - mark.x
      const along = localZ(shape.frame, x, z) - mark.z
      wanted = headingOf(across, along)
      near = Math.hypot(across, along) < (this.#near ? NEAR.goes : NEAR.comes)
    }
    const arrives = (inside && !this.#inside) || (near && !this.#near)
    if (arrives && time - this.#wavedAt > WAVE.rest) this.#wavedAt = time
    this.#inside = inside
    this.#near = near

    const turn = shortestTurn(this.#heading, wanted)
    const most = TURN.most * FIXED_STEP
    this.#before = this.#heading
    this.#heading += clamp((turn * FIXED_STEP) / TURN.lag, -most, most)
    this.#head = lerp(this.#head, clamp(turn, -TURN.head, TURN.head), (2 * FIXED_STEP) / TURN.lag)
  }

  /** @param alpha How far the moment lies past the last step. */
  stand(time: number, alpha: number, stance: Stance): Stance {
    const waved = clamp(time - this.#wavedAt, 0, WAVE.lasts)
    stance.x = this.mark.x
    stance.z = this.mark.z
    stance.heading = lerp(this.#before, this.#heading, alpha)
    stance.headTurn = this.#head
    stance.presence = 1
    stance.doing = waved < WAVE.lasts ? 'greeting' : 'waiting'
    stance.idle = time % IDLE_SPAN
    stance.clip = 'wave'
    stance.along = waved
    stance.weight = smoothstep(0, WAVE.ease, Math.min(waved, WAVE.lasts - waved))
    return stance
  }
}
