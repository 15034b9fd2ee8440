import type { Quaternion } from 'three/webgpu'
import { SIDES, type HumanBone } from '../../rig/humanoid.js'
import { solveArm, solveFingers } from './arm.js'
import { chestOf, headOf, pelvisOf, relative, sided, spineOf } from './frames.js'
import { solveLeg } from './leg.js'
import type { Pose } from './pose.js'

const NECK_SHARE = 0.45

const TRUNK = ['hips', 'spine', 'chest', 'neck', 'head'] as const
const ARM = ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'] as const
const THUMB = ['ThumbMetacarpal', 'ThumbProximal'] as const
const FINGERS = ['IndexProximal', 'IndexIntermediate', 'MiddleProximal', 'MiddleIntermediate'] as const
const LEG = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const

export const solvedBones = (): HumanBone[] => [
  ...TRUNK,
  ...SIDES.flatMap((side) => [...ARM, ...THUMB, ...FINGERS, ...LEG].map((part) => `${side}${part}` as const)),
]

function chained(turns: Quaternion[], root?: Quaternion): Quaternion[] {
  return turns.map((turn, i) => {
    const parent = i > 0 ? turns[i - 1] : root
    return parent ? relative(parent, turn) : turn
  })
}

/** Each bone's rotation against its parent, in the order of `solvedBones`. */
export function solvePose({ trunk, arms, feet }: Pose): Quaternion[] {
  const [pelvis, chest, head] = [pelvisOf(trunk), chestOf(trunk), headOf(trunk)]
  const turns = chained([pelvis, spineOf(trunk), chest, chest.clone().slerp(head, NECK_SHARE), head])
  for (const side of SIDES) {
    const leg = chained(solveLeg(trunk, side, feet[side]), sided(side, pelvis))
    for (const turn of chained(solveArm(arms[side])).concat(solveFingers(arms[side]), leg))
      turns.push(sided(side, turn))
  }
  return turns
}
