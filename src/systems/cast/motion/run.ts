import { cycle, plus } from './curve.js'
import { heightFor } from './leg.js'
import { both, UPRIGHT, type Arm, type Motion, type Trunk } from './pose.js'
import { plantedFoot, stridingFoot, type Stride } from './stride.js'

/** Metres a second. */
export const RUN_SPEED = 3.8
const DURATION = 42 / 60

const STRIDE: Stride = {
  length: RUN_SPEED * DURATION,
  ahead: 0.39,
  track: 0.062,
  toeOut: 5,
  roll: [
    [0, 8, -260],
    [0.05, 0],
    [0.12, 0],
    [0.22, -20],
    [0.31, -58, -420],
  ],
  thigh: [
    [0.37, -22],
    [0.6, 14],
    [0.79, 47],
  ],
  knee: [
    [0.43, 62],
    [0.61, 110],
    [0.8, 68],
    [0.955, 15],
  ],
  ankle: [
    [0.38, -26],
    [0.62, -8],
    [0.88, 2],
  ],
  berth: 0.03,
}

/** Degrees at the knee as its heel lands. */
const STRIKE_KNEE = 21
/** Metres either way. */
const BOUNCE = 0.034
const ARM_SWING = { left: 1.04, right: 0.96 }

/** `phase` is that of the leg on the same side. */
function pumpingArm(phase: number, amount: number): Arm {
  const forward = (lag: number): number => amount * cycle(phase, 0.37 + lag)
  return {
    shrug: -1 - 1.5 * cycle(2 * phase, 0.42),
    hunch: 1 + 6 * forward(-0.02),
    swing: -10 + 36 * forward(0),
    spread: 16 - 4 * forward(0),
    twist: 14 + 8 * forward(0.03),
    elbow: 88 + 15 * forward(0.05) - 5 * cycle(2 * phase, 0.36),
    roll: 12,
    flex: 4 + 4 * forward(0.15),
    cock: -2 - 5 * cycle(2 * phase, 0.48),
    curl: 0.68,
    point: 0,
  }
}

function bounding(phase: number): Trunk {
  return {
    ...UPRIGHT,
    x: -0.011 * cycle(phase, 0.17),
    y: -BOUNCE * cycle(2 * phase, 0.28),
    pelvisBow: 9 + 2.5 * cycle(2 * phase, 0.66),
    pelvisTurn: 7 * cycle(phase, -0.13),
    pelvisTilt: 4 * cycle(phase, 0.12),
    chestBow: 9.5 + 1.8 * cycle(2 * phase, 0.38),
    chestTurn: -11 * cycle(phase, -0.14),
    chestTilt: -2 * cycle(phase, 0.15),
    headBow: 3 + 1.3 * cycle(2 * phase, 0.52),
    headTurn: -1.5 * cycle(phase, -0.06),
    headTilt: 0.6 * cycle(phase, 0.25),
  }
}

export function run(): Motion {
  const rise = heightFor(bounding(0), 'left', plantedFoot(STRIDE)(0), STRIKE_KNEE) - bounding(0).y
  const trunkAt = (phase: number): Trunk => plus(bounding(phase), { y: rise })
  const footAt = both((side) => stridingFoot(STRIDE, side, trunkAt))
  return {
    duration: DURATION,
    rate: 60,
    poseAt(time) {
      const phase = time / DURATION
      return {
        trunk: trunkAt(phase),
        feet: both((side) => footAt[side](phase)),
        arms: { left: pumpingArm(phase, ARM_SWING.left), right: pumpingArm(phase + 0.5, ARM_SWING.right) },
      }
    },
  }
}
