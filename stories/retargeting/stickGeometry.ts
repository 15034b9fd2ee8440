import type { Rig } from 'backlot'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import {
  BufferAttribute,
  Color,
  CylinderGeometry,
  Quaternion,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
  type Object3D,
} from 'three/webgpu'

/** In heights: the thickest and the thinnest that a stick's radius gets, and the head's radius. */
const THICK = 0.015
const THIN = 0.004
const HEAD = 0.058
const STICK_COLOR = '#e8a04a'
const JOINT_COLOR = '#5a3d2b'
const UP = new Vector3(0, 1, 0)

function rigid(geometry: BufferGeometry, joint: number, color: string): BufferGeometry {
  const { count } = geometry.attributes.position
  const repeat = (values: number[]): number[] => Array.from({ length: count }, () => values).flat()
  return geometry
    .setAttribute('skinIndex', new BufferAttribute(Uint16Array.from(repeat([joint, 0, 0, 0])), 4))
    .setAttribute('skinWeight', new BufferAttribute(Float32Array.from(repeat([1, 0, 0, 0])), 4))
    .setAttribute('color', new BufferAttribute(Float32Array.from(repeat(new Color(color).toArray())), 3))
}

const ball = (at: Vector3, radius: number): BufferGeometry =>
  new SphereGeometry(radius, 16, 10).translate(at.x, at.y, at.z)

function stick(from: Vector3, to: Vector3, radius: number): BufferGeometry {
  const along = to.clone().sub(from)
  return new CylinderGeometry(radius * 0.65, radius, along.length(), 10)
    .translate(0, along.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(UP, along.normalize()))
    .translate(from.x, from.y, from.z)
}

/** A stick for each bone and a ball for each joint, at rest, skinned to the rig's joints in their order. */
export function stickGeometry({ joints, bones, height, up, upright }: Rig): BufferGeometry {
  const aboveHips = new Set<Object3D>()
  bones.hips?.node.traverseAncestors((node) => aboveHips.add(node))
  const parts = joints.flatMap((joint) => {
    const index = joints.findIndex(({ node }) => node === joint.node.parent)
    const parent = joints[index]
    if (!parent || parent === bones.head || aboveHips.has(parent.node)) return []
    const radius = Math.min(Math.max(parent.position.distanceTo(joint.position) * 0.2, THIN * height), THICK * height)
    return [
      rigid(stick(parent.position, joint.position, radius), index, STICK_COLOR),
      rigid(ball(parent.position, radius * 1.25), index, JOINT_COLOR),
    ]
  })
  if (bones.head) {
    const { position } = bones.head
    const toCrown = height - position.clone().applyMatrix4(upright).y
    const centre = position.clone().addScaledVector(up, toCrown - HEAD * height)
    const index = joints.indexOf(bones.head)
    parts.push(
      rigid(ball(centre, HEAD * height), index, STICK_COLOR),
      rigid(stick(position, centre, THICK * height), index, STICK_COLOR),
    )
  }
  return parts.length > 0 ? mergeGeometries(parts) : rigid(ball(joints[0].position, HEAD * height), 0, STICK_COLOR)
}
