import { curve, cycle, keyed, plus } from './curve.js'
import { HANGING, UPRIGHT, type Motion, type Pose } from './pose.js'
import { RESTING_WEIGHT, standing } from './stance.js'

/** Seconds. */
const DURATION = 8
const BREATH = 4
/** Seconds by which the upper body answers the hips. */
const TRAIL = 0.25

export function idle(): Motion {
  const weightAt = curve(
    [
      [0, RESTING_WEIGHT],
      [0.8, 0.9],
      [2.9, 0.78],
      [4.3, -0.9],
      [6.6, -0.74],
    ],
    DURATION,
  )
  const gazeAt = keyed(
    UPRIGHT,
    [
      [0, {}],
      [1.1, { headTurn: 1 }],
      [1.7, { headTurn: 7, headTilt: 1.5, headBow: -1, chestTurn: 1 }],
      [2.8, { headTurn: 6, headTilt: 2, chestTurn: 1.5 }],
      [3.5, { headTurn: -1, headBow: 4, y: -0.002 }],
      [4.4, { headTurn: -8, headTilt: -1, headBow: 0.5, chestTurn: -1.5 }],
      [6.2, { headTurn: -6, headTilt: -2, headBow: -0.5, chestTurn: -1 }],
      [7.1, { headBow: 1.5 }],
    ],
    { period: DURATION, lags: { chestTurn: 0.2 } },
  )
  return {
    duration: DURATION,
    rate: 30,
    poseAt(time) {
      const phase = time / DURATION
      const drift = Math.sin(6 * Math.PI * phase)
      return standing({
        weight: weightAt(time),
        trailing: weightAt(time - TRAIL),
        breaths: time / BREATH,
        offsets: plus(gazeAt(time), { z: 0.003 * drift }),
        arms: {
          left: plus(HANGING, { swing: 0.8 * cycle(3 * phase, 0.4), curl: 0.04 * cycle(2 * phase, 0.3) }),
          right: plus(HANGING, { swing: 0.7 * cycle(3 * phase, 0.5), curl: 0.04 + 0.05 * cycle(phase, 0.65) }),
        },
      })
    },
  }
}

/** Where the clips that play once start and end. */
export const idleStance = (): Pose => idle().poseAt(0)

export function lookAround(): Motion {
  const weightAt = curve(
    [
      [0, RESTING_WEIGHT],
      [0.7, 0.45],
      [1.9, -0.7],
      [3.1, -0.6],
      [4.4, 0.85],
      [6.2, 0.75],
    ],
    DURATION,
  )
  // The head darts and holds, dipping as it crosses; the chest and then the hips come round after it.
  const gazeAt = keyed(
    UPRIGHT,
    [
      [0, {}],
      [0.4, { headTurn: 2 }],
      [0.68, { headTurn: -20, headBow: 4, chestTurn: -4, pelvisTurn: -1 }],
      [1, { headTurn: -44, headBow: -1, headTilt: -2, chestTurn: -11, pelvisTurn: -3 }],
      [1.65, { headTurn: -46, headBow: -2, headTilt: -3, chestTurn: -15, pelvisTurn: -5 }],
      [2.05, { headTurn: -74, headBow: -3, headTilt: -1, chestTurn: -25, chestBow: -1, pelvisTurn: -9 }],
      [2.9, { headTurn: -71, headBow: -1, headTilt: 1, chestTurn: -27, pelvisTurn: -10 }],
      [3.4, { headTurn: -8, headBow: 6, chestTurn: -8, chestBow: 2, pelvisTurn: -4 }],
      [3.9, { headTurn: 54, headBow: -1, headTilt: 3, chestTurn: 14, chestBow: 2, pelvisTurn: 3 }],
      [4.9, { headTurn: 60, headBow: -2, headTilt: 5, chestTurn: 21, chestBow: 4, pelvisTurn: 6 }],
      [5.45, { headTurn: 26, headBow: -21, headTilt: 1, chestTurn: 12, chestBow: -3, pelvisTurn: 4 }],
      [6.4, { headTurn: 18, headBow: -23, headTilt: -2, chestTurn: 7, chestBow: -4, pelvisTurn: 2 }],
      [7.05, { headTurn: -2, headBow: 3, chestTurn: 1 }],
    ],
    { period: DURATION, lags: { chestTurn: 0.14, chestBow: 0.14, pelvisTurn: 0.26 } },
  )
  return {
    duration: DURATION,
    rate: 30,
    poseAt(time) {
      const gaze = gazeAt(time)
      const behind = 0.4 * (gazeAt(time - TRAIL).chestTurn - gaze.chestTurn) - 0.15 * gaze.chestTurn
      return standing({
        weight: weightAt(time),
        trailing: weightAt(time - TRAIL),
        breaths: time / BREATH,
        offsets: gaze,
        arms: { left: plus(HANGING, { swing: behind }), right: plus(HANGING, { swing: -behind, curl: 0.05 }) },
      })
    },
  }
}
