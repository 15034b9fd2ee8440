import type { ColorRepresentation, Object3D } from 'three/webgpu'
import type { ErrorHandler } from '../base/errors.js'
import type { HeightFunction } from '../base/guard.js'
import type { Region } from '../base/region.js'

export type GrassPreset = 'meadow' | 'lawn' | 'wheat'

/**
 * A *live* option takes effect in the next frame. One that *regrows* samples the ground again while the old grass
 * stands. One that *rebuilds* makes new buffers and pipelines. Defaults are the meadow's.
 */
export interface GrassOptions {
  /** A set of defaults for the options below. Default `'meadow'`. Rebuilds. */
  preset?: GrassPreset
  /**
   * Grows on this height function, in metres, and not on the world's ground. Return `null` for a hole.
   * The latest function is always the one called; when its answers change, call `invalidate`.
   */
  heightAt?: HeightFunction
  /** Grows on top of the meshes under this object, or ref to one, wherever they are. Regrows, also when it moves. */
  surface?: Object3D | { readonly current: Object3D | null } | null
  /** Where grass grows: a boolean, or a density from 0 to 1. When its answers change, call `invalidate`. */
  accept?: (x: number, z: number) => boolean | number
  /** Makes a patch: `[minX, minZ, maxX, maxZ]` in world metres. Default: endless. Rebuilds. */
  bounds?: Region
  /** The steepest ground that grows anything, in radians up to π/2. Default 0.87, which is 50°. Regrows. */
  maxSlope?: number
  /** Metres between clumps of four blades. Default 0.135. Rebuilds. */
  spacing?: number
  /** The most that a clump strays from its grid point, in metres along each axis. Default 0.11. Regrows. */
  jitter?: number
  /** Metres along a tile, which is sampled 17 × 17 times. Default 16. Rebuilds. */
  tileSize?: number
  /** Tiles arrive within this many metres of the focus. The field dissolves from 14 to 3 m short of it. Default 60. Rebuilds. */
  showRadius?: number
  /** Tiles leave beyond this many metres from the focus. Default 72, or 12 more than `showRadius`. Rebuilds. */
  hideRadius?: number
  /** The shortest and the tallest clump, in metres. Default `[0.22, 0.4]`. Live. */
  height?: readonly [min: number, max: number]
  /** A blade's width in metres. Default 0.02. Live. */
  width?: number
  /** How far a typical tip leans in still air, in radians. Default 0.8. Live. */
  lean?: number
  /** The colour of lush grass. Live. */
  color?: ColorRepresentation
  /** The colour of dry patches. Default: straw gold. Live. */
  dryColor?: ColorRepresentation
  /** How much of the field is dry, from 0 to 1. Default 0.33. Live. */
  dryness?: number
  /** How thickly flowers grow, from 0 to 1; `true` is 0.3. Default 0. Live. */
  flowers?: boolean | number
  /** One to three colours of petals, the commonest first. Default: white, yellow and violet. Live. */
  flowerColors?: readonly ColorRepresentation[]
  /** Milliseconds of each frame that sampling new tiles may take. Default 1. Live. */
  budget?: number
  /** Receives the first fault of `heightAt` and of `accept`. Default: `console.error`. Live. */
  onError?: ErrorHandler
}
