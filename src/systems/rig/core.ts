import type { Vector3 } from 'three/webgpu'
import { findByNames } from './byNames.js'
import type { Flesh } from './flesh.js'
import { SIDES, type ByBone } from './humanoid.js'
import { ancestorsOf, best, descendantsOf, isBelow, isWithin, midpoint, span, type Joint } from './joint.js'
import { findLimbs, namesAreTrue, type Limbs } from './limbs.js'
import { doubted, type NameHint } from './names.js'

/** Of the height from ankles to shoulders: how far above the shoulders a joint must be to be the crown. */
const END_RISE = 0.16
/** Radians that a humanoid's back may lean from the line of its legs. */
const STOOP = 1

function findHead(
  joints: Joint[],
  { arms, legs }: Limbs,
  up: Vector3,
  flesh: Flesh,
  hints: NameHint[],
): Joint | undefined {
  const roots = [...arms, ...legs].map((limb) => limb.joints[0])
  const shoulders = midpoint(roots[0], roots[1])
  const across = span(roots[0], roots[1])
  const candidates = joints.filter((joint) => {
    const offset = joint.position.clone().sub(shoulders)
    const central = Math.abs(offset.dot(across)) < 0.15 * across.lengthSq()
    const apart = !roots.some((root) => isWithin(joint, root) || isBelow(root, joint))
    return joint.fleshed && central && apart && offset.dot(up) > -0.1 * across.length()
  })
  const named = candidates.find(({ index }) => hints[index].part === 'head')
  if (named) return named
  const rise = (joint: Joint): number => (flesh.extent([joint], up)?.[1] ?? -Infinity) - shoulders.dot(up)
  const crown = best(candidates, rise)
  if (crown) {
    // The skull's base is in the lower half of what stands above the shoulders. Hair and eyes branch from it.
    const path = [crown, ...ancestorsOf(crown)].filter((joint) => candidates.includes(joint))
    const low = path.filter((joint) => joint.position.clone().sub(shoulders).dot(up) < 0.5 * rise(crown))
    const skull = low.findLast((joint) => joint.children.length > 1 && rise(joint) > 0.7 * rise(crown))
    const onlyNeck = low.length === 1 && rise(low[0]) < 0.6 * rise(crown)
    return skull ?? (onlyNeck ? path.at(-2) : low[0]) ?? path.at(-1)
  }

  // With no mesh, the highest joint may only mark the head's end.
  const top = best(candidates, (joint) => joint.position.dot(up))
  const chain = top ? ancestorsOf(top).filter((joint) => candidates.includes(joint)) : []
  const stature = shoulders.distanceTo(midpoint(legs[0].joints[2], legs[1].joints[2]))
  const height = top?.position.clone().sub(shoulders).dot(up) ?? 0
  const marksEnd = top?.children.length === 0 && (height > END_RISE * stature || hints[top.index].part === 'end')
  return (marksEnd && chain[0]) || top
}

/** The joint that carries both legs and spine, unless that is a root on the floor, or a spine bone as in a Biped. */
function findHips({ legs }: Limbs, head: Joint): Joint | undefined {
  const thighs = legs.map((leg) => leg.joints[0])
  const pelvis = midpoint(thighs[0], thighs[1])
  const distance = (joint: Joint): number => joint.position.distanceTo(pelvis) / legs[0].length
  const trunk = ancestorsOf(head)
  const fork = trunk.find((joint) => thighs.every((thigh) => isBelow(thigh, joint)))
  if (!fork || distance(fork) > 0.6) return best(trunk.toReversed(), (joint) => -Math.max(distance(joint), 0.2))
  const [above] = ancestorsOf(fork)
  return above && above.weighted === fork.weighted && distance(above) < distance(fork) - 0.04 ? above : fork
}

