import { Matrix4, type Box3, type Object3D, type Quaternion, type Vector3 } from 'three/webgpu'

export interface Transform {
  position: Vector3
  quaternion: Quaternion
  scale: Vector3
}

/** A node of a skeleton, or one between the skeleton and the model's root. */
export interface Joint {
  readonly node: Object3D
  readonly name: string
  /** @internal Its place in the rig's list, where parents come first. */
  readonly index: number
  /** @internal */
  readonly parent: Joint | null
  /** @internal */
  readonly children: Joint[]
  /** @internal Whether it is above the skeleton. */
  readonly container: boolean
  /** @internal The node's own transform as it was read, which may be a pose. */
  readonly local: Transform
  /** @internal The same in the model's frame. */
  readonly posed: Matrix4
  /** The transform at rest, in the model's frame. */
  readonly rest: Matrix4
  /** The position at rest, in the model's frame. */
  readonly position: Vector3
  /** @internal Whether it moves any vertex. */
  weighted: boolean
  /** @internal Whether it, or a joint below it, does. In a file with no mesh, all count. */
  fleshed: boolean
  /** @internal Round the vertices that it moves most, in its own frame. */
  readonly bounds: Box3
}

export function matrixOf({ position, quaternion, scale }: Transform, parent?: Matrix4): Matrix4 {
  const matrix = new Matrix4().compose(position, quaternion, scale)
  return parent ? matrix.premultiply(parent) : matrix
}

export function isBelow(joint: Joint, ancestor: Joint): boolean {
  let above = joint.parent
  while (above && above.index > ancestor.index) above = above.parent
  return above === ancestor
}

export function isWithin(joint: Joint, top: Joint): boolean {
  return joint === top || isBelow(joint, top)
}

/** The skeleton's joints above one, nearest first. */
export function ancestorsOf(joint: Joint): Joint[] {
  const ancestors: Joint[] = []
  for (let above = joint.parent; above && !above.container; above = above.parent) ancestors.push(above)
  return ancestors
}

/** The joints below one, to some depth, parents first. */
export function descendantsOf(joint: Joint, depth = Infinity, found: Joint[] = []): Joint[] {
  for (const child of depth > 0 ? joint.children : []) {
    found.push(child)
    descendantsOf(child, depth - 1, found)
  }
  return found
}

/** The joints strictly between one and its descendant, from the top down. */
export function jointsBetween(top: Joint, bottom: Joint): Joint[] {
  const between: Joint[] = []
  if (isBelow(bottom, top)) for (let at = bottom.parent!; at !== top; at = at.parent!) between.unshift(at)
  return between
}

/** The joints that move skin, stand where one does and are neither above nor below it: its doubles in a control rig. */
export function twinsOf(joint: Joint, joints: readonly Joint[], size: number): Joint[] {
  const apart = (other: Joint): boolean => !isWithin(other, joint) && !isBelow(joint, other)
  return joints.filter(
    (other) => other.fleshed && other.position.distanceTo(joint.position) < 1e-3 * size && apart(other),
  )
}

/** The joint of a creature that carries the rest: the first that moves skin, or at which its skeleton branches. */
export function mainJoint(joints: readonly Joint[]): Joint {
  const skeleton = joints.filter((joint) => !joint.container && joint.fleshed)
  return (
    skeleton.find((joint) => joint.weighted || joint.children.filter((child) => child.fleshed).length > 1) ??
    skeleton[0]
  )
}

export function midpoint(a: Joint, b: Joint): Vector3 {
  return a.position.clone().lerp(b.position, 0.5)
}

/** From one joint to another, at rest. */
export function span(from: Joint, to: Joint): Vector3 {
  return to.position.clone().sub(from.position)
}

/** The item with the highest score. The first wins a tie. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let winner: T | undefined
  let highest = -Infinity
  for (const item of items) {
    const value = score(item)
    if (value > highest) [winner, highest] = [item, value]
  }
  return winner
}
