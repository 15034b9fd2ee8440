import { cycle, plus } from './curve.js'
import { HANGING, type Motion } from './pose.js'
import { standing } from './stance.js'

const DURATION = 3
const WAVES = 6

/** The hand stays up, so that the clip can loop for as long as the greeting lasts. */
export function wave(): Motion {
  return {
    duration: DURATION,
    rate: 60,
    poseAt(time) {
      const phase = time / DURATION
      const swell = cycle(phase, 0.3)
      const outward = (lag: number): number => (1 + 0.2 * swell) * cycle(WAVES * phase, 0.25 + lag)
      return standing({
        weight: -0.45 - 0.2 * cycle(phase, 0.4),
        breaths: phase,
        offsets: {
          x: -0.0015 * outward(0),
          chestTilt: -3 - swell - 0.35 * outward(0),
          chestTurn: 4 + 0.6 * outward(0.05),
          chestBow: -1.5,
          headTilt: 3.5 + 1.5 * cycle(phase, 0.45),
          headBow: -3 - cycle(2 * phase, 0.2),
        },
        arms: {
          left: plus(HANGING, { elbow: 3, spread: 2, swing: 0.6 * outward(0.3) }),
          right: {
            shrug: 7 + 1.5 * swell,
            hunch: 2,
            swing: 34,
            spread: 56 + 6 * swell - 3 * outward(-0.08),
            twist: -50 - 10 * outward(0),
            elbow: 102 - 15 * outward(0),
            roll: 66,
            flex: -12,
            cock: -3 - 15 * outward(0.13),
            curl: 0.06 + 0.03 * outward(0.25),
            point: 0,
          },
        },
      })
    },
  }
}
