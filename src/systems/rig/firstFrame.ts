import type { AnimationClip } from 'three/webgpu'
import { matrixOf, midpoint, span, type Joint } from './joint.js'
import { SIDES, type ByBone } from './humanoid.js'
import { interpolantOf } from './interpolant.js'
import type { NodeNames } from './tracks.js'

/** Whether the bones are those of someone standing, with the legs apart and the spine rising from them. */
function stands(bones: ByBone<Joint>): boolean {
  if (!bones.hips) return false
  const spine = bones.head!.position.clone().sub(midpoint(bones.leftUpperLeg!, bones.rightUpperLeg!))
  return SIDES.every((side) => span(bones[`${side}Foot`]!, bones[`${side}UpperLeg`]!).angleTo(spine) < 0.6)
}

function restIn(joints: Joint[], clip: AnimationClip | null, names: NodeNames): void {
  const tracks = (clip?.tracks ?? []).map((track) => ({ track, ...names.resolve(track.name) }))
  for (const joint of joints) {
    const quaternion = joint.local.quaternion.clone()
    const found = tracks.find(({ node, property }) => node === joint.node && property === 'quaternion')
    if (found?.track.times.length) quaternion.fromArray(interpolantOf(found.track).evaluate(0)).normalize()
    joint.rest.copy(matrixOf({ ...joint.local, quaternion }, joint.parent?.rest))
    joint.position.setFromMatrixPosition(joint.rest)
  }
}

/** Clips whose first frame is tried. */
const TRIED = 4

/**
 * Finds the bones of a skeleton that has no mesh to hold its rest pose. In some motion capture every bone points along
 * one axis until it is turned, so where the nodes are no standing figure, the first frame of a clip becomes the rest.
 */
export function restAtFirstFrame(
  joints: Joint[],
  clips: readonly AnimationClip[],
  names: NodeNames,
  find: () => ByBone<Joint>,
): ByBone<Joint> {
  const asItIs = find()
  if (stands(asItIs)) return asItIs
  const isPose = (clip: AnimationClip): number => Number(/pose|rest|bind|idle/i.test(clip.name))
  for (const clip of clips.toSorted((a, b) => isPose(b) - isPose(a)).slice(0, TRIED)) {
    restIn(joints, clip, names)
    const bones = find()
    if (stands(bones)) return bones
  }
  restIn(joints, null, names)
  return asItIs
}
