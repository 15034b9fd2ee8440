import { vertexColor } from 'three/tsl'
import { MeshStandardNodeMaterial } from 'three/webgpu'
import type { WorldUniforms } from './uniforms.js'
import { wetColor } from './weather/surface.js'

/** The one material of all built-in people. */
export function createPersonMaterial(world: WorldUniforms): MeshStandardNodeMaterial {
  const material = new MeshStandardNodeMaterial({ name: 'Backlot people', roughness: 0.85 })
  material.colorNode = wetColor(world, vertexColor().rgb)
  return material
}
