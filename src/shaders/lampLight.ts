import { float, renderGroup, smoothstep, texture, uniform, vec3 } from 'three/tsl'
import {
  DataTexture,
  LinearFilter,
  RGFormat,
  Vector4,
  type Node,
  type TextureNode,
  type UniformNode,
} from 'three/webgpu'
import type { WorldUniforms } from './uniforms.js'

export const LAMP_COLOR = [1, 0.58, 0.25] as const
/** The irradiance where the map is full. */
const BRIGHTEST = 7

/** Street lamps as every material sees them. A town swaps its own map in, which makes no pipeline. */
export interface LampUniforms {
  /** The ground from above: the square root of its lamplight (r), and how much of the sky trees hide (g). */
  readonly map: TextureNode
  /** The map's corner in local space (x, y), the inverse of its side (z), and how far the lamps are lit (w). */
  readonly place: UniformNode<'vec4', Vector4>
  /** The map of a world with no lamps. */
  readonly unlit: DataTexture
}

export function createLampMap(side: number): DataTexture {
  const map = new DataTexture(new Uint8Array(side * side * 2), side, side, RGFormat)
  map.name = 'Backlot lamplight'
  map.magFilter = map.minFilter = LinearFilter
  map.needsUpdate = true
  return map
}

export function createLampUniforms(): LampUniforms {
  const unlit = createLampMap(2)
  return { unlit, map: texture(unlit), place: uniform(new Vector4()).setGroup(renderGroup) }
}

function mapAt({ lamps }: WorldUniforms, localXZ: Node<'vec2'>): Node<'vec2'> {
  const uv = localXZ.sub(lamps.place.xy).mul(lamps.place.z)
  const fromMiddle = uv.sub(0.5).abs()
  const within = smoothstep(0.47, 0.5, fromMiddle.x.max(fromMiddle.y)).oneMinus()
  return lamps.map.sample(uv).level(float(0)).xy.mul(within)
}

/** The irradiance from street lamps near the ground at a point of local space, in any stage. It is 0 by day. */
export function lampLight(world: WorldUniforms, localXZ: Node<'vec2'>): Node<'vec3'> {
  return vec3(...LAMP_COLOR).mul(mapAt(world, localXZ).x.pow2().mul(world.lamps.place.w).mul(BRIGHTEST))
}

/** How much of the sky a town's trees hide from a point of local space, from 0 to 1. */
export function treeShade(world: WorldUniforms, localXZ: Node<'vec2'>): Node<'float'> {
  return mapAt(world, localXZ).y
}
