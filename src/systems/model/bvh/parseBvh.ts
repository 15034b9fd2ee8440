import {
  AnimationClip,
  Bone,
  Group,
  MathUtils,
  PropertyBinding,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
  type KeyframeTrack,
} from 'three/webgpu'
import type { ModelFile } from '../file.js'
import type { Model } from '../model.js'
import { textOf } from '../sniff.js'
import { readBvh, type Bvh, type BvhChannel, type BvhJoint } from './readBvh.js'

/** Hips never get this near the floor, as a share of their height at rest. */
const FLOOR_SHARE = 0.05

/** Most exporters write a joint's whole position in its channels, and some only what it adds to the offset. */
function addsToOffset({ values, columns, frames }: Bvh, { offset, parent }: BvhJoint, channels: BvhChannel[]): boolean {
  const lengthSq = channels.reduce((sum, { axis }) => sum + offset[axis] ** 2, 0)
  if (parent >= 0)
    return channels.reduce((sum, { axis, column }) => sum + offset[axis] * values[column], 0) < lengthSq / 2
  // A root travels, so only its height tells.
  const up = offset[1] ** 2 < lengthSq * FLOOR_SHARE ** 2 ? 2 : 1
  const height = channels.find(({ axis }) => axis === up)
  if (!height) return true
  for (let frame = 0; frame < frames; frame++)
    if (values[frame * columns + height.column] / offset[up] < FLOOR_SHARE) return true
  return false
}

function positionsOf(bvh: Bvh, joint: BvhJoint, channels: BvhChannel[]): Float32Array {
  const adds = addsToOffset(bvh, joint, channels)
  const keys = new Float32Array(bvh.frames * 3)
  for (let frame = 0; frame < bvh.frames; frame++) {
    keys.set(joint.offset, frame * 3)
    for (const { axis, column } of channels)
      keys[frame * 3 + axis] = bvh.values[frame * bvh.columns + column] + (adds ? joint.offset[axis] : 0)
  }
  return keys
}

function rotationsOf({ values, columns, frames }: Bvh, channels: BvhChannel[]): Float32Array {
  const [keys, key, turn, around] = [new Float32Array(frames * 4), new Quaternion(), new Quaternion(), new Vector3()]
  for (let frame = 0; frame < frames; frame++) {
    key.identity()
    for (const { axis, column } of channels) {
      around.setScalar(0).setComponent(axis, 1)
      key.multiply(turn.setFromAxisAngle(around, values[frame * columns + column] * MathUtils.DEG2RAD))
    }
    key.toArray(keys, frame * 4)
  }
  return keys
}

function tracksOf(bvh: Bvh, joint: BvhJoint, name: string, times: Float32Array): KeyframeTrack[] {
  const [moves, turns] = ['position', 'rotation'].map((wanted) => joint.channels.filter(({ kind }) => kind === wanted))
  const tracks: KeyframeTrack[] = []
  if (moves.length)
    tracks.push(new VectorKeyframeTrack(`${name}.position`, times.slice(), positionsOf(bvh, joint, moves)))
  if (turns.length)
    tracks.push(new QuaternionKeyframeTrack(`${name}.quaternion`, times.slice(), rotationsOf(bvh, turns)))
  return tracks
}

export function parseBvh(file: ModelFile): Model {
  const bvh = readBvh(textOf(file.bytes))
  const times = Float32Array.from({ length: bvh.frames }, (_, frame) => frame * bvh.frameTime)
  const [scene, bones, taken] = [new Group(), [] as Bone[], new Set<string>()]
  const tracks = bvh.joints.flatMap((joint) => {
    const bone = new Bone()
    const parent = bones[joint.parent] ?? scene
    bones.push(bone)
    parent.add(bone)
    bone.position.fromArray(joint.offset)
    bone.name = 'ENDSITE'
    if (joint.name === null) return []
    // As in three's other loaders: a track cannot bind to a name with a colon or a dot, or to the second of two.
    const plain = PropertyBinding.sanitizeNodeName(joint.name) || 'joint'
    bone.name = plain
    for (let n = 1; taken.has(bone.name); n++) bone.name = `${plain}_${n}`
    taken.add(bone.name)
    bone.userData.name = joint.name
    return bvh.frames > 0 ? tracksOf(bvh, joint, bone.name, times) : []
  })
  scene.updateMatrixWorld(true)
  return {
    name: file.name,
    format: 'bvh',
    scene,
    clips: tracks.length ? [new AnimationClip('animation', -1, tracks)] : [],
  }
}
