import { BufferAttribute, BufferGeometry, InstancedBufferGeometry } from 'three/webgpu'
import { TAU } from '../base/math.js'

const floats = (values: number[], size: number): BufferAttribute => new BufferAttribute(new Float32Array(values), size)

/** A prism with a roof and no floor, from 0 to 1 in height, whose faces stand 1 from its axis. */
export function createPrism(sides: number): InstancedBufferGeometry {
  const half = Math.tan(Math.PI / sides)
  const [positions, facets, index]: number[][] = [[], [], []]
  const normals = Array.from({ length: sides }, (_, i) => [Math.sin((i / sides) * TAU), Math.cos((i / sides) * TAU)])
  normals.forEach(([x, z], side) => {
    for (let corner = 0; corner < 4; corner++) {
      const along = corner & 1 ? half : -half
      positions.push(x + z * along, corner >> 1, z - x * along)
      facets.push(Math.round(x * 1e6) / 1e6, 0, Math.round(z * 1e6) / 1e6, half)
    }
    index.push(...[0, 1, 2, 2, 1, 3].map((corner) => side * 4 + corner))
  })
  normals.forEach(([x, z], side) => {
    positions.push(x + z * half, 1, z - x * half)
    facets.push(0, 1, 0, 0)
    if (side >= 2) index.push(sides * 4, sides * 4 + side - 1, sides * 4 + side)
  })
  const geometry = new InstancedBufferGeometry()
  return geometry
    .setAttribute('position', floats(positions, 3))
    .setAttribute('facet', floats(facets, 4))
    .setIndex(index)
}

/** A level unit disc whose rings halve toward the middle, so that near triangles are small enough to be precise. */
export function createDisc(): BufferGeometry {
  const [rings, spokes] = [10, 16]
  const [positions, index]: number[][] = [[], []]
  for (let ring = 0; ring <= rings; ring++)
    for (let spoke = 0; spoke < spokes; spoke++) {
      const radius = ring && 2 ** (ring - rings)
      positions.push(Math.sin((spoke / spokes) * TAU) * radius, 0, Math.cos((spoke / spokes) * TAU) * radius)
      const [here, next] = [ring * spokes + spoke, ring * spokes + ((spoke + 1) % spokes)]
      if (ring < rings) index.push(here, here + spokes, next + spokes, here, next + spokes, next)
    }
  return new BufferGeometry().setAttribute('position', floats(positions, 3)).setIndex(index)
}

/** Some squares from −1 to 1 as one instance, numbered by their z. */
export function createSquares(count: number): InstancedBufferGeometry {
  const corners = Array.from({ length: count * 4 }, (_, i) => [(i & 1) * 2 - 1, (i & 2) - 1, i >> 2])
  const index = Array.from({ length: count }, (_, square) => [0, 1, 2, 2, 1, 3].map((corner) => square * 4 + corner))
  return new InstancedBufferGeometry().setAttribute('position', floats(corners.flat(), 3)).setIndex(index.flat())
}
