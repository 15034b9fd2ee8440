import { Line3, Vector3 } from 'three/webgpu'
import { SIDES } from '../rig/humanoid.js'
import { descendantsOf, isBelow, isWithin, type Joint } from '../rig/joint.js'
import type { Stance } from '../rig/stance.js'
import { multiply, tidy, type Rotations } from './curves.js'
import type { Motion } from './motion.js'

/** A bone along a limb's segment that spreads the roll between the segment and a neighbour. */
export interface TwistBone {
  joint: Joint
  segment: Joint
  /** The hand or foot that it follows. `null` in an upper segment, where it holds back toward the trunk. */
  end: Joint | null
  axis: Vector3
  share: number
}

/** In lengths of the segment: how far off its line a twist bone may be. */
const OFF_LINE = 0.08
const LIMBS = [
  ['UpperArm', 'LowerArm', 'Hand'],
  ['UpperLeg', 'LowerLeg', 'Foot'],
] as const

function alongSegment(stance: Stance, segment: Joint, next: Joint, lower: boolean): TwistBone[] {
  const line = new Line3(stance.at(segment), stance.at(next))
  const axis = line.delta(new Vector3()).normalize()
  return descendantsOf(segment).flatMap((joint): TwistBone[] => {
    if (!joint.weighted || isWithin(joint, next) || (joint.name && joint.name === joint.parent!.name)) return []
    const along = line.closestPointToPointParameter(stance.at(joint), true)
    if (line.at(along, new Vector3()).distanceTo(stance.at(joint)) > OFF_LINE * line.distance()) return []
    if (lower) return along > 0.1 ? [{ joint, segment, axis, end: next, share: along }] : []
    return isBelow(next, joint) ? [] : [{ joint, segment, axis, end: null, share: 0.7 * (1 - along) }]
  })
}

export function findTwistBones(stance: Stance): TwistBone[] {
  const { bones, humanoid } = stance.rig
  return (humanoid ? SIDES : []).flatMap((side) =>
    LIMBS.flatMap((parts) => {
      const [upper, lower, end] = parts.map((part) => bones[`${side}${part}`]!)
      return [...alongSegment(stance, upper, lower, false), ...alongSegment(stance, lower, end, true)]
    }),
  )
}

/** A share of the part of each rotation that is about an axis. */
function rollOf(rotations: Rotations, { x, y, z }: Vector3, share: number): Rotations {
  const rolls = tidy(rotations)
  for (let i = 0; i < rolls.length; i += 4) {
    const half = share * Math.atan2(rolls[i] * x + rolls[i + 1] * y + rolls[i + 2] * z, rolls[i + 3])
    const sine = Math.sin(half)
    rolls.set([x * sine, y * sine, z * sine, Math.cos(half)], i)
  }
  return rolls
}

export function spreadTwist(motion: Motion, bones: readonly TwistBone[]): void {
  const { turns, anchors } = motion
  for (const { joint, segment, end, axis, share } of bones) {
    if (turns.has(joint) || !turns.has(segment)) continue
    const [own, other] = [turns.get(segment)!, turns.get(end ?? anchors.get(segment)!)]
    if (!other) continue
    motion.attach(joint, segment, rollOf(multiply(own, other, true), axis, share))
  }
}
