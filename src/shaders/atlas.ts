import { ivec2, textureLoad } from 'three/tsl'
import type { Node, Texture } from 'three/webgpu'

/** The most layers in an array texture that every device allows. */
export const ATLAS_LAYERS = 256

/** One texel of the tile in a slot of a `TileAtlas`. */
export function atlasTexel(atlas: Texture, slot: Node<'float'>, texel: Node<'vec2'>): Node<'vec4'> {
  const side = (atlas.image as { width: number }).width
  const stack = slot.div(ATLAS_LAYERS).floor()
  const layer = slot.sub(stack.mul(ATLAS_LAYERS)).toInt()
  return textureLoad(atlas, ivec2(texel.x.toInt(), texel.y.add(stack.mul(side)).toInt())).depth(layer)
}
