import type { Vector3Like } from 'three/webgpu'
import { AIR_LANES, WARD } from '../../shaders/megacity/layout.js'
import { clamp, lerp } from '../base/math.js'
import type { RandomStream } from '../base/random.js'
import { statureAt } from './districts.js'

/** The heights at which the flight crosses avenues: each halfway between two air lanes. */
const DECKS = [0, 1, 2, 3].map((i) => (AIR_LANES[i] + AIR_LANES[i + 1]) / 2)
/** Metres to each side of a crossing: over which a turn is spread, and in which the height all but holds. */
const TURN = 230
const LEVEL = 50
const SPACING = 2
/** The flight starts south of the origin and heads north, for this many crossings, to pass the shard and the spire. */
const OPENING = { row: 1, deck: 2, crossings: 3 } as const

const ease = (t: number): number => t * t * t * (t * (t * 6 - 15) + 10)

/** An endless flight along the avenues, which favours the tall districts. Its curvature has no steps. */
export function* flyAvenues(key: number, random: RandomStream): Generator<Vector3Like, never, void> {
  let [x, z, headX, headZ] = [0, OPENING.row * WARD, 0, -1]
  let [before, deck]: number[] = [OPENING.deck, OPENING.deck]
  let [along, lastTurn, straight] = [-WARD / 2, 0, 0]

  for (let crossing = 0; ; crossing++) {
    let [turn, best] = [0, -Infinity]
    for (let choice = -1; choice <= 1 && crossing >= OPENING.crossings; choice++) {
      const [toX, toZ] = choice ? [-headZ * choice, headX * choice] : [headX, headZ]
      const appeal = statureAt(key, x + toX * WARD * 0.8, z + toZ * WARD * 0.8) + random.next() * 0.8
      // Turning the same way twice would circle one ward, and a long straight is dull.
      const score = appeal + (choice ? (choice === lastTurn ? -0.6 : 0) : 0.35 - straight * 0.3)
      if (score > best) [turn, best] = [choice, score]
    }
    straight = turn ? 0 : straight + 1
    lastTurn = turn || lastTurn
    const [outX, outZ] = turn ? [-headZ * turn, headX * turn] : [headX, headZ]
    const highest = Math.round(statureAt(key, x + outX * WARD, z + outZ * WARD) * (DECKS.length - 1))
    const wanted = crossing === 0 ? deck : random.int(0, Math.max(highest, 1))
    const after = clamp(wanted, deck - 1, deck + 1)

    while (along < WARD / 2) {
      const t = clamp(along / TURN / 2 + 0.5, 0, 1)
      const turned = t * t * (3 - 2 * t)
      const gone = 2 * TURN * t ** 3 * (1 - t / 2) + Math.max(along - TURN, 0)
      const climbed = ease(Math.max(Math.abs(along) - LEVEL, 0) / (WARD - 2 * LEVEL))
      yield {
        x: x + headX * (along - gone) + outX * gone,
        y: lerp(DECKS[deck], DECKS[along < 0 ? before : after], climbed),
        z: z + headZ * (along - gone) + outZ * gone,
      }
      along += SPACING / (turn ? Math.hypot(turned, 1 - turned) : 1)
    }
    along -= WARD
    ;[x, z, headX, headZ] = [x + outX * WARD, z + outZ * WARD, outX, outZ]
    ;[before, deck] = [deck, after]
  }
}
