import { BufferAttribute, InstancedBufferGeometry } from 'three/webgpu'
import { FLOWER_PARTS } from '../../shaders/grass/flowerMaterial.js'
import { BATCH } from '../../shaders/grass/layout.js'
import { lerp, smoothstep, TAU } from '../base/math.js'

/** One blade or flower, with positions as its material reads them. */
export interface Shape {
  positions: number[]
  indices: number[]
  parts?: number[]
}

/** For each level of detail, the shares of its length at which a blade has a pair of vertices. */
const LEVEL_ROWS = [[0, 0.3, 0.56, 0.77, 0.88], [0, 0.7], [0]] as const

const leaf = (t: number): number => (1 - t ** 2.4) * lerp(0.7, 1, smoothstep(0, 0.3, t))
const stalk = (t: number): number => lerp(0.22, 1.1, smoothstep(0.75, 0.87, t)) * (1 - smoothstep(0.88, 1, t))

function area(profile: (t: number) => number, rows: readonly number[]): number {
  return rows.reduce((sum, t, i) => sum + ((profile(t) + profile(rows[i + 1] ?? 1)) / 2) * ((rows[i + 1] ?? 1) - t), 0)
}

/** A blade with a pair of vertices at each row, and a point. Any rows give it the finest blade's area, so levels cover alike. */
export function bladeShape(rows: readonly number[]): Shape {
  const halfWidths = (t: number): number[] =>
    [leaf, stalk].map((profile) => (profile(t) * area(profile, LEVEL_ROWS[0])) / area(profile, rows) / 2)
  const positions = rows.flatMap((t) => [-1, 1].flatMap((side) => [t, ...halfWidths(t).map((half) => half * side)]))
  const indices = Array.from({ length: rows.length * 2 - 1 }, (_, i) => [i, i + 1 + (i & 1), i + 2 - (i & 1)]).flat()
  return { positions: [...positions, 1, 0, 0], indices }
}

function flowerShape(): Shape {
  const petals = 5
  const shape = {
    positions: [0, -0.5, 0, 0, 0.5, 0, 0.6, -0.5, 0, 0.6, 0.5, 0, 1, 0, 0],
    indices: [0, 1, 2, 1, 3, 2, 2, 3, 4],
    parts: Array<number>(5).fill(FLOWER_PARTS.stem),
  }
  const vertex = (turn: number, radius: number, part: number): number => {
    shape.positions.push(1, Math.cos((turn / petals) * TAU) * radius, Math.sin((turn / petals) * TAU) * radius)
    return shape.parts.push(part) - 1
  }
  const heart = vertex(0, 0, FLOWER_PARTS.heart)
  const notches = Array.from({ length: petals }, (_, i) => vertex(i - 0.5, 0.5, FLOWER_PARTS.petal))
  notches.forEach((notch, i) => {
    const next = notches[(i + 1) % petals]
    const [left, right] = [vertex(i - 0.22, 1, FLOWER_PARTS.petal), vertex(i + 0.22, 1, FLOWER_PARTS.petal)]
    shape.indices.push(heart, notch, next, notch, left, right, notch, right, next)
  })
  return shape
}

/** The shape of each list: three levels of blade, then the flower. */
export function listShapes(): Shape[] {
  return [...LEVEL_ROWS.map(bladeShape), flowerShape()]
}

/** The triangles in so many copies of each shape. */
export function trianglesIn(shapes: readonly Shape[], copies: readonly number[]): number {
  return copies.reduce((sum, count, i) => sum + (count * shapes[i].indices.length) / 3, 0)
}

/** Copies of a shape as one instance, numbered by `lane`. An instance of a single blade would leave a GPU mostly idle. */
export function batchGeometry({ positions, indices, parts }: Shape, copies = BATCH): InstancedBufferGeometry {
  const vertices = positions.length / 3
  const repeat = (copy: (lane: number) => number[]): number[] =>
    Array.from({ length: copies }, (_, lane) => copy(lane)).flat()
  const attribute = (size: number, copy: (lane: number) => number[]): BufferAttribute =>
    new BufferAttribute(Float32Array.from(repeat(copy)), size)
  const geometry = new InstancedBufferGeometry()
  geometry.setAttribute(
    'position',
    attribute(3, () => positions),
  )
  geometry.setAttribute(
    'lane',
    attribute(1, (lane) => Array<number>(vertices).fill(lane)),
  )
  if (parts)
    geometry.setAttribute(
      'part',
      attribute(1, () => parts),
    )
  return geometry.setIndex(repeat((lane) => indices.map((index) => index + lane * vertices)))
}
