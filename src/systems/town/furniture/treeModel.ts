import {
  BufferGeometry,
  CircleGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  Quaternion,
  Vector3,
  type InstancedBufferGeometry,
} from 'three/webgpu'
import { TAU } from '../../base/math.js'
import { createStream, type RandomStream } from '../../base/random.js'
import { ModelBuilder, type Finish } from './modelBuilder.js'

/** Metres from the trunk to the edge of the crown, and from the ground to its top. */
export const TREE = { radius: 3.4, height: 8.6 } as const

const COLORS = { bark: '#6b5642', pit: '#4a3c2c', deep: '#35592a', lit: '#8aa845' } as const
const BOUGHS = 13
/** Metres: where the trunk forks, the lowest bough's middle, and the crown's. */
const HEIGHTS = { fork: 2.7, lowest: 4.2, crown: 5.5 } as const
/** Boughs are this much lower than they are wide. */
const SQUASH = 0.8

const bendAt = ({ y }: Vector3): number => 0.55 * (Math.max(y, 0) / TREE.height) ** 2

function scattered(random: RandomStream): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.acos(random.range(-1, 1)), random.range(0, TAU))
}

function limb(from: Vector3, to: Vector3, thick: number, thin: number, sides: number): BufferGeometry {
  const way = to.clone().sub(from)
  return new CylinderGeometry(thin, thick, way.length(), sides, 1, true)
    .translate(0, way.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way.normalize()))
    .translate(...from.toArray())
}

/** Diamonds that lie roughly along the surface of a bough. */
function leavesOf(centre: Vector3, radius: number, count: number, random: RandomStream): BufferGeometry {
  const size = (radius * 1.9) / Math.sqrt(count)
  const corners = Array.from({ length: count }, () => {
    const out = scattered(random)
    const middle = out.clone().multiplyScalar(radius * random.range(0.74, 1.05))
    middle.setY(middle.y * SQUASH).add(centre)
    const facing = out.addScaledVector(scattered(random), 0.9)
    const along = scattered(random).cross(facing).setLength(size)
    const across = along
      .clone()
      .cross(facing)
      .setLength(size * 0.62)
    return [along, across, along.clone().negate(), across.clone().negate()].map((offset) => offset.add(middle))
  })
  const indices = corners.flatMap((_, leaf) => [0, 1, 2, 2, 3, 0].map((corner) => leaf * 4 + corner))
  return new BufferGeometry().setFromPoints(corners.flat()).setIndex(indices)
}

/** A broad street tree. Every level of detail has the same boughs, so one gives way to the next with little to see. */
export function createTreeModel(leavesEach: number): InstancedBufferGeometry {
  const [shape, random] = [createStream(0, 'boughs'), createStream(0, 'leaves')]
  const [deep, lit] = [new Color(COLORS.deep), new Color(COLORS.lit)]
  const wood = (point: Vector3): Finish => ({ color: COLORS.bark, bend: bendAt(point) })
  const [foot, fork] = [new Vector3(0, 0.35, 0), new Vector3(0.08, HEIGHTS.fork, -0.05)]
  const sides = leavesEach > 0 ? 8 : 3
  const model = new ModelBuilder().add(limb(foot, fork, 0.22, 0.16, sides), wood)
  model.add(limb(new Vector3(0, -0.2, 0), foot, 0.32, 0.22, sides), wood)
  if (leavesEach > 0)
    model.add(new CircleGeometry(0.62, 14).rotateX(-Math.PI / 2).translate(0, 0.012, 0), { color: COLORS.pit })

  for (let i = 0; i < BOUGHS; i++) {
    const height = (i + 0.5) / BOUGHS
    const spread = Math.sqrt(1 - height ** 2) * shape.range(1.6, 2.3)
    const centre = new Vector3(Math.cos(i * 2.4) * spread, HEIGHTS.lowest + height * 3.2, Math.sin(i * 2.4) * spread)
    const radius = shape.range(1.15, 1.5)
    // Normals point out of both the bough and the crown, so that the tree shades as a soft whole.
    const foliage = (point: Vector3, lightness: number, flutter: number): Finish => {
      const fromCrown = point
        .clone()
        .setY(point.y - HEIGHTS.crown)
        .normalize()
      const normal = point.clone().sub(centre).normalize().add(fromCrown).normalize()
      const color = deep.clone().lerp(lit, Math.max(lightness + normal.y * 0.28, 0))
      return { color, normal: normal.setY(normal.y + 0.35).normalize(), bend: bendAt(point), flutter, foliage: 1 }
    }
    const core = radius * (leavesEach > 0 ? 0.74 : 1.12)
    const ball = new IcosahedronGeometry(core, 0)
      .rotateY(i)
      .scale(1, SQUASH, 1)
      .translate(...centre.toArray())
    model.add(ball, (point) => foliage(point, leavesEach > 0 ? 0.12 : 0.42, 0))
    if (leavesEach === 0) continue
    const phases = Array.from({ length: leavesEach }, () => random.range(0.01, 1))
    model.add(leavesOf(centre, radius, leavesEach, random), (point, vertex) =>
      foliage(point, 0.35 + phases[vertex >> 2] * 0.35, phases[vertex >> 2]),
    )
    if (i % 2 === 0) model.add(limb(fork.clone().setY(fork.y - 0.2), centre, 0.12, 0.04, 5), wood)
  }
  return model.build()
}
