import type { Document, Node } from '@gltf-transform/core'
import { Box3, Matrix4, Vector3, type Object3D } from 'three/webgpu'
import type { Rig } from '../../systems/rig/rig.js'
import type { ActorFacts, AnimationMode, ManifestClip } from '../build/manifest.js'
import { floatsOf, triangleCount } from '../gltf/arrays.js'
import type { RigView } from '../gltf/view.js'
import { readClips } from './clips.js'

const rounded = (length: number): number => Number(length.toFixed(5)) + 0

function modeOf(clips: readonly ManifestClip[]): AnimationMode {
  if (clips.length === 0) return 'static'
  if (clips.every(({ pose }) => pose)) return 'pose-only'
  return clips.some(({ meaning }) => meaning === 'walk' || meaning === 'run') ? 'animated' : 'no-locomotion'
}

function restOf(object: Object3D | null, rig: Rig): Matrix4 {
  if (!object) return new Matrix4()
  return rig.jointOf.get(object)?.rest.clone() ?? restOf(object.parent, rig).multiply(object.matrix)
}

/** Skinned vertices are in the scene's frame by now. With no mesh, it is round the joints. */
function boundsOf({ rig, objects }: RigView): Box3 {
  const [box, point] = [new Box3(), new Vector3()]
  for (const [node, object] of objects)
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const [positions, rest] = [floatsOf(primitive.getAttribute('POSITION')!), restOf(object, rig)]
      for (let i = 0; i < positions.length; i += 3) box.expandByPoint(point.fromArray(positions, i).applyMatrix4(rest))
    }
  return box.isEmpty()
    ? box.setFromPoints(rig.joints.filter((joint) => !joint.container).map((joint) => joint.position))
    : box
}

export const trianglesOf = (nodes: Iterable<Node>): number =>
  [...nodes].flatMap((node) => node.getMesh()?.listPrimitives() ?? []).reduce((sum, it) => sum + triangleCount(it), 0)

export function factsOf(document: Document, view: RigView): ActorFacts {
  const clips = readClips(document, view)
  const { min, max } = boundsOf(view)
  const [low, high] = [min, max].map(({ x, y, z }): [number, number, number] => [rounded(x), rounded(y), rounded(z)])
  return {
    mode: modeOf(clips),
    clips,
    humanoid: view.rig.humanoid,
    height: rounded(view.rig.height),
    bounds: { min: low, max: high },
    joints: new Set(
      document
        .getRoot()
        .listSkins()
        .flatMap((skin) => skin.listJoints()),
    ).size,
    triangles: trianglesOf(view.objects.keys()),
  }
}
