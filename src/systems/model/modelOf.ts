import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { Group, type AnimationClip, type Bone, type Object3D, type Skeleton } from 'three/webgpu'
import { declaredBy } from './gltf/vrmBones.js'
import type { Model } from './model.js'

/** A loaded glTF, as three's loader and drei's `useGLTF` give it, or a three-vrm VRM. */
interface LoadedScene {
  scene: Object3D
  animations?: readonly AnimationClip[]
}

/** What three's BVHLoader gives. */
interface LoadedMotion {
  skeleton: Skeleton
  clip: AnimationClip
}

export type LoadedSource = Object3D | LoadedScene | LoadedMotion | Model

const isNode = (value: unknown): value is Object3D => (value as Object3D | undefined)?.isObject3D === true
const isBone = (node: Object3D | null): boolean => (node as Bone | null)?.isBone === true

export function isLoaded(source: unknown): source is LoadedSource {
  if (typeof source !== 'object' || source === null) return false
  const { scene, skeleton, clip } = source as Partial<LoadedScene & LoadedMotion>
  return isNode(source) || isNode(scene) || Boolean(skeleton?.bones && clip?.tracks)
}

function copiesOf(roots: readonly Object3D[]): Group {
  const group = new Group()
  for (const root of roots) {
    const originals: Object3D[] = []
    root.traverse((node) => originals.push(node))
    const copy = clone(root)
    // Tracks name an unnamed node by its uuid.
    copy.traverse((node) => Object.assign(node, { uuid: originals.shift()!.uuid }))
    group.add(copy)
  }
  group.updateMatrixWorld(true)
  return group
}

/** The bones' own parent, unless it also holds other characters. */
function containerOf(roots: readonly Object3D[]): Object3D {
  const parent = roots[0]?.parent
  if (!parent || isBone(parent) || roots.some((root) => root.parent !== parent)) return copiesOf(roots)
  const others = parent.children.filter((child) => !roots.includes(child))
  return others.some((other) => other.getObjectByProperty('isBone', true)) ? copiesOf(roots) : parent
}

const contained = (node: Object3D): Object3D => (isBone(node) ? containerOf([node]) : node)

/** Wraps what is already loaded, and neither alters nor reparents it. */
export function modelOf(loaded: LoadedSource, name?: string): Model {
  if (isNode(loaded))
    return {
      name: name ?? (loaded.name || 'model'),
      format: 'object',
      scene: contained(loaded),
      clips: loaded.animations,
    }
  if ('clips' in loaded && 'format' in loaded) return loaded
  if ('scene' in loaded) {
    const declared = declaredBy(loaded)
    return {
      name: name ?? (loaded.scene.name || 'model'),
      format: declared ? 'vrm' : 'asset' in loaded ? 'gltf' : 'object',
      scene: contained(loaded.scene),
      clips: loaded.animations ?? loaded.scene.animations,
      declared,
    }
  }
  const roots = loaded.skeleton.bones.filter((bone) => !isBone(bone.parent))
  return { name: name ?? 'model', format: 'bvh', scene: containerOf(roots), clips: [loaded.clip] }
}
