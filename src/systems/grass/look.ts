import type { BladeUniforms } from '../../shaders/grass/uniforms.js'
import type { GrassLayout, GrassLook } from './settings.js'

/** Hands a field's look to its shaders. */
export function writeLook(blades: BladeUniforms, layout: GrassLayout, look: GrassLook): void {
  blades.height.value.fromArray(look.height)
  blades.width.value = look.width
  blades.lean.value = look.lean
  blades.ears.value = layout.preset.ears
  blades.color.value.copy(look.color)
  blades.dryColor.value.copy(look.dryColor)
  blades.dryness.value = look.dryness
  blades.flowerColors.forEach((color, kind) => color.value.copy(look.flowerColors[kind % look.flowerColors.length]))
  blades.dissolve.value.fromArray(layout.dissolve)
}
