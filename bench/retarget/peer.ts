import { retargetClip } from 'three/addons/utils/SkeletonUtils.js'
import { Matrix4, type AnimationClip, type Object3D, type SkinnedMesh } from 'three/webgpu'
import type { HumanBone, Rig } from 'backlot/systems'

/**
 * three's retargeter at its best: with the bones that Backlot found, the hips scaled, and each bone's difference of
 * bind as its `localOffsets`. Returns the function that retargets one clip.
 */
export function preparePeer(source: Rig, target: Rig, fps: number): (clip: AnimationClip) => AnimationClip {
  const [from, onto] = [source, target].map(
    (rig) => rig.model.scene.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh,
  )
  const names: Record<string, string> = {}
  const localOffsets: Record<string, Matrix4> = {}
  for (const [bone, { name, rest }] of Object.entries(target.bones)) {
    const match = source.bones[bone as HumanBone]
    if (!match) continue
    names[name] = match.name
    localOffsets[name] = new Matrix4()
      .extractRotation(match.rest)
      .invert()
      .multiply(new Matrix4().extractRotation(rest))
  }
  const options = { names, localOffsets, fps, hip: source.bones.hips!.name, scale: target.height / source.height }
  // It wants the skeleton on the object that holds the bones.
  const holder = (scene: Object3D, { skeleton }: SkinnedMesh): Object3D => Object.assign(scene, { skeleton })
  const [sourceRoot, targetRoot] = [holder(source.model.scene, from), holder(target.model.scene, onto)]
  return (clip) => retargetClip(targetRoot, sourceRoot, clip, { ...options })
}
