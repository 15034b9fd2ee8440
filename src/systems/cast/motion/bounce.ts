import { BEAT, pulse } from './beat.js'
import { cycle } from './curve.js'
import { footOn } from './leg.js'
import { both, HANGING, OUTWARD, UPRIGHT, type Motion } from './pose.js'
import { STANCE } from './stance.js'

const BEATS = 4

/** A dance for a packed floor: a bounce on the spot with a twist of the shoulders, elbows in and fists pumping by turns. */
export function bounce(): Motion {
  return {
    duration: BEATS * BEAT,
    rate: 60,
    poseAt(time) {
      const beats = time / BEAT
      const twist = (lag: number): number => cycle((beats - lag) / 2)
      const lean = (lag: number): number => cycle((beats - lag) / BEATS, 0.125)
      return {
        trunk: {
          ...UPRIGHT,
          x: 0.04 * lean(0),
          y: -0.008 - 0.062 * pulse(beats),
          z: 0.015 * pulse(beats) - 0.015,
          pelvisBow: 2 + 5 * pulse(beats),
          pelvisTurn: -7 * twist(0),
          pelvisTilt: -3 * lean(0),
          chestBow: 1 + 7 * pulse(beats - 0.08),
          chestTurn: 13 * twist(0.05),
          chestTilt: 4 * lean(0.2),
          headBow: -9 + 17 * pulse(beats - 0.16),
          headTurn: 6 * twist(0.2),
          headTilt: 6 * lean(0.4),
        },
        feet: both((side) => footOn({ ...STANCE[side], pitch: -13 * (1 - pulse(beats)), splay: -3 })),
        arms: both((side) => {
          const raised = (lag: number): number => (1 - OUTWARD[side] * twist(lag)) / 2
          return {
            ...HANGING,
            shrug: 3 - 6 * pulse(beats - 0.15) + 4 * raised(0),
            hunch: 5 * raised(0),
            swing: 2 + 36 * raised(0),
            spread: 17,
            twist: 8,
            elbow: 84 + 26 * raised(0.1),
            roll: 10,
            cock: 8 * raised(0.25) - 8,
            curl: 0.9,
          }
        }),
      }
    },
  }
}
