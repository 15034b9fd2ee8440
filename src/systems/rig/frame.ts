import { Box3, Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import type { Flesh } from './flesh.js'
import { SIDES, type ByBone } from './humanoid.js'
import { best, descendantsOf, midpoint, span, type Joint } from './joint.js'

export interface Axes {
  up: Vector3
  front: Vector3
}

export interface Stature {
  /** The point on the floor under the pelvis, in the model's frame. */
  origin: Vector3
  height: number
}

/** Radians within which a body's own axis counts as one of the file's. A figure may lean more than it may be turned. */
const SNAP = { up: 0.35, across: 0.09 } as const
/** With no mesh, in lengths of the leg: how far the crown is above the head's joint, and the sole below the ankle. */
const BARE = { crown: 0.2, sole: 0.05 } as const
/** Metres in each unit that files are made in, with the heights in that unit which a character may have. */
const UNITS = [
  { metres: 1, from: 0.2, to: 2.6 },
  { metres: 0.01, from: 60, to: 260 },
  { metres: 0.001, from: 1000, to: 2600 },
] as const
const USUAL_HEIGHT = 1.75

function snap(direction: Vector3, frames: Quaternion[], within: number): Vector3 {
  for (const frame of frames) {
    const axes = [0, 1, 2].flatMap((i) =>
      [1, -1].map((sign) => new Vector3().setComponent(i, sign).applyQuaternion(frame)),
    )
    const nearest = best(axes, (axis) => axis.dot(direction))
    if (nearest && nearest.angleTo(direction) < within) return nearest
  }
  return direction.normalize()
}

/** A humanoid's up and front. `frames` are those that it was probably modelled square to, likeliest first. */
export function findAxes(bones: ByBone<Joint>, frames: Quaternion[]): Axes {
  const [arms, legs] = [
    [bones.leftUpperArm!, bones.rightUpperArm!] as const,
    [bones.leftUpperLeg!, bones.rightUpperLeg!] as const,
  ]
  const up = snap(midpoint(...arms).sub(midpoint(bones.leftFoot!, bones.rightFoot!)), frames, SNAP.up)
  const right = snap(
    span(...arms)
      .add(span(...legs))
      .projectOnPlane(up),
    frames,
    SNAP.across,
  )
  return { up, front: up.clone().cross(right).normalize() }
}

/** With no anatomy to go by, a model follows glTF: Y up, and the front along +Z. */
export const defaultAxes = (): Axes => ({ up: new Vector3(0, 1, 0), front: new Vector3(0, 0, 1) })

export function legLengthOf(bones: ByBone<Joint>): number {
  const lengths = SIDES.map((side) => {
    const knee = bones[`${side}LowerLeg`]!
    return span(bones[`${side}UpperLeg`]!, knee).length() + span(knee, bones[`${side}Foot`]!).length()
  })
  return (lengths[0] + lengths[1]) / 2
}

/** From sole to crown, so that neither a raised sword nor the place of the origin counts. */
export function humanStature(bones: ByBone<Joint>, flesh: Flesh, up: Vector3): Stature {
  const within = (...tops: Joint[]): Joint[] => tops.flatMap((top) => [top, ...descendantsOf(top)])
  const heights = (joints: Joint[]): number[] => joints.map((joint) => joint.position.dot(up))
  const leg = legLengthOf(bones)
  const [head, ankles] = [bones.head!, [bones.leftFoot!, bones.rightFoot!]]
  const feet = within(...ankles)
  const crown = Math.max(
    ...heights([head]),
    flesh.extent(within(head), up)?.[1] ?? bareCrown(heights(within(head)), leg),
  )
  const shod = flesh.extent([...feet, bones.leftLowerLeg!, bones.rightLowerLeg!], up)
  const sole = shod?.[0] ?? Math.min(...heights(feet), Math.min(...heights(ankles)) - BARE.sole * leg)
  const pelvis = midpoint(bones.leftUpperLeg!, bones.rightUpperLeg!)
  return { origin: pelvis.addScaledVector(up, sole - pelvis.dot(up)), height: crown - sole }
}

/** How far a body whose place was taken from its posed hips must move to stand on the origin of its frame again. */
export function offsetToFloor({ origin, height }: Stature, frameOrigin: Vector3, up: Vector3): Vector3 {
  const offset = frameOrigin.clone().sub(origin)
  // Further than any crouch, the origin is at the hips. Nearer than a shoe, the hips were not posed.
  const drop = Math.abs(offset.dot(up)) / height
  return drop > 0.02 && drop < 0.45 ? offset : offset.set(0, 0, 0)
}

function bareCrown([head, ...above]: number[], leg: number): number {
  return Math.max(...above, head + (Math.max(...above) > head + 0.05 * leg ? 0 : BARE.crown * leg))
}

export function creatureStature(joints: Joint[], flesh: Flesh, up: Vector3): Stature {
  const box = new Box3().setFromPoints(joints.filter((joint) => !joint.container).map((joint) => joint.position))
  const [bottom, top] = flesh.extent(joints, up) ?? [box.min.y, box.max.y]
  return { origin: new Vector3(0, bottom, 0), height: top - bottom || box.getSize(new Vector3()).length() || 1 }
}

/** Metres in a unit of the file. Where no usual unit gives a likely height, a usual height is assumed. */
export function guessUnit(height: number): number {
  return UNITS.find(({ from, to }) => height >= from && height <= to)?.metres ?? USUAL_HEIGHT / height
}

/** From the model's frame to the upright one: Y up, the front along −Z and the feet on 0, in the file's units. */
export function uprightFrame({ up, front }: Axes, origin: Vector3): Matrix4 {
  return new Matrix4().makeBasis(front.clone().cross(up), up, front.clone().negate()).setPosition(origin).invert()
}
