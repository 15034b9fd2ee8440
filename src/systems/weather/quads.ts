import { BufferAttribute, InstancedBufferGeometry } from 'three/webgpu'

/** Some squares from −1 to 1 as one instance, numbered by `lane`. */
export function createQuads(count: number): InstancedBufferGeometry {
  const corners = Array.from({ length: count * 4 }, (_, i) => i)
  const geometry = new InstancedBufferGeometry()
  geometry.setAttribute(
    'position',
    new BufferAttribute(Float32Array.from(corners.flatMap((i) => [(i & 1) * 2 - 1, (i & 2) - 1, 0])), 3),
  )
  geometry.setAttribute(
    'lane',
    new BufferAttribute(
      Float32Array.from(corners, (i) => i >> 2),
      1,
    ),
  )
  return geometry.setIndex(
    Array.from({ length: count }, (_, quad) => [0, 1, 2, 2, 1, 3].map((corner) => quad * 4 + corner)).flat(),
  )
}
