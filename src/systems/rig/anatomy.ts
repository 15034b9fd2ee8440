import type { Vector3 } from 'three/webgpu'
import { findFingers } from './fingers.js'
import { legLengthOf, type Axes } from './frame.js'
import { SIDES, type ByBone } from './humanoid.js'
import { ancestorsOf, best, descendantsOf, isBelow, isWithin, midpoint, span, twinsOf, type Joint } from './joint.js'
import type { NameHint } from './names.js'

export interface Anatomy {
  bones: ByBone<Joint>
  /** Every joint from above the hips to the one that carries the arms, and from there to below the head. */
  spine: Joint[]
  neck: Joint[]
}

/** The trunk's joints between hips and head, split into spine and neck. */
function splitTrunk(given: ByBone<Joint>, up: Vector3, hints: NameHint[]): [spine: Joint[], neck: Joint[]] {
  const [hips, head, arms] = [given.hips!, given.head!, [given.leftUpperArm!, given.rightUpperArm!]]
  const path = ancestorsOf(head)
    .filter((joint) => !isWithin(hips, joint))
    .reverse()
  const strays = [given.spine, given.chest, given.upperChest, given.neck].filter(
    (joint) => joint && !path.includes(joint),
  )
  const trunk = [...path, ...(strays as Joint[])]
  const height = (joint: Joint): number => joint.position.dot(up)
  if (strays.length > 0) trunk.sort((a, b) => height(a) - height(b))

  const shoulderLine = midpoint(arms[0], arms[1]).dot(up)
  const carrier = trunk.findLastIndex((joint) => arms.every((arm) => isBelow(arm, joint)))
  let count = (carrier >= 0 ? carrier : trunk.findLastIndex((joint) => height(joint) < shoulderLine)) + 1
  // A Biped hangs its clavicles from the neck.
  const top = trunk[count - 1]
  if (count > 1 && (hints[top.index].part === 'neck' || (count === trunk.length && height(top) > shoulderLine))) count--
  if (given.neck) count = trunk.indexOf(given.neck)
  return [trunk.slice(0, count), trunk.slice(count)]
}

function findToes(foot: Joint, front: Vector3, hints: NameHint[]): Joint | undefined {
  const ahead = (joint: Joint): number => span(foot, joint).dot(front)
  const candidates = descendantsOf(foot, 2).filter(
    (joint) => joint.fleshed && (joint.weighted || hints[joint.index].part !== 'end') && ahead(joint) > 0,
  )
  const furthest = ahead(best(candidates, ahead) ?? foot)
  const balls = candidates.filter((joint) => ahead(joint) > 0.4 * furthest)
  return balls.find(({ index }) => hints[index].part === 'toes') ?? balls[0]
}

/** Fills in the optional bones round the required ones. What is given stands, and no joint is used twice. */
export function completeAnatomy(
  given: ByBone<Joint>,
  joints: Joint[],
  { up, front }: Axes,
  hints: NameHint[],
): Anatomy {
  const twins = (joint?: Joint): Joint[] => (joint ? twinsOf(joint, joints, legLengthOf(given)) : [])
  const [spine, neck] = splitTrunk(given, up, hints)
  const found: ByBone<Joint> = {
    spine: spine[0],
    chest: spine.length > 1 ? spine[spine.length >> 1] : undefined,
    upperChest: spine.length > 2 ? spine.at(-1) : undefined,
    neck: neck[0],
  }
  for (const side of SIDES) {
    const own = (joint: Joint): boolean =>
      !isBelow(given.head!, joint) && !isBelow(given.leftUpperArm!, joint) !== !isBelow(given.rightUpperArm!, joint)
    const clavicles = ancestorsOf(given[`${side}UpperArm`]!).filter(own)
    found[`${side}Shoulder`] =
      [...clavicles.toReversed(), ...twins(clavicles.at(-1))].find(
        (joint) => joint.weighted && !isBelow(given.head!, joint),
      ) ?? clavicles.at(-1)
    found[`${side}Toes`] = findToes(given[`${side}Foot`]!, front, hints)
    const hands = [given[`${side}Hand`]!, ...twins(given[`${side}Hand`])].map((hand) => findFingers(side, hand, hints))
    Object.assign(
      found,
      best(hands, (fingers) => Object.keys(fingers).length),
    )
  }
  const taken = new Set(Object.values(given))
  const fresh = Object.entries(found).filter(([, joint]) => joint && !taken.has(joint))
  return { spine, neck, bones: { ...Object.fromEntries(fresh), ...given } }
}