/** Above 0 if the first arm and leg are the left ones. Feet say most, since names are sometimes the viewer's sides. */
function firstIsLeft({ arms, legs }: Limbs, up: Vector3, flesh: Flesh, hints: NameHint[]): number {
  const front = up.clone().cross(span(legs[0].joints[0], legs[1].joints[0])).normalize()
  const vote = (value: number, least: number): number => (Math.abs(value) > least ? Math.sign(value) : 0)
  let votes = 0.25 * vote(front.z - front.y, 0.1)
  for (const { joints, length } of legs) {
    const [thigh, knee, ankle] = joints
    const foot = [ankle, ...descendantsOf(ankle)]
    const ahead = foot.map((joint) => joint.position.dot(front))
    const [back, tip] = flesh.extent(foot, front) ?? [Math.min(...ahead), Math.max(...ahead)]
    votes += 2 * vote((back + tip) / 2 - ahead[0], 0.02 * length)
    votes += 0.5 * vote(knee.position.clone().sub(midpoint(thigh, ankle)).dot(front), 0.005 * length)
  }
  const sides = [arms, legs].flatMap((pair) => pair.map((limb) => hints[limb.joints[0].index].side))
  const agreeing = sides.reduce((sum, side, i) => sum + (side ? (side === SIDES[i % 2] ? 1 : -1) : 0), 0)
  return votes + agreeing * (namesAreTrue({ arms, legs }, hints) ? 0.6 : 0.2)
}

/** The hints that may be used to fill in a body: all of them only if its limbs' names are true. */
export function hintsFor(bones: ByBone<Joint>, hints: NameHint[]): NameHint[] {
  const arms = SIDES.map((side) => ({
    joints: [bones[`${side}UpperArm`]!, bones[`${side}LowerArm`]!, bones[`${side}Hand`]!] as const,
  }))
  const legs = SIDES.map((side) => ({
    joints: [bones[`${side}UpperLeg`]!, bones[`${side}LowerLeg`]!, bones[`${side}Foot`]!] as const,
  }))
  return namesAreTrue({ arms, legs }, hints) ? hints : hints.map(doubted)
}

function findByShape(joints: Joint[], flesh: Flesh, allHints: NameHint[]): ByBone<Joint> {
  const limbs = findLimbs(joints, allHints)
  if (!limbs) return {}
  const { arms, legs } = limbs
  const named = namesAreTrue(limbs, allHints)
  const up = midpoint(arms[0].joints[0], arms[1].joints[0])
    .sub(midpoint(legs[0].joints[2], legs[1].joints[2]))
    .normalize()
  const hints = named ? allHints : allHints.map(doubted)
  const head = findHead(joints, limbs, up, flesh, hints)
  const hips = head && findHips(limbs, head)
  if (!hips) return {}

  const bones: ByBone<Joint> = { hips, head }
  const sides = firstIsLeft(limbs, up, flesh, hints) > 0 ? SIDES : SIDES.toReversed()
  sides.forEach((side, i) => {
    ;[bones[`${side}UpperArm`], bones[`${side}LowerArm`], bones[`${side}Hand`]] = arms[i].joints
    ;[bones[`${side}UpperLeg`], bones[`${side}LowerLeg`], bones[`${side}Foot`]] = legs[i].joints
  })
  return new Set(Object.values(bones)).size === Object.keys(bones).length ? bones : {}
}

/** A beast's hind leg can pass for a person's, by its names or from the knee down, but its back lies level. */
function standsUp(bones: ByBone<Joint>): boolean {
  if (!bones.hips) return false
  const rising = midpoint(bones.leftUpperLeg!, bones.rightUpperLeg!).sub(midpoint(bones.leftFoot!, bones.rightFoot!))
  return midpoint(bones.leftUpperArm!, bones.rightUpperArm!).sub(bones.hips.position).angleTo(rising) < STOOP
}

/** Finds the fourteen bones that make a humanoid, or none. */
export function findCoreBones(joints: Joint[], flesh: Flesh, hints: NameHint[]): ByBone<Joint> {
  return [findByShape(joints, flesh, hints), findByNames(joints, hints)].find(standsUp) ?? {}
}
