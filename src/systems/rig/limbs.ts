import { Box3, Line3, Vector3 } from 'three/webgpu'
import { ancestorsOf, descendantsOf, isWithin, jointsBetween, midpoint, span, type Joint } from './joint.js'
import type { NameHint, Part } from './names.js'

/** Three joints that could be shoulder, elbow and wrist, or hip, knee and ankle. */
export interface Limb {
  joints: readonly [root: Joint, middle: Joint, end: Joint]
  length: number
  score: number
}

interface Pair {
  limbs: [Limb, Limb]
  score: number
}

/** Both arms and both legs. The first arm and the first leg are on one side, which is not known yet. */
export interface Limbs {
  arms: [Limb, Limb]
  legs: [Limb, Limb]
}

type Role = readonly (readonly Part[])[]

const ARM: Role = [['upperArm', 'shoulder'], ['lowerArm'], ['hand']]
const LEG: Role = [['upperLeg', 'leg', 'hips'], ['lowerLeg', 'leg'], ['foot']]
const DECOYS: readonly (Part | null)[] = ['end', 'control', 'twist']

/** Joints along one segment of a limb, twist bones included. */
const SEGMENT_DEPTH = 4
/** Candidates kept at each stage of the search. */
const KEPT = { limbs: 200, pairs: 400, legPairs: 60 } as const
/** Radians between the spine and each leg. A quadruped's is near a right angle. */
const UPRIGHT = 2.1

const highest = <T extends { score: number }>(items: T[], count: number): T[] =>
  items.sort((a, b) => b.score - a.score).slice(0, count)

const branchesOf = (joint: Joint): number =>
  joint.children.filter((child) => child.fleshed && (child.weighted || child.children.length > 0)).length

/** What it costs to pass over the joints between two. Twist bones, on the line and well inside it, cost little. */
function skipCost(from: Joint, to: Joint): number {
  const line = new Line3(from.position, to.position)
  let cost = 0
  for (const joint of jointsBetween(from, to)) {
    const along = line.closestPointToPointParameter(joint.position, false)
    const off = line.at(along, new Vector3()).distanceTo(joint.position) / line.distance()
    if (off > 0.12 || branchesOf(joint) > 2) cost += 2.5
    else cost += (along > 0.3 && along < 0.7) || along < 0.02 ? 0.25 : 1.5
  }
  return cost
}

/** Whether a segment as long as a limb's carries on from an end, which is then rather an elbow or a knee. */
function goesOn(middle: Joint, end: Joint): boolean {
  const lower = span(middle, end)
  const follows = (next: Joint): boolean =>
    span(end, next).length() > 0.75 * lower.length() && span(end, next).angleTo(lower) < 0.8
  return descendantsOf(end, 2).some((next) => next.weighted && branchesOf(next.parent!) < 3 && follows(next))
}

/** Favours the longest pair of like segments that is nearly straight, carries skin, and passes over no real joint. */
function measureLimb(root: Joint, middle: Joint, end: Joint, size: number): Limb | null {
  const [upper, lower] = [root.position.distanceTo(middle.position), middle.position.distanceTo(end.position)]
  const imbalance = Math.abs(Math.log(upper / lower))
  if (!(upper + lower > size * 0.06 && imbalance < 1)) return null
  const [above, below] = [skipCost(root, middle), skipCost(middle, end)]
  const bend = span(root, middle).angleTo(span(middle, end))
  const costs = [
    2 * Math.max(imbalance - 0.15, 0),
    // An end that is no child of the limb is believed only as far as it is in line with it.
    isWithin(end, middle) ? 1.5 * Math.max(bend - 0.4, 0) : 0.6 + 2 * bend,
    above + below,
    // A twist bone in the upper segment alone is more often a clavicle taken for the upper arm.
    above > 0 && below === 0 ? 0.75 : 0,
    end.fleshed ? 0 : 2,
    goesOn(middle, end) ? 1.5 : 0,
  ]
  const score = 3 * Math.log((upper + lower) / size) - costs.reduce((sum, cost) => sum + cost)
  return { joints: [root, middle, end], length: upper + lower, score }
}

function findLimbCandidates(joints: Joint[]): Limb[] {
  const fleshed = joints.filter((joint) => joint.fleshed && !joint.container)
  const size = new Box3()
    .setFromPoints(fleshed.map((joint) => joint.position))
    .getSize(new Vector3())
    .length()
  const limbs: (Limb | null)[] = []
  for (const middle of fleshed) {
    const below = descendantsOf(middle, SEGMENT_DEPTH)
    const ancestors = ancestorsOf(middle)
    for (const root of ancestors.slice(0, SEGMENT_DEPTH)) {
      if (root.position.distanceTo(middle.position) < size * 0.02) continue
      for (const end of below) limbs.push(measureLimb(root, middle, end, size))
      if (below.length > 2 || below.some((joint) => joint.weighted)) continue
      const reach = root.position.distanceTo(middle.position)
      // The hand or foot may be an IK target, which hangs from the root or from another control.
      const line = span(root, middle)
      for (const end of fleshed) {
        if (end.position.distanceTo(middle.position) > 2 * reach || line.angleTo(span(middle, end)) > 0.6) continue
        const loose =
          !isWithin(end, root) &&
          !ancestors.includes(end) &&
          descendantsOf(end).every((joint) => joint.position.distanceTo(end.position) < reach) &&
          !ancestorsOf(end).some((up) => up.weighted && !ancestors.includes(up))
        if (loose) limbs.push(measureLimb(root, middle, end, size))
      }
    }
  }
  return limbs.filter((limb) => limb !== null)
}

