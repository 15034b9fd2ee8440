import type { Side } from '../../rig/humanoid.js'
import { curve, cycle, plus } from './curve.js'
import { HANGING, UPRIGHT, type Arm, type Motion, type Trunk } from './pose.js'
import { gait, type Stride } from './stride.js'

/** Metres a second. */
export const WALK_SPEED = 1.35

const STRIDE: Stride = {
  duration: 62 / 60,
  speed: WALK_SPEED,
  bounce: [
    [0, 0],
    [0.25, 0.032],
  ],
  strikeKnee: 5.6,
  ahead: 0.433,
  track: 0.082,
  toeOut: 6,
  roll: [
    [0, 9.5, -340],
    [0.071, 0],
    [0.338, 0],
    [0.417, -4.7],
    [0.494, -19.9],
    [0.556, -46, -570],
  ],
  thigh: [
    [0.739, 15.9],
    [0.885, 29.6],
    [0.957, 25.2],
  ],
  knee: [
    [0.712, 64.1],
    [0.871, 29.1],
    [0.957, 7.4],
  ],
  ankle: [
    [0.655, -14],
    [0.788, 8.4],
    [0.878, 0],
  ],
  bend: [
    [0.587, 53.2],
    [0.709, 11.8],
    [0.76, 16],
  ],
  berth: 0.008,
}

/** Metres that the hips move to either side. */
const SWAY = 0.021
/** People swing one arm a little more than the other. */
const ARM_SWING = { left: 1.06, right: 0.92 }

function swingingArm(phase: number, side: Side): Arm {
  const forward = (lag: number): number => ARM_SWING[side] * cycle(phase, 0.5 + lag)
  return plus(HANGING, {
    shrug: 1 - 0.8 * cycle(2 * phase, 0.2),
    hunch: 3.5 * forward(-0.02),
    swing: -2 + 18 * forward(0),
    spread: -0.6 * forward(0.03),
    twist: 3 + 5 * forward(0.03),
    elbow: 3 + 11 * forward(0.06) + 3 * cycle(2 * phase, 0.12),
    roll: -5 - 6 * forward(0.08),
    flex: 3 * forward(0.2),
    cock: 2 + 5 * forward(0.17),
    curl: 0.03 + 0.03 * forward(0.2),
  })
}

export function walk(): Motion {
  // The hip over the swinging leg drops as the other takes the weight.
  const dropAt = curve(
    [
      [0.14, 4],
      [0.36, 0.2],
      [0.64, -4],
      [0.86, -0.2],
    ],
    1,
  )
  const swayAt = (phase: number): Trunk => ({
    ...UPRIGHT,
    x: -SWAY * cycle(phase, 0.28),
    z: -0.008 * cycle(2 * phase, 0.15),
    pelvisBow: 3 + 0.8 * cycle(2 * phase, 0.8),
    pelvisTurn: 7 * cycle(phase, 0.01),
    pelvisTilt: dropAt(phase),
    chestBow: 1.2 + 0.9 * cycle(2 * phase, 0.25),
    chestTurn: -5 * cycle(phase, -0.02),
    chestTilt: -1.3 * cycle(phase, 0.18),
    headBow: 0.5 + 0.7 * cycle(2 * phase, 0.42),
    headTurn: -0.8 * cycle(phase, 0.06),
    headTilt: 0.5 * cycle(phase, 0.32),
  })
  return gait(STRIDE, swayAt, swingingArm)
}
