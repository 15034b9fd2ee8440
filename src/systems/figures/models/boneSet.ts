import { Vector3, type Matrix4 } from 'three/webgpu'
import type { Work } from '../../base/work.js'
import { isBelow, isWithin, type Joint } from '../../rig/joint.js'
import type { Rig } from '../../rig/rig.js'
import type { Frame } from './bakeMotion.js'
import { NECK_SHARE } from './castMotion.js'
import type { Mannequin } from './mannequin.js'
import type { Part } from './repertory.js'

/** Past this many, the deepest bones that are not a humanoid's own follow their parents. */
const MOST_BONES = 96
/** Poses of each clip that are searched for movement, and the change in a joint's matrix that counts as some. */
const PROBES = 7
const STILL = 2e-3
/** In heights: a joint in a hand that carries more than this holds a prop, or is the palm. */
const FINGER = 0.1
/** In lengths of the forearm: from the wrist to the middle of the fist. */
const FIST = 0.32

/** The joints that a figure is baked with. Every other is folded into one of them. */
export interface BoneSet {
  readonly joints: readonly Joint[]
  /** For each joint of the rig, the place in `joints` of the one that carries it. */
  readonly carriers: Uint8Array
}

const chestOf = ({ bones }: Rig): Joint => bones.upperChest ?? bones.chest ?? bones.spine ?? bones.hips!

function differs(a: Matrix4, b: Matrix4, length: number): boolean {
  return a.elements.some((value, i) => Math.abs(value - b.elements[i]) > (i < 12 ? STILL : STILL * length))
}

function* movingJoints(mannequin: Mannequin, parts: readonly Part[]): Work<Set<Joint>> {
  const { joints } = mannequin.rig
  const localOf = ({ node }: Joint): Matrix4 => mannequin.twin(node)!.matrix
  mannequin.strike(parts[0].reel, 0)
  const first = joints.map((joint) => localOf(joint).clone())
  const lengths = joints.map(({ node }) => 1 / mannequin.twin(node)!.parent!.matrixWorld.getMaxScaleOnAxis())
  const moving = new Set<Joint>()
  for (const { reel } of parts) {
    for (let probe = 0; probe < PROBES; probe++) {
      mannequin.strike(reel, (reel.length * probe) / PROBES)
      for (const joint of joints)
        if (differs(localOf(joint), first[joint.index], lengths[joint.index])) moving.add(joint)
    }
    yield
  }
  return moving
}

/** Keeps the joints that move and that carry something. Fingers are too small to show, so they go with the hand. */
export function* chooseBones(mannequin: Mannequin, parts: readonly Part[]): Work<BoneSet> {
  const { rig } = mannequin
  const { bones, joints } = rig
  const moving = yield* movingJoints(mannequin, parts)
  const needed = new Set([bones.hips!, chestOf(rig), bones.head!, bones.rightHand!])
  const human = new Set(Object.values(bones))
  const sizeOf = (joint: Joint): number =>
    joint.bounds.getSize(new Vector3()).length() * mannequin.worldOf(joint).getMaxScaleOnAxis()
  const isFinger = (joint: Joint): boolean =>
    (isBelow(joint, bones.leftHand!) || isBelow(joint, bones.rightHand!)) &&
    (human.has(joint) || sizeOf(joint) < FINGER)
  const isOwn = (joint: Joint): boolean =>
    !joint.parent || needed.has(joint) || (!isFinger(joint) && (human.has(joint) || moving.has(joint)))
  const above = (joint: Joint, test: (joint: Joint) => boolean): Joint | null =>
    test(joint) ? joint : joint.parent && above(joint.parent, test)
  const depthOf = (joint: Joint): number => (joint.parent ? depthOf(joint.parent) + 1 : 0)
  const rank = (joint: Joint): number => (human.has(joint) ? 0 : depthOf(joint))

  const laden = joints.filter((joint) => joint.weighted || !joint.bounds.isEmpty())
  const kept = [...new Set([...needed, ...laden.map((joint) => above(joint, isOwn)!)])]
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MOST_BONES)
    .toSorted((a, b) => a.index - b.index)
  const carrierOf = (joint: Joint): number => kept.indexOf(above(joint, (other) => kept.includes(other)) ?? bones.hips!)
  return { joints: kept, carriers: Uint8Array.from(joints, carrierOf) }
}

/** What drawing needs to know of some joints of a mannequin at rest. */
export function frameOf(mannequin: Mannequin, joints: readonly Joint[]): Frame {
  const { rig } = mannequin
  const { bones } = rig
  const at = (joint: Joint): Vector3 => new Vector3().setFromMatrixPosition(mannequin.worldOf(joint))
  // A file may hang a forearm or a hand from its root.
  const arm = [bones.rightShoulder, bones.rightUpperArm, bones.rightLowerArm, bones.rightHand]
  const shareOf = (joint: Joint): number =>
    isWithin(joint, bones.head!) ? 1 : rig.neck.includes(joint) ? NECK_SHARE : 0
  return {
    boneCount: joints.length,
    head: {
      bone: joints.indexOf(bones.head!),
      pivot: at(bones.head!).toArray(),
      shares: Float32Array.from(joints, shareOf),
    },
    chest: joints.indexOf(chestOf(rig)),
    hand: joints.indexOf(bones.rightHand!),
    arm: Uint8Array.from(joints, (joint) => Number(arm.some((top) => top && isWithin(joint, top)))),
    fist: at(bones.rightLowerArm!).lerp(at(bones.rightHand!), 1 + FIST),
  }
}
