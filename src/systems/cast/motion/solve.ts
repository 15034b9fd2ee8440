import type { Quaternion } from 'three/webgpu'
import { SIDES, type ByBone, type HumanBone } from '../../rig/humanoid.js'
import { solveArm, solveFingers } from './arm.js'
import { chestOf, headOf, pelvisOf, relative, sided, spineOf } from './frames.js'
import { solveLeg } from './leg.js'
import type { Pose } from './pose.js'

const NECK_SHARE = 0.45

const CHAINS = {
  trunk: ['hips', 'spine', 'chest', 'neck', 'head'],
  leftArm: ['leftShoulder', 'leftUpperArm', 'leftLowerArm', 'leftHand'],
  rightArm: ['rightShoulder', 'rightUpperArm', 'rightLowerArm', 'rightHand'],
  leftLeg: ['leftUpperLeg', 'leftLowerLeg', 'leftFoot', 'leftToes'],
  rightLeg: ['rightUpperLeg', 'rightLowerLeg', 'rightFoot', 'rightToes'],
} as const

/** Every bone's rotation against its parent. */
export function solvePose({ trunk, arms, feet }: Pose): ByBone<Quaternion> {
  const local: ByBone<Quaternion> = {}
  function chain(bones: readonly HumanBone[], turns: Quaternion[], root?: Quaternion): void {
    turns.forEach((turn, i) => {
      const parent = i > 0 ? turns[i - 1] : root
      local[bones[i]] = parent ? relative(parent, turn) : turn
    })
  }

  const [pelvis, chest, head] = [pelvisOf(trunk), chestOf(trunk), headOf(trunk)]
  chain(CHAINS.trunk, [pelvis, spineOf(trunk), chest, chest.clone().slerp(head, NECK_SHARE), head])
  for (const side of SIDES) {
    const mirror = (turn: Quaternion): Quaternion => sided(side, turn)
    chain(CHAINS[`${side}Arm`], solveArm(arms[side]).map(mirror))
    chain(CHAINS[`${side}Leg`], solveLeg(trunk, side, feet[side]).map(mirror), pelvis)
    for (const [part, turn] of solveFingers(arms[side])) local[`${side}${part}`] = mirror(turn)
  }
  return local
}
