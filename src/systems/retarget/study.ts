import { Quaternion, Vector3 } from 'three/webgpu'

import { SIDES, type Side } from '../rig/humanoid.js'
import { descendantsOf, mainJoint, type Joint } from '../rig/joint.js'
import { findBelt, findContacts, type Tread } from './contacts.js'
import { add, constantPoint, expand, pointAt, rotate, rotationAt, type Points } from './curves.js'
import { findFloor } from './floor.js'
import { hasLeadingPose } from './leadingPose.js'

import type { Take } from './take.js'
import { displacement, findTravel } from './travel.js'

/** What a clip does with its own body. Lengths are in the source's units, in its upright frame. */
export interface Study {
  take: Take
  /** Seconds at which it really starts: after the T-pose, if it leads with one. */
  start: number

  /** The point between the hip joints, or a creature's main joint. Heights are from the floor that it was made on. */
  pelvis: Points
  travel: Points | null
  /** The floor's velocity under a gait that is played in place. */
  belt: Vector3
  /** The body's mean velocity over the floor. */
  velocity: Vector3
  /** Whether it ends in the pose that it starts in. */
  seamless: boolean
  feet: Partial<Record<Side, { treads: Tread[]; contacts: Uint8Array }>>
}

/** In leg lengths: how near to its start a gait in place ends. */
const IN_PLACE = 0.2
/** Radians by which a bone may differ across the seam of a loop. */
const SEAM = 0.06

function humanTreads(take: Take, side: Side): Tread[] {
  const { stance } = take
  const foot = stance.rig.bones[`${side}Foot`]!
  const [ankle, ball] = [take.position(foot), stance.balls[side]!]
  const flatBall = ball.clone().applyQuaternion(stance.toTPose[`${side}Foot`]!)
  return [
    { path: expand(ankle, 3, take.frames), flat: stance.at(foot).y },
    {
      path: expand(add(ankle, rotate(take.turn(foot), constantPoint(ball))), 3, take.frames),
      flat: stance.at(foot).y + flatBall.y,
    },
  ]
}

function creatureTreads(take: Take, main: Joint): Tread[] {
  const { stance } = take
  const paws = descendantsOf(main).filter(
    (joint) => joint.children.length === 0 && stance.at(joint).y < 0.25 * stance.leg,
  )
  return paws.map((paw) => ({ path: expand(take.position(paw), 3, take.frames), flat: stance.at(paw).y }))
}

function isSeamless(take: Take, joints: Joint[], pelvis: Points): boolean {
  const [a, b] = [new Quaternion(), new Quaternion()]
  const last = take.frames - 1
  const rise = pointAt(pelvis, last, new Vector3()).y - pelvis[1]
  const closes = (joint: Joint): boolean =>
    rotationAt(take.turn(joint), 0, a).angleTo(rotationAt(take.turn(joint), last, b)) < SEAM
  return Math.abs(rise) < SEAM * take.stance.leg && joints.every(closes)
}

/** Works out a clip's floor, travel, speed and foot contacts. */
export function studyTake(take: Take): Study {
  const { stance, times, frames } = take
  const { bones, humanoid, joints } = stance.rig
  const leading = hasLeadingPose(take)
  if (leading) take.skipFirstFrame()

  const main = bones.hips ?? mainJoint(joints)
  const centre = humanoid
    ? add(take.position(bones.leftUpperLeg!), take.position(bones.rightUpperLeg!), 0.5, 0.5)
    : take.position(main)
  const feet = humanoid ? SIDES.map((side) => humanTreads(take, side)) : [creatureTreads(take, main)]
  const floor = findFloor(take, feet)
  for (const tread of feet.flat()) tread.path = add(tread.path, floor, -1)
  const pelvis = add(centre, floor, -1)

  const start = leading ? times[1] : 0
  const travel = findTravel(
    times,
    pelvis,
    feet.flat().map((tread) => tread.path),
    stance.leg,
  )
  const returns =
    pointAt(pelvis, frames - 1, new Vector3()).distanceTo(pointAt(pelvis, 0, new Vector3())) < IN_PLACE * stance.leg
  const belt = returns && !travel ? findBelt(times, feet.flat(), stance.metre) : new Vector3()
  const velocity = travel ? displacement(travel, frames).divideScalar(times[frames - 1]) : belt.clone().negate()
  const gait = { belt, pace: velocity.length(), metre: stance.metre }
  const planted = humanoid
    ? SIDES.map((side, i) => [side, { treads: feet[i], contacts: findContacts(times, feet[i], gait) }])
    : []
  const limbs = humanoid
    ? Object.entries(bones)
        .filter(([bone]) => /hips|Arm|Leg/.test(bone))
        .map(([, joint]) => joint)
    : [main, ...descendantsOf(main)]
  return {
    take,
    start,
    pelvis,
    travel,
    belt,
    velocity,
    seamless: isSeamless(take, limbs, pelvis),
    feet: Object.fromEntries(planted),
  }
}
