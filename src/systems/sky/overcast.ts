import { Color } from 'three/webgpu'
import type { Conditions } from '../../stores/weather.js'
import type { Palette } from './palette.js'

/** The colour of light under cloud, at a brightness of 1: pale, and slate blue in a storm. */
const PALE = [0.86, 1, 1.2] as const
const SLATE = [0.78, 1, 1.35] as const
/** The share of the sun that a closed sky lets through as direct light, and as light from the whole sky. */
const SUN_THROUGH = { direct: 0.14, scattered: 0.3 } as const
/** The share of light that the deepest gloom takes, by day. Nights are dark enough, and lose less. */
const GLOOM_LOSS = 0.8

/** How much more light there is over snow, which throws it back up to the clouds. */
const SNOW_GLARE = 0.8

const brightnessOf = ({ r, g, b }: Color): number => r * 0.2126 + g * 0.7152 + b * 0.0722

/** Turns a clear sky's palette into the one under the present weather. */
export class Overcast {
  readonly #tint = new Color()
  readonly #scratch = new Color()

  /** @param night From 0 by day to 1 at night. */
  apply(palette: Palette, { overcast, gloom, snowCover }: Conditions, night: number): void {
    const dim = 1 - gloom * GLOOM_LOSS * (1 - night * 0.55)
    const slate = Math.max(gloom, night)
    this.#tint.fromArray(PALE).lerp(this.#scratch.fromArray(SLATE), slate).multiplyScalar(dim)
    const air = brightnessOf(palette.horizon) * 0.8
    const light =
      brightnessOf(palette.sky) +
      brightnessOf(palette.key) * SUN_THROUGH.scattered * (1 + night + snowCover * SNOW_GLARE)

    this.#grey(palette.horizon, air * dim ** 0.6, overcast)
    this.#grey(palette.zenith, air * 0.8 * dim, overcast)
    this.#grey(palette.cloudLight, air * 1.15 * dim ** 0.6, overcast)
    this.#grey(palette.cloudShade, air * 0.5 * dim, overcast)
    this.#grey(palette.sky, light, overcast)
    this.#grey(palette.bounce, light * 0.25, overcast)
    palette.key.multiplyScalar(1 - overcast * (1 - SUN_THROUGH.direct * dim))
    palette.glow.multiplyScalar(1 - overcast * (1 - 0.12 * dim ** 2))
  }

  #grey(color: Color, brightness: number, share: number): void {
    color.lerp(this.#scratch.copy(this.#tint).multiplyScalar(brightness), share)
  }
}
