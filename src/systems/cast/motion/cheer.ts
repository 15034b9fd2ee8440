import { cycle } from './curve.js'
import { footOn } from './leg.js'
import { both, HANGING, OUTWARD, type Motion } from './pose.js'
import { STANCE, standing } from './stance.js'

/** Seconds. */
const DURATION = 2
const SHAKES = 4

/** Both fists shaken overhead, from the balls of the feet. The arms stay up, so that it can loop. */
export function cheer(): Motion {
  return {
    duration: DURATION,
    rate: 60,
    poseAt(time) {
      const phase = time / DURATION
      const up = (lag: number): number => (1 - cycle(SHAKES * phase, lag)) / 2
      const { trunk, feet } = standing({
        weight: 0.3 * cycle(phase, 0.2),
        feet: both((side) => footOn({ ...STANCE[side], pitch: -14 * up(0) })),
        offsets: {
          y: -0.012 * (1 - up(0)),
          chestBow: -5 - 3 * up(0.1),
          chestTurn: 6 * cycle(phase, 0.4),
          headBow: -13 - 5 * up(0.2),
          headTilt: 4 * cycle(phase, 0.3),
        },
      })
      const arms = both((side) => {
        const lag = 0.1 + 0.07 * OUTWARD[side]
        const reach = up(lag) * (0.8 + 0.2 * OUTWARD[side] * cycle(phase))
        return {
          ...HANGING,
          shrug: 19 + 8 * reach,
          hunch: 6,
          swing: 94 + 16 * reach,
          spread: 88 + 14 * reach,
          twist: -26,
          elbow: 62 - 40 * reach,
          roll: 45,
          flex: -10 + 10 * up(lag + 0.15),
          curl: 0.95,
        }
      })
      return { trunk, feet, arms }
    },
  }
}
