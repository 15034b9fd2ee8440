import type { Side } from '../../rig/humanoid.js'
import { cycle } from './curve.js'
import { UPRIGHT, type Arm, type Motion, type Trunk } from './pose.js'
import { gait, type Stride } from './stride.js'

/** Metres a second. */
export const RUN_SPEED = 3.8

const STRIDE: Stride = {
  duration: 42 / 60,
  speed: RUN_SPEED,
  bounce: [
    [0.124, 0],
    [0.354, 0.062],
  ],
  strikeKnee: 17.4,
  ahead: 0.356,
  track: 0.062,
  toeOut: 5,
  roll: [
    [0, 8, -600],
    [0.04, 0],
    [0.1, 0],
    [0.185, -16.8],
    [0.255, -47.2, -620],
  ],
  thigh: [
    [0.349, -23.4],
    [0.521, -1.6],
    [0.819, 47.8],
  ],
  knee: [
    [0.279, 20.4],
    [0.62, 107],
    [0.787, 73],
    [0.975, 14.6],
  ],
  ankle: [
    [0.336, -26.8],
    [0.878, 2.9],
    [0.98, 2.4],
  ],
  bend: [
    [0.276, 52.8],
    [0.417, 0],
    [0.747, 5.4],
  ],
  berth: 0.03,
}

const ARM_SWING = { left: 1.04, right: 0.96 }

function pumpingArm(phase: number, side: Side): Arm {
  const forward = (lag: number): number => ARM_SWING[side] * cycle(phase, 0.37 + lag)
  return {
    shrug: -4 - 1.5 * cycle(2 * phase, 0.42),
    hunch: 1 + 6 * forward(-0.02),
    swing: -8 + 35 * forward(0),
    spread: 16 - 3 * forward(0),
    twist: 9 + 6 * forward(0.03),
    elbow: 97 + 13 * forward(0.05) - 5 * cycle(2 * phase, 0.36),
    roll: 12,
    flex: 4 + 4 * forward(0.15),
    cock: -2 - 5 * cycle(2 * phase, 0.48),
    curl: 0.78,
    point: 0,
  }
}

function bounding(phase: number): Trunk {
  return {
    ...UPRIGHT,
    x: -0.011 * cycle(phase, 0.17),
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

export const run = (): Motion => gait(STRIDE, bounding, pumpingArm)
