import { Euler, Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { clamp, DEGREE } from '../../base/math.js'
import type { HumanBone, Side } from '../../rig/humanoid.js'
import { restPositions } from '../skeleton.js'
import { OUTWARD, type Trunk } from './pose.js'

const REST = /* @__PURE__ */ restPositions()

export const restOf = (bone: HumanBone): Vector3 => REST[bone]!.clone()

export const restOffset = (from: HumanBone, to: HumanBone): Vector3 => restOf(to).sub(REST[from]!)

export function about(axis: 'x' | 'y' | 'z', degrees: number): Quaternion {
  const half = (degrees * DEGREE) / 2
  const sine = Math.sin(half)
  return new Quaternion(axis === 'x' ? sine : 0, axis === 'y' ? sine : 0, axis === 'z' ? sine : 0, Math.cos(half))
}

export const relative = (parent: Quaternion, child: Quaternion): Quaternion => parent.clone().invert().multiply(child)

/** Mirrors a rotation for the left side, where limbs are solved as if on the right. */
export const sided = (side: Side, { x, y, z, w }: Quaternion): Quaternion =>
  new Quaternion(x, y * OUTWARD[side], z * OUTWARD[side], w)

/** The rotation that takes −Y along a bone, and X as near to its hinge as it can. */
export function boneFrame(along: Vector3, hinge = new Vector3(1, 0, 0)): Quaternion {
  const y = along.clone().normalize().negate()
  const z = hinge.clone().cross(y).normalize()
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(y.clone().cross(z), y, z))
}

/** Degrees by which two bones leave the line between their far ends: the first, then the second. */
export function triangle(first: number, second: number, reach: number): [number, number] {
  const corner = (near: number, far: number): number =>
    Math.acos(clamp((near * near + reach * reach - far * far) / (2 * near * reach), -1, 1)) / DEGREE
  return [corner(first, second), corner(second, first)]
}

function turned(bow: number, turn: number, tilt: number): Quaternion {
  return new Quaternion().setFromEuler(new Euler(-bow * DEGREE, -turn * DEGREE, -tilt * DEGREE, 'YXZ'))
}

export const pelvisOf = (trunk: Trunk): Quaternion => turned(trunk.pelvisBow, trunk.pelvisTurn, trunk.pelvisTilt)
export const chestOf = (trunk: Trunk): Quaternion => turned(trunk.chestBow, trunk.chestTurn, trunk.chestTilt)
export const headOf = (trunk: Trunk): Quaternion => turned(trunk.headBow, trunk.headTurn, trunk.headTilt)
export const spineOf = (trunk: Trunk): Quaternion => pelvisOf(trunk).slerp(chestOf(trunk), 0.5)

export const hipsOf = ({ x, y, z }: Trunk): Vector3 => new Vector3(x, y, z).add(REST.hips!)

/** Where an offset from the hips ends up. Both are as if on the right. */
export function onPelvis(trunk: Trunk, side: Side, offset: Vector3): Vector3 {
  const hips = hipsOf(trunk)
  hips.x *= OUTWARD[side]
  return hips.add(offset.clone().applyQuaternion(sided(side, pelvisOf(trunk))))
}

/** Where an offset from the chest bone ends up. Both are as if on the right. */
export function onChest(trunk: Trunk, side: Side, offset: Vector3): Vector3 {
  return onPelvis(trunk, side, restOffset('hips', 'spine'))
    .add(restOffset('spine', 'chest').applyQuaternion(sided(side, spineOf(trunk))))
    .add(offset.clone().applyQuaternion(sided(side, chestOf(trunk))))
}
