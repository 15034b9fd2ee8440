import type { Object3D, Vector3 } from 'three/webgpu'

/** An object, or a ref to one. */
export type ObjectRef = Object3D | { readonly current: Object3D | null } | null

export function objectOf(target: ObjectRef): Object3D | null {
  return target && 'current' in target ? target.current : target
}

/** Writes an object's world position. Returns false if there is no object. */
export function locate(target: ObjectRef, position: Vector3): boolean {
  return Boolean(objectOf(target)?.getWorldPosition(position))
}

/** Whether neither an object nor any of its parents is hidden. */
export function isShown(target: ObjectRef): boolean {
  let object = objectOf(target)
  while (object?.visible) object = object.parent
  return !object
}
