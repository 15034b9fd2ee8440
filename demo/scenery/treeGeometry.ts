import type { RandomStream } from 'backlot'
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js'
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  Quaternion,
  Vector3,
} from 'three/webgpu'

const BARK = new Color('#5a4634')
const LEAF = { deep: new Color('#35592a'), lit: new Color('#83a340') }
const UP = new Vector3(0, 1, 0)
/** Metres. */
const CROWN = new Vector3(0, 5.4, 0)

function scattered(random: RandomStream): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.acos(random.range(-1, 1)), random.range(0, Math.PI * 2))
}

/** Gives a part what the tree's material reads: a colour, and `leaf`, which is 0 on wood and else a leaf's own phase. */
function finish(part: BufferGeometry, paint: (point: Vector3, vertex: number) => [Color, number]): BufferGeometry {
  const geometry = (part.index ? part.toNonIndexed() : part).deleteAttribute('uv')
  const { position } = geometry.attributes
  const painted = Array.from({ length: position.count }, (_, i) =>
    paint(new Vector3().fromBufferAttribute(position, i), i),
  )
  geometry.setAttribute(
    'color',
    new BufferAttribute(Float32Array.from(painted.flatMap(([color]) => color.toArray())), 3),
  )
  return geometry.setAttribute(
    'leaf',
    new BufferAttribute(
      Float32Array.from(painted, ([, leaf]) => leaf),
      1,
    ),
  )
}

function limb(from: Vector3, to: Vector3, thick: number, thin: number): BufferGeometry {
  const way = to.clone().sub(from)
  const wood = new CylinderGeometry(thin, thick, way.length(), 7, 1, true).translate(0, way.length() / 2, 0)
  wood.applyQuaternion(new Quaternion().setFromUnitVectors(UP, way.normalize())).translate(from.x, from.y, from.z)
  return finish(wood, () => [BARK, 0])
}

/** A ball of leaves round a dark core. Normals point out of the ball and the crown, so it shades as a soft whole. */
function bough(centre: Vector3, radius: number, leaves: number, random: RandomStream): BufferGeometry[] {
  const size = (radius * 1.9) / Math.sqrt(leaves)
  const corners = Array.from({ length: leaves }, () => {
    const middle = scattered(random)
      .multiplyScalar(radius * random.range(0.72, 1.05))
      .multiply(new Vector3(1, 0.78, 1))
      .add(centre)
    const along = scattered(random)
    const across = along
      .clone()
      .cross(scattered(random))
      .setLength(size * 0.6)
    along.multiplyScalar(size)
    const [tip, left, stem, right] = [along, across, along.clone().negate(), across.clone().negate()].map((offset) =>
      offset.add(middle),
    )
    return [tip, left, stem, stem, right, tip]
  }).flat()
  const core = new IcosahedronGeometry(radius * 0.72, 0).scale(1, 0.78, 1).translate(centre.x, centre.y, centre.z)
  const phases = Array.from({ length: leaves }, () => random.range(0.01, 1))

  return [new BufferGeometry().setFromPoints(corners), core].map((part) => {
    const normals: number[] = []
    finish(part, (point, vertex) => {
      const outward = point.clone().sub(centre).normalize().add(point.clone().sub(CROWN).normalize()).normalize()
      normals.push(...outward.clone().addScaledVector(UP, 0.35).normalize().toArray())
      const phase = phases[Math.floor(vertex / 6) % leaves]
      const light = part === core ? 0.05 + outward.y * 0.05 : 0.35 + outward.y * 0.3 + phase * 0.35
      return [LEAF.deep.clone().lerp(LEAF.lit, light), part === core ? 0 : phase]
    })
    return part.setAttribute('normal', new BufferAttribute(Float32Array.from(normals), 3))
  })
}

/** A broad tree about 8 m tall. */
export function createTreeGeometry(random: RandomStream, boughs: number, leavesEach: number): BufferGeometry {
  const fork = new Vector3(random.range(-0.2, 0.2), 2.5, random.range(-0.2, 0.2))
  const parts = [limb(new Vector3(0, -0.6, 0), fork, 0.42, 0.25)]
  for (let i = 0; i < boughs; i++) {
    const height = (i + 0.5) / boughs
    const spread = Math.sqrt(1 - height ** 2) * random.range(2, 2.9)
    const centre = new Vector3(Math.cos(i * 2.4) * spread, 3.8 + height * 3.3, Math.sin(i * 2.4) * spread)
    if (leavesEach > 50) parts.push(limb(fork, centre, 0.16, 0.04))
    parts.push(...bough(centre, random.range(1.2, 1.6) * (13 / boughs) ** 0.3, leavesEach, random))
  }
  return mergeVertices(mergeGeometries(parts))
}
