import { SIDES, type ByBone, type Side } from './humanoid.js'
import type { Joint } from './joint.js'
import type { NameHint, Part } from './names.js'

/** Each bone's names, the surest first. Where two could share one, the upper takes it. */
const LIMB_PARTS = {
  UpperArm: ['upperArm', 'shoulder'],
  LowerArm: ['lowerArm'],
  Hand: ['hand'],
  UpperLeg: ['upperLeg', 'leg', 'hips'],
  LowerLeg: ['lowerLeg', 'leg'],
  Foot: ['foot'],
} as const

/** The fourteen bones by names alone, for a rig whose shape cannot be read: one with no hierarchy, or legs with no skin. */
export function findByNames(joints: Joint[], hints: NameHint[]): ByBone<Joint> {
  const bones: ByBone<Joint> = {}
  const take = (parts: readonly Part[], side: Side | null): Joint | undefined => {
    const free = joints.filter((joint) => !joint.container && !Object.values(bones).includes(joint))
    const matches = parts.flatMap((part) =>
      free.filter(({ index }) => hints[index].part === part && hints[index].side === side),
    )
    return matches[0]
  }
  bones.hips = take(['hips'], null)
  bones.head = take(['head'], null)
  for (const side of SIDES)
    for (const part of Object.keys(LIMB_PARTS) as (keyof typeof LIMB_PARTS)[])
      bones[`${side}${part}`] = take(LIMB_PARTS[part], side)
  return Object.values(bones).every(Boolean) ? bones : {}
}
