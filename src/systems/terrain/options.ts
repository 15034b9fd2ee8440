import type { ColorRepresentation } from 'three/webgpu'
import type { ErrorHandler } from '../base/errors.js'
import type { HeightFunction } from '../base/guard.js'
import type { Channel, ImageMap } from './imageMap.js'
import type { ImageSource } from './loadImageMap.js'

/**
 * A *live* option takes effect in the next frame. One that *reshapes* samples the ground again while the old ground
 * is drawn. One that *rebuilds* makes new buffers and pipelines.
 */
export interface TerrainOptions {
  /**
   * The ground's height in metres, or `null` for a hole. Default: hills from the world's seed.
   * The latest function is always the one called; when its answers change, call `useGround().invalidate`.
   */
  heightAt?: HeightFunction
  /** An image of heights, centred on the origin. The seeded hills stand in until it has loaded. Reshapes. */
  heightmap?: ImageSource | ImageMap
  /** Metres that the heightmap's width spans. Default 512. Reshapes. */
  size?: number
  /** The heights of the heightmap's black and white, in metres. Default `[0, 40]`. Reshapes. */
  range?: readonly [black: number, white: number]
  /** The heightmap's channel. Default `'r'`. Reshapes. */
  channel?: Channel
  /** Scales the height of the seeded hills; 0 is a plain. Default 1. Reshapes. */
  relief?: number
  /** Metres between the corners of the finest triangles, from 0.25 to 64. Default 1. Rebuilds. */
  cellSize?: number
  /** The finest triangles reach at least this many metres from the camera. Keep it beyond the grass. Default 59. Rebuilds. */
  detailRadius?: number
  /** Metres from the camera to which ground is drawn. A sky's haze closes there. Default 2000. Rebuilds. */
  distance?: number
  /** The colour of the turf where no field of grass lends its own. Live. */
  color?: ColorRepresentation
  /** The colour of ground that a field's `accept` leaves bare. Live. */
  soilColor?: ColorRepresentation
  /** The colour of ground too steep for grass. Live. */
  rockColor?: ColorRepresentation
  /** Milliseconds of each frame that sampling new ground may take. Default 1. Live. */
  budget?: number
  /** Receives a heightmap that would not load, and the first fault of `heightAt`. Default: `console.error`. Live. */
  onError?: ErrorHandler
}
