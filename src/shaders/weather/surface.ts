import { float, mix, normalWorldGeometry, positionWorld, smoothstep, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { noiseAt, patternUV } from '../noise.js'
import type { WorldUniforms } from '../uniforms.js'

/** What soaking leaves of a colour, and of a roughness. */
const SOAKED = { color: 0.7, roughness: 0.35 } as const
const SNOW = { color: [0.74, 0.8, 0.88], roughness: 0.85 } as const

/** How wet the fragment is: as the world, unless it is in a room. */
export const wetnessHere = (world: WorldUniforms): Node<'float'> => world.wetness.mul(world.indoors.outside)

/** A colour darkened as far as the world is wet. Indoors it stays dry. */
export function wetColor(world: WorldUniforms, color: Node<'vec3'>): Node<'vec3'> {
  return color.mul(mix(1, SOAKED.color, wetnessHere(world)))
}

/** A roughness lowered as far as the world is wet, so that the surface shines. */
export function wetRoughness(world: WorldUniforms, roughness: Node<'float'>): Node<'float'> {
  return roughness.mul(mix(1, SOAKED.roughness, wetnessHere(world)))
}

/** How much snow lies on a surface that faces up by `upright` (its normal's y), broken up by `unevenness` about 0. */
export function snowLying(world: WorldUniforms, upright: Node<'float'>, unevenness: Node<'float'>): Node<'float'> {
  const needed = mix(1.25, 0.3, world.snowCover)
  return smoothstep(-0.15, 0.15, upright.add(unevenness.mul(0.7)).sub(needed)).mul(world.snowCover.mul(5).min(1))
}

/** How much snow lies on a surface, from 0 to 1. It comes first, in patches, to what faces up. */
export function snowAt(
  world: WorldUniforms,
  normal: Node<'vec3'> = normalWorldGeometry,
  position: Node<'vec3'> = positionWorld,
): Node<'float'> {
  const unevenness = noiseAt(world, patternUV(world, position.xz.sub(world.origin.xz), 8)).y.sub(0.5)
  return snowLying(world, normal.y, unevenness).mul(world.indoors.outside)
}

/** A colour out in the open, in any stage: darkened by the wet, under a share of snow. */
export function weathered(world: WorldUniforms, color: Node<'vec3'>, snow: Node<'float'>): Node<'vec3'> {
  return mix(color.mul(mix(1, SOAKED.color, world.wetness)), vec3(...SNOW.color), snow)
}

export interface Surface {
  color: Node<'vec3'>
  /** Default 1. */
  roughness?: Node<'float'>
  /** In world space. Default: the mesh's own. */
  normal?: Node<'vec3'>
}

/** Wetness and snow together, as the two nodes to assign to a standard node material. */
export function weatherSurface(
  world: WorldUniforms,
  { color, roughness = float(1), normal }: Surface,
): { colorNode: Node<'vec3'>; roughnessNode: Node<'float'> } {
  const snow = snowAt(world, normal)
  return {
    colorNode: mix(wetColor(world, color), vec3(...SNOW.color), snow),
    roughnessNode: mix(wetRoughness(world, roughness), SNOW.roughness, snow),
  }
}
