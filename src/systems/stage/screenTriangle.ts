import { BufferAttribute, BufferGeometry } from 'three/webgpu'

/** One triangle that covers all of clip space. */
export function createScreenTriangle(): BufferGeometry {
  return new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3),
  )
}
