import type { ColorRepresentation } from 'three/webgpu'
import { Check } from '../base/check.js'

export interface MegacityOptions {
  /** Gives another city in the same world. Default: the world's seed alone decides. Rebuilds. */
  seed?: number | string
  /** Scales the towers' heights, from 0.25 to 2. At 1 most are 80 to 400 m, and the spire is 900 m. Default 1. Rebuilds. */
  height?: number
  /** The share of lots that have a tower and not just a low block, from 0 to 1. Default 0.8. Rebuilds. */
  density?: number
  /** How much traffic there is on the ground and in the air, from 0 to 1. Default 0.7. Live. */
  traffic?: number
  /** Scales the city's own haze, from 0 to 10. Default 1. Live. */
  haze?: number
  /** The colour of the street lamps, and of the haze that they light. Default amber. Live. */
  streetColor?: ColorRepresentation
  /** The colour of the glow over the horizon. Default violet. Live. */
  glowColor?: ColorRepresentation
  /** The two colours of neon and screens. Default cyan and rose. Live. */
  neonColors?: readonly [ColorRepresentation, ColorRepresentation]
  /** Milliseconds of each frame that planning new wards may take. Default 2. Live. */
  budget?: number
}

export const megacityCheck = /* @__PURE__ */ new Check('<Megacity>')

/** Changes when an option that rebuilds does. */
export const megacityKey = ({ seed, height, density }: MegacityOptions): string =>
  [seed, height, density].map(String).join()
