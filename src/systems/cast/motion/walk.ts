import { curve, cycle, plus } from './curve.js'
import { heightFor } from './leg.js'
import { both, HANGING, UPRIGHT, type Arm, type Motion, type Trunk } from './pose.js'
import { plantedFoot, stridingFoot, type Stride } from './stride.js'

/** Metres a second. */
export const WALK_SPEED = 1.35
const DURATION = 62 / 60

const STRIDE: Stride = {
  length: WALK_SPEED * DURATION,
  ahead: 0.425,
  track: 0.082,
  toeOut: 6,
  roll: [
    [0, 9.5, -190],
    [0.085, 0],
    [0.27, 0],
    [0.4, -8],
    [0.5, -25],
    [0.6, -58, -380],
  ],
  thigh: [
    [0.73, 16],
    [0.87, 27],
  ],
  knee: [
    [0.715, 64],
    [0.85, 36],
    [0.965, 4],
  ],
  ankle: [
    [0.645, -19],
    [0.78, 0],
    [0.92, 0],
  ],
  berth: 0.008,
}

/** Degrees at the knee as its heel lands. */
const STRIKE_KNEE = 8
/** Metres either way. */
const BOUNCE = 0.017
const SWAY = 0.021
/** People swing one arm a little more than the other. */
const ARM_SWING = { left: 1.06, right: 0.92 }

/** `phase` is that of the leg on the same side. */
function swingingArm(phase: number, amount: number): Arm {
  const forward = (lag: number): number => amount * cycle(phase, 0.5 + lag)
  return plus(HANGING, {
    shrug: -0.8 * cycle(2 * phase, 0.2),
    hunch: 3.5 * forward(-0.02),
    swing: -1 + 17 * forward(0),
    spread: -1 - 1.2 * forward(0.03),
    twist: -2 + 4 * forward(0.03),
    elbow: 7 + 12 * forward(0.06) + 3 * cycle(2 * phase, 0.12),
    roll: -5 * forward(0.08),
    flex: 3 * forward(0.2),
    cock: 6 * forward(0.17),
    curl: 0.03 + 0.03 * forward(0.2),
  })
}

export function walk(): Motion {
  const dropAt = curve(
    [
      [0.14, 4],
      [0.34, 0.4],
      [0.64, -4],
      [0.84, -0.4],
    ],
    1,
  )
  const swaying = (phase: number): Trunk => ({
    ...UPRIGHT,
    x: -SWAY * cycle(phase, 0.28),
    y: BOUNCE * cycle(2 * phase, 0.52),
    z: -0.008 * cycle(2 * phase, 0.25),
    pelvisBow: 3 + 0.8 * cycle(2 * phase, 0.8),
    pelvisTurn: 6.5 * cycle(phase, 0.01),
    pelvisTilt: dropAt(phase),
    chestBow: 2 + 0.9 * cycle(2 * phase, 0.25),
    chestTurn: -5 * cycle(phase, -0.02),
    chestTilt: -1.3 * cycle(phase, 0.18),
    headBow: 1 + 0.7 * cycle(2 * phase, 0.42),
    headTurn: -0.8 * cycle(phase, 0.06),
    headTilt: 0.5 * cycle(phase, 0.32),
  })
  const rise = heightFor(swaying(0), 'left', plantedFoot(STRIDE)(0), STRIKE_KNEE) - swaying(0).y
  const trunkAt = (phase: number): Trunk => plus(swaying(phase), { y: rise })
  const footAt = both((side) => stridingFoot(STRIDE, side, trunkAt))
  return {
    duration: DURATION,
    rate: 60,
    poseAt(time) {
      const phase = time / DURATION
      return {
        trunk: trunkAt(phase),
        feet: both((side) => footAt[side](phase)),
        arms: { left: swingingArm(phase, ARM_SWING.left), right: swingingArm(phase + 0.5, ARM_SWING.right) },
      }
    },
  }
}
