import { float, smoothstep, texture } from 'three/tsl'
import type { Node } from 'three/webgpu'
import type { WorldUniforms } from './uniforms.js'

/** Below 1 keeps more detail than a pixel strictly allows, as the noise has little at the size of its texels. */
const SHARPNESS = 0.35

/** The world's noise at full detail, in any stage. */
export function noiseAt(world: WorldUniforms, uv: Node<'vec2'>): Node<'vec4'> {
  return texture(world.noise, uv).level(float(0))
}

/** Where noise that repeats every `metres` lies under a point of local space. */
export function patternUV(world: WorldUniforms, localXZ: Node<'vec2'>, metres: number): Node<'vec2'> {
  return localXZ.add(world.patternOffset).div(metres)
}

/**
 * Noise about 0 that repeats every `metres`, blurred to suit a pixel that covers `footprint` metres.
 * It fades out before enough repeats are in view to show as a pattern.
 */
export function filteredNoise(
  world: WorldUniforms,
  localXZ: Node<'vec2'>,
  metres: number,
  footprint: Node<'float'>,
): Node<'vec4'> {
  const texels = (world.noise.image as { width: number }).width / metres
  const noise = texture(world.noise, patternUV(world, localXZ, metres)).level(
    footprint
      .mul(texels * SHARPNESS)
      .max(1)
      .log2(),
  )
  return noise
    .sub(0.5)
    .mul(smoothstep(metres / 150, metres / 12, footprint).oneMinus())
    .toVar()
}
