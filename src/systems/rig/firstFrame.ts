import { Matrix4, Quaternion, type AnimationClip, type Vector3 } from 'three/webgpu'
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

function restIn(joints: Joint[], clip: AnimationClip | null, names: NodeNames, moved = false): void {
  const tracks = (clip?.tracks ?? []).map((track) => ({ track, ...names.resolve(track.name) }))
  for (const joint of joints) {
    const quaternion = joint.local.quaternion.clone()
    const found = tracks.find(({ node, property }) => node === joint.node && property === 'quaternion')
    if (found?.track.times.length) quaternion.fromArray(interpolantOf(found.track).evaluate(0)).normalize()
    const position = joint.local.position.clone()
    const path = tracks.find(({ node, property }) => moved && node === joint.node && property === 'position')
    if (path?.track.times.length) position.fromArray(interpolantOf(path.track).evaluate(0))
    joint.rest.copy(matrixOf({ ...joint.local, position, quaternion }, joint.parent?.rest))
    joint.position.setFromMatrixPosition(joint.rest)
  }
}

/**
 * Some motion capture has its offsets Y-up and its motion Z-up, or the other way round. If a clip starts with the feet
 * on a floor square to another axis, the rest is turned to stand on that.
 */
function turnToMotion(joints: Joint[], bones: ByBone<Joint>, clip: AnimationClip, names: NodeNames): void {
  const ankles = (): Vector3 => midpoint(bones.leftFoot!, bones.rightFoot!)
  const spine = (): Vector3 => bones.head!.position.clone().sub(ankles())
  const atRest = spine().normalize().round()
  restIn(joints, clip, names, true)
  const [rising, feet] = [spine(), ankles()]
  restIn(joints, null, names)
  const up = rising.clone().normalize().round()
  if (up.y + up.z !== 1 || atRest.length() * up.length() !== 1 || up.equals(atRest)) return
  // Someone lying on the rest's own floor has their feet on that one.
  if (Math.abs(feet.dot(up)) > 0.15 * rising.length() || (up.z === 1 && feet.y > 0 && feet.y < Math.abs(feet.z))) return
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(atRest, up))
  for (const joint of joints) if (!joint.container) joint.position.setFromMatrixPosition(joint.rest.premultiply(turn))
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
  if (stands(asItIs)) {
    if (clips.length > 0) turnToMotion(joints, asItIs, clips[0], names)
    return asItIs
  }
  const isPose = (clip: AnimationClip): number => Number(/pose|rest|bind|idle/i.test(clip.name))
  for (const clip of clips.toSorted((a, b) => isPose(b) - isPose(a)).slice(0, TRIED)) {
    restIn(joints, clip, names)
    const bones = find()
    if (stands(bones)) return bones
  }
  restIn(joints, null, names)
  return asItIs
}