function nameMatches({ joints }: Pick<Limb, 'joints'>, role: Role, hints: NameHint[]): number {
  return joints.filter(({ index }, i) => role[i].includes(hints[index].part!)).length
}

function overlap(a: Limb, b: Limb): boolean {
  const within = (inner: Limb, outer: Limb): boolean => inner.joints.some((joint) => isWithin(joint, outer.joints[0]))
  return within(a, b) || within(b, a) || a.joints[2] === b.joints[2]
}

function findPairs(candidates: Limb[], role: Role, hints: NameHint[] | null): Pair[] {
  const scored = candidates.map((limb) => {
    const fingers = role === ARM && branchesOf(limb.joints[2]) > 1 ? 1.5 : 0
    const decoys = limb.joints.filter(({ index }) => hints && DECOYS.includes(hints[index].part)).length
    return { ...limb, score: limb.score + fingers + (hints ? 1.2 * nameMatches(limb, role, hints) - decoys : 0) }
  })
  const limbs = highest(scored, KEPT.limbs)
  const pairs: Pair[] = []
  limbs.forEach((a, i) => {
    for (const b of limbs.slice(i + 1)) {
      const unlike = Math.abs(Math.log(a.length / b.length))
      if (unlike > 0.2 || overlap(a, b)) continue
      const width = a.joints[0].position.distanceTo(b.joints[0].position) / a.length
      const narrow = width < (role === ARM ? 0.22 : 0.05) ? 2 : 0
      pairs.push({ limbs: [a, b], score: a.score + b.score - 10 * unlike - narrow })
    }
  })
  return highest(pairs, KEPT.pairs)
}

const across = ([a, b]: [Limb, Limb]): Vector3 => span(a.joints[0], b.joints[0]).normalize()
const centre = ([a, b]: [Limb, Limb]): Vector3 => midpoint(a.joints[0], b.joints[0])

function standsUpright(arms: [Limb, Limb], legs: [Limb, Limb]): boolean {
  const spine = centre(arms).sub(centre(legs))
  const [torso, reach] = [spine.length() / legs[0].length, arms[0].length / legs[0].length]
  if (!(torso > 0.15 && torso < 4 && reach > 0.3 && reach < 3)) return false
  if (Math.abs(across(arms).dot(across(legs))) < 0.7) return false
  if ([arms, legs].some((pair) => Math.abs(across(pair).dot(spine)) > 0.35 * spine.length())) return false
  if (legs.some(({ joints }) => span(joints[0], joints[2]).angleTo(spine) < UPRIGHT)) return false
  return !arms.some((arm) => legs.some((leg) => overlap(arm, leg)))
}

function search(candidates: Limb[], hints: NameHint[] | null): Limbs | null {
  const armPairs = findPairs(candidates, ARM, hints)
  let found: (Limbs & { score: number }) | null = null
  for (const legs of findPairs(candidates, LEG, hints).slice(0, KEPT.legPairs)) {
    for (const arms of armPairs) {
      const score = arms.score + legs.score
      if (found && score <= found.score) break
      if (standsUpright(arms.limbs, legs.limbs)) found = { arms: arms.limbs, legs: legs.limbs, score }
    }
  }
  if (!found) return null
  const { arms, legs } = found
  return { legs, arms: across(arms).dot(across(legs)) > 0 ? arms : [arms[1], arms[0]] }
}

/** Whether most of the limbs' twelve joints are called what they were found to be. */
export function namesAreTrue({ arms, legs }: Record<keyof Limbs, Pick<Limb, 'joints'>[]>, hints: NameHint[]): boolean {
  const matches = [
    ...arms.map((arm) => nameMatches(arm, ARM, hints)),
    ...legs.map((leg) => nameMatches(leg, LEG, hints)),
  ]
  return matches.reduce((sum, count) => sum + count) >= 8
}

/** Finds two arms and two legs on an upright body. Names break ties only where most of them turn out to be true. */
export function findLimbs(joints: Joint[], hints: NameHint[]): Limbs | null {
  const candidates = findLimbCandidates(joints)
  const found = search(candidates, hints)
  return found && namesAreTrue(found, hints) ? found : search(candidates, null)
}
