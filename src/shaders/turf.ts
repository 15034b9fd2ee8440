import { float, mix, smoothstep, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { noiseAt, patternUV } from './noise.js'
import type { WorldUniforms } from './uniforms.js'
import { gustAt } from './wind.js'

export interface TurfPalette {
  color: Node<'vec3'>
  dryColor: Node<'vec3'>
  /** The share of the ground in dry patches, from 0 to 1. */
  dryness: Node<'float'>
}

/** How much light reaches the roots, close up. */
const ROOT_LIGHT = 0.24
/** The translucency of a field seen as a whole. */
export const TURF_TRANSLUCENCY = 0.7

/** Metres over which the smaller patches fade, since on far hills they would read as camouflage. */
const PATCH_FADE = [60, 320] as const

/** The broad patterns of a field at a point of local space: x for dry patches, y for hue and vigour. */
export function turfPattern(world: WorldUniforms, localXZ: Node<'vec2'>): Node<'vec2'> {
  const near = noiseAt(world, patternUV(world, localXZ, 128)).xy.sub(0.5)
  const broad = noiseAt(world, patternUV(world, localXZ, 1024)).wz.sub(0.5)
  const nearness = mix(0.75, 0.12, smoothstep(...PATCH_FADE, localXZ.distance(world.eye.xz)))
  return near.mul(nearness).add(broad.mul(0.55)).add(0.5).toVar()
}

/** The colour of grass seen from afar. Blades and terrain both start from it. */
export function turfColor(palette: TurfPalette, pattern: Node<'vec2'>): Node<'vec3'> {
  const threshold = mix(0.95, 0.05, palette.dryness)
  const dry = smoothstep(-0.22, 0.26, pattern.x.sub(threshold))
  const hue = mix(vec3(0.55, 0.72, 0.95), vec3(1.45, 1.26, 1.05), pattern.y)
  return mix(palette.color.mul(hue), palette.dryColor.mul(pattern.y.mul(0.4).add(0.8)), dry)
}

/** How far into the distance a field is, from 0 to 1, where `reach` is the distance at which its blades end. */
export function remoteness(distance: Node<'float'>, reach: Node<'float'>): Node<'float'> {
  const near = distance.div(reach).saturate().oneMinus()
  return near.pow2().oneMinus()
}

/**
 * How much light gets down to a share of the grass's height. It evens out with distance, for blades and for the
 * ground alike, so the two are the same colour by the time the blades are gone.
 */
export function canopyLight(height: Node<'float'>, remote: Node<'float'>): Node<'float'> {
  return mix(mix(ROOT_LIGHT, 1.4, height), 1, remote)
}

/** Grass that a gust lays over shows its paler side. */
export function gustSheen(world: WorldUniforms, gust: Node<'float'>): Node<'float'> {
  return gust.mul(world.windStrength).mul(0.5).add(0.94)
}

/** The colour of the ground between blades, and beyond them of the field as a whole. */
export function groundUnderGrass(
  world: WorldUniforms,
  palette: TurfPalette,
  localXZ: Node<'vec2'>,
  remote: Node<'float'>,
): Node<'vec3'> {
  const gust = gustAt(world, localXZ).mul(smoothstep(...PATCH_FADE, localXZ.distance(world.eye.xz)).oneMinus())
  return turfColor(palette, turfPattern(world, localXZ)).mul(
    canopyLight(float(0.16), remote).mul(gustSheen(world, gust)),
  )
}
