import { float, texture } from 'three/tsl'
import type { Node } from 'three/webgpu'
import type { WorldUniforms } from './uniforms.js'

/** The world's noise at full detail, in any stage. */
export function noiseAt(world: WorldUniforms, uv: Node<'vec2'>): Node<'vec4'> {
  return texture(world.noise, uv).level(float(0))
}

/** Where noise that repeats every `metres` lies under a point of local space. */
export function patternUV(world: WorldUniforms, localXZ: Node<'vec2'>, metres: number): Node<'vec2'> {
  return localXZ.add(world.patternOffset).div(metres)
}
