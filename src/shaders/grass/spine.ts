import { mix, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import type { Pose } from './pose.js'

/** A point on a blade's midline. */
export interface SpinePoint {
  /** In local space. */
  position: Node<'vec3'>
  tangent: Node<'vec3'>
  /** Unit vector across the blade. */
  side: Node<'vec3'>
}

/** The share of a blade's bend that it already has at the root: standing, and trodden. */
const ROOT_BEND = [0.28, 0.85] as const

/** The point a share `t` along a blade. The midline is a circular arc, so bending never changes its length. */
export function spineAt(pose: Pose, t: Node<'float'>): SpinePoint {
  const angle = pose.bend.length().max(1e-4).toVar()
  const toward = pose.bend.div(angle).toVar()
  const start = angle.mul(mix(ROOT_BEND[0], ROOT_BEND[1], pose.press)).toVar()
  const half = angle.sub(start).mul(t).mul(0.5).toVar()
  const halfSquared = half.mul(half).toVar()
  // The chord of an arc is its length times sin(x) / x of half its turn.
  const chord = pose.length
    .mul(t)
    .mul(
      halfSquared
        .div(120)
        .sub(1 / 6)
        .mul(halfSquared)
        .add(1),
    )
    .toVar()
  const chordAngle = start.add(half).toVar()
  const outward = toward.mul(chordAngle.sin().mul(chord)).toVar()
  const rise = chordAngle.cos().mul(chord).add(pose.gradient.dot(outward).mul(pose.press))

  const turn = chordAngle.add(half).toVar()
  const [sin, cos] = [turn.sin().toVar(), turn.cos().toVar()]
  const level = vec3(pose.facing.sin().negate(), 0, pose.facing.cos()).toVar()
  const tangent = vec3(toward.x.mul(sin), cos, toward.y.mul(sin)).toVar()
  // The side turns with the bend toward the tip, and at the root lies along the ground however wide the blade is.
  const swing = vec3(toward.x.mul(cos.sub(1)), sin.negate(), toward.y.mul(cos.sub(1))).mul(level.xz.dot(toward))
  const side = level.add(swing.mul(t.mul(4).min(1))).add(vec3(0, pose.gradient.dot(level.xz), 0))

  return { position: pose.root.add(vec3(outward.x, rise, outward.y)).toVar(), tangent, side: side.normalize().toVar() }
}

export function groundNormal(pose: Pose): Node<'vec3'> {
  return vec3(pose.gradient.x.negate(), 1, pose.gradient.y.negate()).normalize()
}

/** From a point of a blade's midline to where it was a frame ago. */
export function swayedSince(pose: Pose, t: Node<'float'>, position: Node<'vec3'>): Node<'vec3'> {
  return spineAt({ ...pose, bend: pose.bendBefore }, t).position.sub(position)
}
