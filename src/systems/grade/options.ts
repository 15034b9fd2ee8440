import type { Grade } from '../../shaders/grade/custom.js'
import type { ErrorHandler } from '../base/errors.js'
import type { CubeLut } from './cube.js'
import type { Effect, Look } from './looks.js'

export interface DepthOfField {
  /** Metres from the camera to what is sharp. */
  distance: number
  /** Metres from there to what is wholly blurred. Default: the distance. */
  range?: number
  /** How blurred that is; 1 is about a hundredth of the picture's height. Default 1. */
  blur?: number
}

/** What is there on mounting is declared. Later, only what was declared may be shown, and showing it compiles nothing. */
export interface GradeOptions {
  /** Default `'film'`, or `'neutral'` beside a `grade` or a `lut`. Live among the declared looks. */
  look?: Look
  /** Other looks that may be shown later. Rebuilds. */
  looks?: readonly Look[]
  /** Other effects that may be shown later. Rebuilds. */
  effects?: readonly Effect[]
  /** Seconds that a change of look takes. Default 0.6. Live. */
  transition?: number
  /** Scales all of it, and is passed to `grade`. At 0 the picture is unchanged. Default 1. Live. */
  amount?: number
  /** From 0; 1 is strong. With false, a look's own is not even built. Default: the look's. Live. */
  bloom?: number | false
  /** From 0; 1 is strong. With false, a look's own is not even built. Default: the look's. Live. */
  vignette?: number | false
  /** Chromatic aberration, from 0; 1 is strong. With false, a look's own is not even built. Default: the look's. Live. */
  aberration?: number | false
  /** From 0; 1 is strong. With false, a look's own is not even built. Default: the look's. Live. */
  grain?: number | false
  /** Default: none. Live. */
  depthOfField?: DepthOfField | null
  /** The URL of a `.cube` file, or what `parseCube` returns. Live. */
  lut?: string | URL | CubeLut | null
  /** What the table takes and gives: `'srgb'` after tone mapping, as most do, or `'linear'` before. Default `'srgb'`. Rebuilds. */
  lutSpace?: 'srgb' | 'linear'
  /** From 0 to 1. Default 1. Live. */
  lutAmount?: number
  /** A TSL function of `(color, amount)` in linear light, the last link before tone mapping. Built once: remount to change it. */
  grade?: Grade
  /** Receives a table that would not load. Default: `console.error`. Live. */
  onError?: ErrorHandler
  /** @internal The options that the component was mounted with, which stay declared through any rebuild. */
  mountedWith?: GradeOptions
}

/** Equal for two sets of options exactly when one grade can serve both without being rebuilt. */
export function gradeKey({ looks, effects, lutSpace, grade }: GradeOptions): string {
  return [looks, effects, lutSpace, Boolean(grade)].map(String).join(' ')
}
