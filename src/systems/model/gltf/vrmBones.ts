import type { Object3D } from 'three/webgpu'
import { HUMAN_BONES, type ByBone } from '../../rig/humanoid.js'
import type { GltfJson } from './json.js'

interface VrmExtensions {
  VRM?: { humanoid?: { humanBones?: { bone: string; node: number }[] } }
  VRMC_vrm?: { humanoid?: { humanBones?: Record<string, { node: number }> } }
  VRMC_vrm_animation?: VrmExtensions['VRMC_vrm']
}

interface ThreeVrm {
  humanoid?: { getRawBoneNode?(bone: string): Object3D | null }
}

interface LoadedVrm extends ThreeVrm {
  scene: Object3D
  userData?: { vrm?: ThreeVrm }
  parser?: { json: GltfJson; associations: ReadonlyMap<unknown, { nodes?: number } | undefined> }
}

/** VRM 0 calls a thumb's bones Proximal, Intermediate and Distal. */
const vrm0Name = (bone: string): string =>
  bone.replace('ThumbProximal', 'ThumbIntermediate').replace('ThumbMetacarpal', 'ThumbProximal')

function collect(find: (bone: string) => Object3D | null | undefined): ByBone<Object3D> {
  return Object.fromEntries(HUMAN_BONES.map((bone) => [bone, find(bone)]).filter(([, node]) => node))
}

/** The humanoid map of a VRM, or undefined for plain glTF. */
export function vrmBones(json: GltfJson, indices: ReadonlyMap<Object3D, number>): ByBone<Object3D> | undefined {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = (json.extensions ?? {}) as VrmExtensions
  const nodes = new Map<number | undefined, Object3D>([...indices].map(([node, index]) => [index, node]))
  const vrm1 = VRMC_vrm ?? VRMC_vrm_animation
  if (vrm1) return collect((bone) => nodes.get(vrm1.humanoid?.humanBones?.[bone]?.node))
  if (VRM) return collect((bone) => nodes.get(VRM.humanoid?.humanBones?.find((it) => it.bone === vrm0Name(bone))?.node))
  return undefined
}

/** Each object's index among the nodes of the glTF that it was loaded from. */
export function nodeIndices({ scene, parser }: LoadedVrm): Map<Object3D, number> {
  const indices = new Map<Object3D, number>()
  scene.traverse((node) => {
    const index = parser?.associations.get(node)?.nodes
    if (index !== undefined) indices.set(node, index)
  })
  return indices
}

/** The humanoid map of a VRM that was loaded elsewhere, with three-vrm or without. */
export function declaredBy(loaded: LoadedVrm): ByBone<Object3D> | undefined {
  const humanoid = loaded.humanoid ?? loaded.userData?.vrm?.humanoid
  if (humanoid?.getRawBoneNode) return collect((bone) => humanoid.getRawBoneNode!(bone))
  return loaded.parser && vrmBones(loaded.parser.json, nodeIndices(loaded))
}
