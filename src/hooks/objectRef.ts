import type { Object3D, Vector3 } from 'three/webgpu'

/** An object, or a ref to one. */
export type ObjectRef = Object3D | { readonly current: Object3D | null } | null

/** Writes an object's world position. Returns false if there is no object. */
export function locate(target: ObjectRef, position: Vector3): boolean {
  const object = target && 'current' in target ? target.current : target
  return Boolean(object?.getWorldPosition(position))
}
