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

/** What the ref of an `<Actor>` or a `<Player>` holds. */
type Handle = { readonly object: Object3D } | { readonly position: Vector3Like }

/** A point in world space: an object, a ref to one or to an actor or player, a vector or `[x, y, z]`. */
export type Point =
  Object3D | { readonly current: Object3D | Handle | null } | Vector3Like | readonly [number, number, number]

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
export function locatePoint(point: Point | Handle, position: Vector3): boolean {
  if ('current' in point) return Boolean(point.current) && locatePoint(point.current!, position)
  if ('isObject3D' in point) point.getWorldPosition(position)
  // A player has both, and its object stays at the origin.
  else if ('position' in point) position.copy(point.position)
  else if ('object' in point) point.object.getWorldPosition(position)
  else if ('x' in point) position.copy(point)
  else position.set(point[0], point[1], point[2])
  return Number.isFinite(position.lengthSq())
}
