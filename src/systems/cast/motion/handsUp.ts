import { smoothstep } from '../../base/math.js'
import { BEAT, pulse } from './beat.js'
import { curve, cycle, mix, plus, type PoseKey } from './curve.js'
import { gesture } from './gesture.js'
import { footOn } from './leg.js'
import { both, OUTWARD, UPRIGHT, type Arm, type Motion, type Trunk } from './pose.js'
import { STANCE } from './stance.js'

const BEATS = 16
/** Beats. */
const LAG = 0.08

const PUNCH: Partial<Arm> = { swing: 118, spread: 86, twist: -14, elbow: 24, roll: 40, flex: -4, curl: 1 }
const COCKED: Partial<Arm> = { swing: 62, spread: 58, twist: -36, elbow: 104, roll: 35, flex: -8, curl: 0.95 }
const GUARD: Partial<Arm> = { swing: 10, spread: 20, twist: 20, elbow: 78, curl: 0.85 }
// The elbow stays bent and the palm to the front: a straight arm with a flat hand would read as a salute.
const OUT: Partial<Arm> = { swing: 38, spread: 116, twist: -52, elbow: 38, roll: 62, flex: -20, cock: -14, curl: 0.16 }
const OVER: Partial<Arm> = { swing: 62, spread: 134, twist: -40, elbow: 52, roll: 60, flex: -8, cock: 14, curl: 0.14 }

/** The shoulder arrives just before the beat, and the forearm just after. */
const pumps = (hit: Partial<Arm>, back: Partial<Arm>): PoseKey<Arm>[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].flatMap((beat) => [
    [beat - 0.5, back],
    [beat - LAG / 2, hit],
  ])

const sways = (first: Partial<Arm>, second: Partial<Arm>): PoseKey<Arm>[] => [
  [8.15, second],
  [10.15, first],
  [12.15, second],
  [14.1, first],
]

/** A concert crowd's dance: two bars of fist pumps, then two with both arms swaying overhead. */
export function handsUp(): Motion {
  const options = { period: BEATS, lag: LAG }
  const armAt = {
    right: gesture([...pumps(PUNCH, COCKED), ...sways(OVER, OUT)], options),
    left: gesture(
      [...pumps(GUARD, { ...GUARD, swing: 2, elbow: 100 }).slice(0, -1), ...sways(OUT, OVER), [14.85, COCKED]],
      options,
    ),
  }
  const swayingAt = curve(
    [
      [6.8, 0],
      [8.2, 1],
      [14.2, 1],
      [15.6, 0],
    ],
    BEATS,
  )
  const pumping = (beats: number): Trunk => ({
    ...UPRIGHT,
    x: 0.03 * cycle(beats / 4, 0.25),
    y: -0.01 - 0.055 * pulse(beats),
    z: 0.02 * pulse(beats),
    pelvisBow: 2 + 5 * pulse(beats),
    pelvisTurn: -4,
    pelvisTilt: -2 * cycle(beats / 4, 0.25),
    chestBow: -3 + 11 * pulse(beats - 0.06),
    chestTurn: -6 - 7 * pulse(beats),
    chestTilt: -5,
    headBow: -12 + 26 * pulse(beats - 0.14),
    headTurn: -3,
    headTilt: -3 + 3 * cycle(beats / 4, 0.35),
  })
  const swaying = (beats: number): Trunk => ({
    ...UPRIGHT,
    x: 0.075 * cycle(beats / 4, -0.03),
    y: -0.016 - 0.024 * pulse(beats),
    pelvisBow: 1 + 2 * pulse(beats),
    pelvisTurn: 6 * cycle(beats / 4),
    pelvisTilt: -4 * cycle(beats / 4, -0.03),
    chestBow: -5 + 2.5 * pulse(beats - 0.1),
    chestTurn: 7 * cycle(beats / 4, 0.05),
    chestTilt: 9 * cycle(beats / 4, 0.03),
    headBow: -11 + 4 * pulse(beats - 0.2),
    headTurn: 6 * cycle(beats / 4),
    headTilt: 10 * cycle(beats / 4, 0.1),
  })
  return {
    duration: BEATS * BEAT,
    rate: 60,
    poseAt(time) {
      const beats = time / BEAT
      const share = swayingAt(beats)
      return {
        trunk: mix(pumping(beats), swaying(beats), share),
        arms: both((side) => plus(armAt[side](beats), { shrug: -3 * pulse(beats - 0.15) })),
        feet: both((side) => {
          const unloaded = smoothstep(0, 1, -OUTWARD[side] * cycle(beats / 4))
          const tap = (side === 'left' ? 12 : 5) * (1 - pulse(beats))
          return footOn({
            ...STANCE[side],
            pitch: -share * 17 * unloaded - (1 - share) * tap,
            splay: -3 - 8 * share * unloaded,
          })
        }),
      }
    },
  }
}
