import type { Color } from 'three/webgpu'
import type { Sampler } from '../base/guard.js'
import type { Region } from '../base/region.js'

/** The colours of grass seen from afar. */
export type Turf = Pick<GroundCover, 'color' | 'dryColor' | 'dryness'>

/** The turf of ground that no field grows on. */
export const PLAIN_TURF = { color: '#5a7a33', dryColor: '#9e9252', dryness: 0.3 } as const

/** Something that grows on the ground, as the ground needs to know it to carry its colour to the horizon. */
export interface GroundCover {
  readonly bounds: Region
  /** From 0 bare to 1 fully grown. `null` means fully grown throughout the bounds. */
  density: Sampler | null
  readonly color: Color
  readonly dryColor: Color
  /** The share of the ground in dry patches, from 0 to 1. */
  dryness: number
  /** Metres, at its tallest. */
  height: number
  /** Radians. */
  maxSlope: number
  /** Metres from the camera at which the last blade has gone. */
  reach: number
}
