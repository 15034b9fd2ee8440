import { If, luminance, mix, screenCoordinate, screenSize, smoothstep, uint, vec3, vec4 } from 'three/tsl'
import type { Node, Texture3DNode } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import type { GradeUniforms } from './uniforms.js'

/** Linear light. Contrast turns about it. */
const MIDDLE_GREY = 0.16
/** Grain changes this many times a second, as film does. */
const GRAIN_RATE = 24
const SCANLINES = 220

/** A look's exposure, contrast, saturation and tints, in linear light. */
export function tone(grade: GradeUniforms, color: Node<'vec3'>): Node<'vec3'> {
  const exposed = color.mul(grade.exposure).max(0).toVar()
  const brightness = luminance(exposed).max(1e-5).toVar()
  const contrast = brightness.div(MIDDLE_GREY).pow(grade.contrast.sub(1))
  const tint = mix(grade.shadows, grade.highlights, smoothstep(0, 0.3, brightness))
  return mix(vec3(brightness), exposed, grade.saturation).max(0).mul(tint).mul(contrast)
}

/** A colour through the table. */
export function lookUp(grade: GradeUniforms, table: Texture3DNode, color: Node<'vec3'>): Node<'vec3'> {
  return mix(color, table.sample(color.mul(grade.lutScale).add(grade.lutOffset)).rgb, grade.lutAmount)
}

/** Film grain on a displayed colour, strongest in the mid tones. */
export function withGrain(grade: GradeUniforms, time: Node<'float'>, color: Node<'vec3'>): Node<'vec3'> {
  const pixel = screenCoordinate.x.toUint().add(screenCoordinate.y.toUint().mul(uint(16384)))
  const noise = fractions(scramble(scramble(pixel).add(time.mul(GRAIN_RATE).toUint())))
  const brightness = luminance(color).saturate()
  return color.add(
    noise.x.add(noise.y).sub(1).mul(grade.grain).mul(brightness.mul(brightness.oneMinus()).mul(0.6).add(0.04)),
  )
}

/** A tube's scanlines, stripes and rounded edge on a displayed colour. */
export function onTube(grade: GradeUniforms, uv: Node<'vec2'>, color: Node<'vec3'>): Node<'vec3'> {
  // Whole pixels for each line, and never fewer than three, or they would beat against the real ones.
  const pitch = screenSize.y.div(SCANLINES).round().max(3).toVar()
  const line = screenCoordinate.y
    .div(pitch)
    .mul(Math.PI * 2)
    .cos()
    .mul(0.16)
    .add(0.96)
  const stripes = vec3(0, 1, 2)
    .div(3)
    .add(screenCoordinate.x.div(pitch))
    .mul(Math.PI * 2)
    .cos()
    .mul(0.09)
    .add(1)
  const inset = uv.min(uv.oneMinus()).toVar()
  const glass = smoothstep(0, 0.006, inset.x).mul(smoothstep(0, 0.01, inset.y))
  return color.mul(mix(vec3(1), stripes.mul(line).mul(glass), grade.crt))
}

/** Changes the colour of a premultiplied pixel. */
export function recolor(pixel: Node<'vec4'>, change: (color: Node<'vec3'>) => Node<'vec3'>): Node<'vec4'> {
  const source = pixel.toVar()
  return vec4(
    change(source.rgb.div(source.a.max(1e-4)).toVar())
      .max(0)
      .mul(source.a),
    source.a,
  )
}

/** The same, for an effect that is declared but may not be in use: at a strength of 0 it costs nothing. */
export function recolorIf(
  strength: Node<'float'>,
  pixel: Node<'vec4'>,
  change: (color: Node<'vec3'>) => Node<'vec3'>,
): Node<'vec4'> {
  const result = pixel.toVar()
  If(strength.notEqual(0), () => void result.assign(recolor(result, change)))
  return result
}
