import type { TurfPalette } from '../turf.js'
import type { WorldUniforms } from '../uniforms.js'
import type { BladeUniforms, FieldTextures, FieldUniforms, TrampleUniforms } from './uniforms.js'

/** All that shading a blade reads. */
export interface BladeContext {
  readonly world: WorldUniforms
  readonly blades: BladeUniforms
  readonly trample: TrampleUniforms
  /** Whether motion vectors are wanted, which costs a second look at the wind. */
  readonly moving?: boolean
}

/** All that placing a blade reads as well. */
export interface FieldContext extends BladeContext {
  readonly field: FieldUniforms
  readonly textures: FieldTextures
}

export function paletteOf(blades: BladeUniforms): TurfPalette {
  return { color: blades.color.rgb, dryColor: blades.dryColor.rgb, dryness: blades.dryness }
}
