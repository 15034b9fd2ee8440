import type { Node } from 'three/webgpu'
import type { WorldUniforms } from './uniforms.js'

/** Metres across one pixel, at a distance from the camera. */
export function pixelSizeAt(world: WorldUniforms, distance: Node<'float'>): Node<'float'> {
  return world.pixel.y.mul(distance).add(world.pixel.x)
}
