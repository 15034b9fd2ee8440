import type { AnimationClip, Object3D } from 'three/webgpu'
import type { ByBone } from '../rig/humanoid.js'

export type ModelFormat = 'gltf' | 'vrm' | 'fbx' | 'bvh' | 'object'

/** What a character or clip file holds. */
export interface Model {
  /** The file's name, without folders or query. For a loaded object, its own name or `'model'`. */
  readonly name: string
  readonly format: ModelFormat
  /** The root. Its own transform says where the character stands, and is no part of the rig. */
  readonly scene: Object3D
  readonly clips: readonly AnimationClip[]
  /** The humanoid bones that the file itself names, as a VRM does. */
  readonly declared?: ByBone<Object3D>
  /** @internal Each object's index among the nodes of the glTF file that it was loaded from. */
  readonly gltfNodes?: ReadonlyMap<Object3D, number>
}
