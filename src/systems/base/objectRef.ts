import type { Object3D, Vector3, Vector3Like } from 'three/webgpu'
import type { Check } from './check.js'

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

/** A point in world space: an object, a ref to one, a vector or `[x, y, z]`. */
export type Point = NonNullable<ObjectRef> | Vector3Like | readonly [number, number, number]

export function checkPoint(check: Check, name: string, point: Point | null): Point | null {
  if (Array.isArray(point)) check.numbers(name, point, ['x', 'y', 'z'])
  else if (
    point !== null &&
    (typeof point !== 'object' || !('current' in point || 'isObject3D' in point || 'x' in point))
  )
    check.refuse(name, point, 'Give an object, a ref to one, a Vector3 or [x, y, z].')
  return point
}

/** Writes where a point is now. Returns false for an empty ref, or a place that is not finite. */
export function locatePoint(point: Point, position: Vector3): boolean {
  if ('current' in point || 'isObject3D' in point) {
    if (!locate(point, position)) return false
  } else if ('x' in point) position.copy(point)
  else position.set(point[0], point[1], point[2])
  return Number.isFinite(position.lengthSq())
}
