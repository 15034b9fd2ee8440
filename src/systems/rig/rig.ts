import { Quaternion, type AnimationClip, type Matrix4, type Object3D, type Vector3 } from 'three/webgpu'
import { Check } from '../base/check.js'
import { BacklotError, show } from '../base/errors.js'
import type { Model } from '../model/model.js'
import { completeAnatomy, type Anatomy } from './anatomy.js'
import { findBody, nodesOf, type Body } from './body.js'
import { listNames, readBoneMap, refuseSharedJoints, type BoneMap } from './boneMap.js'
import { findCoreBones, hintsFor } from './core.js'
import { restAtFirstFrame } from './firstFrame.js'
import { Flesh } from './flesh.js'
import {
  creatureStature,
  defaultAxes,
  findAxes,
  guessUnit,
  humanStature,
  offsetToFloor,
  uprightFrame,
} from './frame.js'
import { HUMAN_BONES, REQUIRED_BONES, SIDES, type ByBone } from './humanoid.js'
import { span, type Joint } from './joint.js'
import { hintOf } from './names.js'
import { rotationOf } from './matrix.js'
import { shiftRestPose, solveRestPose } from './restPose.js'
import { NodeNames } from './tracks.js'

export type RestPose = 'T' | 'A' | 'down'

export interface RigOptions {
  /** Overrides any part of what is found. */
  bones?: BoneMap
  /** @internal The component that errors name. */
  owner?: string
}

/** What is known of a model's skeleton. Lengths are in the file's units, and directions in the model's frame. */
export interface Rig {
  readonly model: Model
  readonly humanoid: boolean
  /** Parents first, with the nodes between the skeleton and the model's root. */
  readonly joints: readonly Joint[]
  /** Empty unless it is a humanoid. */
  readonly bones: ByBone<Joint>
  readonly restPose: RestPose | null
  readonly up: Vector3
  readonly front: Vector3
  /** From sole to crown. */
  readonly height: number
  /** Metres in one unit. It is a guess from the height, since files seldom say. */
  readonly unit: number
  /** From the model's frame to one with Y up, the front along −Z and the feet on 0. It does not scale. */
  readonly upright: Matrix4
  /** @internal */
  readonly spine: readonly Joint[]
  /** @internal */
  readonly neck: readonly Joint[]
  /** Whether any mesh moves with it. */
  readonly meshed: boolean
  /** @internal */
  readonly flesh: Flesh
  /** @internal */
  readonly names: NodeNames
  /** @internal */
  readonly jointOf: ReadonlyMap<Object3D, Joint>
}

/** Radians below level at which the upper arms pass from a T to an A, and from an A to hanging. */
const DROOP = { A: 0.35, down: 1.13 } as const

const isComplete = (bones: ByBone<Joint>): boolean => REQUIRED_BONES.every((bone) => bones[bone])

function restPoseOf(bones: ByBone<Joint>, up: Vector3): RestPose {
  const [left, right] = SIDES.map((side) => span(bones[`${side}UpperArm`]!, bones[`${side}LowerArm`]!).angleTo(up))
  const droop = (left + right - Math.PI) / 2
  return droop < DROOP.A ? 'T' : droop < DROOP.down ? 'A' : 'down'
}

/** A built actor carries its map in its nodes' extras, as `humanBone`. */
function declaredBones(model: Model, { jointOf }: Body): ByBone<Joint> {
  const declared: ByBone<Object3D> =
    model.declared ?? Object.fromEntries([...jointOf.keys()].map((node) => [node.userData.humanBone, node]))
  const joints = HUMAN_BONES.map((bone) => [bone, declared[bone] && jointOf.get(declared[bone])] as const)
  return Object.fromEntries(joints.filter(([, joint]) => joint))
}

function refuseAsBoneless(subject: string, model: Model): never {
  const meshes = nodesOf(model.scene).filter((node) => 'geometry' in node)
  const clips = listNames(model.clips.map((clip: AnimationClip) => clip.name))
  throw new BacklotError(
    subject,
    `it has no skeleton. It holds ${meshes.length} ${meshes.length === 1 ? 'mesh' : 'meshes'}, and clips: ${clips}. Export it with its armature.`,
  )
}

/** Reads a model's skeleton: its rest pose, its humanoid bones, which way it stands and how tall. It alters nothing. */
export function readRig(model: Model, options: RigOptions = {}): Rig {
  const { bones: map = {}, owner } = options
  if (!model?.scene || !model.clips) new Check('readRig').refuse('the model', model, 'Give what loadModel returns.')
  const subject = owner ? `${owner}: ${show(model.name)}` : model.name
  const body = findBody(model.scene)
  const { joints } = body
  const names = new NodeNames(model.scene)
  const skins = solveRestPose(body, model.scene)
  const flesh = new Flesh(body, skins)
  const meshed = joints.some((joint) => joint.weighted)
  const hints = joints.map((joint) => hintOf(joint.name))
  const mapped = readBoneMap(subject, map, body, names)
  const without = (bones: ByBone<Joint | null>): ByBone<Joint> =>
    Object.fromEntries(Object.entries({ ...bones, ...mapped }).filter(([, joint]) => joint))

  const declared = declaredBones(model, body)
  const find = (): ByBone<Joint> => (isComplete(declared) ? declared : findCoreBones(joints, flesh, hints))
  const given = without(meshed ? find() : restAtFirstFrame(joints, model.clips, names, find))
  const humanoid = isComplete(given)
  if (!humanoid && !body.boned) refuseAsBoneless(subject, model)
  if (!humanoid && Object.keys(mapped).length > 0) {
    const missing = REQUIRED_BONES.filter((bone) => !given[bone]).join(', ')
    throw new BacklotError(subject, `no humanoid was found in it, and bones does not name ${missing}. Add those.`)
  }
  refuseSharedJoints(subject, given)

  const frames = [skins[0]?.space, joints.findLast((joint) => joint.container)?.rest].flatMap((matrix) =>
    matrix ? rotationOf(matrix) : [],
  )
  const axes = humanoid ? findAxes(given, [...frames, new Quaternion()]) : defaultAxes()
  const { bones, spine, neck }: Anatomy = humanoid
    ? completeAnatomy(given, joints, axes, hintsFor(given, hints))
    : { bones: {}, spine: [], neck: [] }
  const { origin, height } = humanoid ? humanStature(bones, flesh, axes.up) : creatureStature(joints, flesh, axes.up)
  if (humanoid && skins[0]?.guessedIn) {
    const offset = offsetToFloor({ origin, height }, skins[0].guessedIn, axes.up)
    shiftRestPose(body, offset)
    flesh.shift(offset)
    origin.add(offset)
  }
  const kept = without(bones)
  return {
    ...axes,
    model,
    humanoid,
    joints,
    bones: Object.fromEntries(HUMAN_BONES.flatMap((bone) => (kept[bone] ? [[bone, kept[bone]]] : []))),
    restPose: humanoid ? restPoseOf(bones, axes.up) : null,
    height,
    unit: guessUnit(height),
    upright: uprightFrame(axes, origin),
    spine,
    neck,
    meshed,
    flesh,
    names,
    jointOf: body.jointOf,
  }
}
