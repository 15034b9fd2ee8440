import { uniform } from 'three/tsl'
import { Vector2, Vector3 } from 'three/webgpu'
import type { FloatUniform, Vec2Uniform, Vec3Uniform } from '../uniforms.js'

/** A look's numbers that the shader reads as they are. Bloom, vignette and aberration reach it through the world. */
export const LOOK_SCALARS = ['exposure', 'contrast', 'saturation', 'grain', 'zoomBlur', 'crt'] as const

export interface GradeUniforms extends Record<(typeof LOOK_SCALARS)[number], FloatUniform> {
  readonly amount: FloatUniform
  /** What shadows and highlights are multiplied by. */
  readonly shadows: Vec3Uniform
  readonly highlights: Vec3Uniform
  /** The camera's near and far planes, and 1 if it is orthographic. */
  readonly depthRange: Vec3Uniform
  /** Metres to what is sharp, and from there to what is wholly blurred. */
  readonly focus: Vec2Uniform
  /** Pixels. */
  readonly blur: FloatUniform
  readonly lutAmount: FloatUniform
  /** Take a colour to its place in the table's texture. */
  readonly lutScale: Vec3Uniform
  readonly lutOffset: Vec3Uniform
}

export function createGradeUniforms(): GradeUniforms {
  const vector = (): Vec3Uniform => uniform(new Vector3())
  const scalars = Object.fromEntries(LOOK_SCALARS.map((name) => [name, uniform(0)])) as Pick<
    GradeUniforms,
    (typeof LOOK_SCALARS)[number]
  >
  return {
    ...scalars,
    amount: uniform(1),
    shadows: vector(),
    highlights: vector(),
    depthRange: vector(),
    focus: uniform(new Vector2()),
    blur: uniform(0),
    lutAmount: uniform(0),
    lutScale: vector(),
    lutOffset: vector(),
  }
}
