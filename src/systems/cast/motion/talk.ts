import { curve, keyed } from './curve.js'
import { gesture } from './gesture.js'
import { UPRIGHT, type Arm, type Motion } from './pose.js'
import { RESTING_WEIGHT, standing } from './stance.js'

const DURATION = 8

const READY: Partial<Arm> = { swing: 6, spread: 14, twist: 22, elbow: 74, roll: -10, flex: 8, curl: 0.32 }
const LIFTED: Partial<Arm> = { swing: 14, spread: 15, twist: 24, elbow: 102, roll: -15, flex: 12, cock: 8, curl: 0.3 }
const OFFER: Partial<Arm> = { swing: 18, spread: 14, twist: -8, elbow: 66, roll: -58, flex: -12, cock: -8, curl: 0.1 }
const OPEN: Partial<Arm> = { swing: 6, spread: 17, twist: -26, elbow: 84, roll: -66, flex: -16, curl: 0.08, shrug: 5 }
const POINT: Partial<Arm> = { swing: 22, spread: 14, twist: 14, elbow: 104, roll: 15, cock: 6, curl: 0.75, point: 1 }
const STRESS: Partial<Arm> = { ...POINT, swing: 25, elbow: 80, cock: -10 }

/** Three phrases: an offer with one hand, a shrug with both, and a point made twice. The head nods on each stress. */
export function talk(): Motion {
  const period = DURATION
  const weightAt = curve(
    [
      [0, RESTING_WEIGHT],
      [0.9, 0.8],
      [2.4, 0.7],
      [3.6, -0.7],
      [5, -0.6],
      [6.1, 0.6],
    ],
    period,
  )
  const rightAt = gesture(
    [
      [0, READY],
      [0.4, LIFTED],
      [0.72, OFFER],
      [1.05, { ...OFFER, elbow: 82, twist: 0 }],
      [1.3, { ...OFFER, elbow: 64, twist: -14 }],
      [1.9, { ...OFFER, elbow: 68, twist: -11, curl: 0.18 }],
      [2.6, READY],
      [3.05, LIFTED],
      [3.5, OPEN],
      [4.25, { ...OPEN, twist: -30, elbow: 80, shrug: 2 }],
      [4.9, READY],
      [5.4, POINT],
      [5.64, STRESS],
      [5.92, { ...POINT, elbow: 98 }],
      [6.16, STRESS],
      [6.7, { ...STRESS, elbow: 84, swing: 21 }],
      [7.45, { ...READY, elbow: 68 }],
    ],
    { period },
  )
  const leftAt = gesture(
    [
      [0, { elbow: 22 }],
      [0.8, { elbow: 30, roll: 0 }],
      [2.2, { elbow: 24 }],
      [3.1, { ...LIFTED, elbow: 88 }],
      [3.56, { ...OPEN, elbow: 76 }],
      [4.3, { ...OPEN, twist: -22, elbow: 72, shrug: 2 }],
      [5.1, { ...READY, elbow: 58 }],
      [6.2, { ...READY, elbow: 50, roll: 5 }],
      [7.2, { swing: -5, elbow: 18 }],
    ],
    { period },
  )
  const offsetsAt = keyed(
    UPRIGHT,
    [
      [0, {}],
      [0.42, { headBow: -4, headTurn: 3, chestBow: -1 }],
      [0.74, { headBow: 5, headTurn: 2, headTilt: 3, chestBow: 3, chestTurn: -5 }],
      [1.05, { headBow: -1, headTilt: 4, chestBow: 2, chestTurn: -4 }],
      [1.33, { headBow: 5, headTilt: 4, headTurn: -2, chestBow: 3, chestTurn: -5 }],
      [1.85, { headTilt: 3, headTurn: -3, chestBow: 1.5, chestTurn: -3 }],
      [2.5, { headBow: -2, headTurn: -13, chestTurn: -2 }],
      [3.05, { headBow: 3, headTurn: -10, chestBow: 2 }],
      [3.55, { headBow: -5, headTilt: -8, headTurn: 1, chestBow: -3 }],
      [3.9, { headBow: -3, headTilt: -7, headTurn: -4, chestBow: -2.5 }],
      [4.25, { headBow: -2, headTilt: -6, headTurn: 4, chestBow: -2 }],
      [4.85, { headBow: 2, headTurn: 2 }],
      [5.4, { headBow: -4, headTurn: 5, chestTurn: -3 }],
      [5.68, { headBow: 6, headTurn: 4, chestBow: 4, chestTurn: -7 }],
      [5.94, { headTurn: 3, chestBow: 3, chestTurn: -6 }],
      [6.2, { headBow: 7, headTurn: 2, chestBow: 5, chestTurn: -8 }],
      [6.8, { headBow: 1, headTilt: 3, chestBow: 2, chestTurn: -5 }],
      [7.4, { headBow: 2, headTilt: 1 }],
    ],
    { period, lags: { headBow: 0.04 } },
  )
  return {
    duration: DURATION,
    rate: 30,
    poseAt: (time) =>
      standing({
        weight: weightAt(time),
        trailing: weightAt(time - 0.2),
        breaths: (3 * time) / DURATION,
        offsets: offsetsAt(time),
        arms: { left: leftAt(time), right: rightAt(time) },
      }),
  }
}
