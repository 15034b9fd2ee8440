import type { Color } from 'three/webgpu'
import { FLOWER_KINDS } from '../../shaders/grass/uniforms.js'
import { Check, POSITIVE, UNIT } from '../base/check.js'
import { checkColor } from '../base/color.js'
import { EVERYWHERE, type Region } from '../base/region.js'
import type { GrassOptions, GrassPreset } from './options.js'
import { GRASS_PRESETS, type PresetValues } from './presets.js'

/** What is fixed for a field's life. */
export interface GrassLayout {
  readonly preset: PresetValues
  readonly bounds: Region
  readonly spacing: number
  readonly tileSize: number
  readonly showRadius: number
  readonly hideRadius: number
  /** The distances at which the field starts to dissolve, and is gone. */
  readonly dissolve: readonly [number, number]
}

/** What may change. */
export interface GrassLook {
  readonly maxSlope: number
  readonly jitter: number
  readonly height: readonly [number, number]
  readonly width: number
  readonly lean: number
  readonly color: Color
  readonly dryColor: Color
  readonly dryness: number
  readonly flowers: number
  readonly flowerColors: readonly Color[]
  readonly budget: number
}

export const grassCheck: Check = new Check('<GrassField>')

const SHOW_RADIUS = 60
const HIDE_MARGIN = 12
/** Metres short of the show radius. A field too small for that keeps the same proportions as one of 28 m. */
const DISSOLVE_MARGINS = [14, 3] as const
const FLOWER_COLORS = ['#f4f1e6', '#f2c431', '#9a7bd6'] as const

export function resolveLayout(options: GrassOptions): GrassLayout {
  const names = Object.keys(GRASS_PRESETS) as GrassPreset[]
  const preset = GRASS_PRESETS[grassCheck.oneOf('preset', options.preset ?? 'meadow', names)]
  const showRadius = grassCheck.number('showRadius', options.showRadius ?? SHOW_RADIUS, POSITIVE)
  const hideRadius = grassCheck.number('hideRadius', options.hideRadius ?? showRadius + HIDE_MARGIN)
  if (hideRadius <= showRadius) {
    grassCheck.refuse(
      'hideRadius',
      hideRadius,
      `It must exceed showRadius (${showRadius}), or tiles would come and go at every step.`,
    )
  }
  const tileSize = grassCheck.number('tileSize', options.tileSize ?? 16, { min: 1, max: 256 })
  const squeeze = Math.min(1, showRadius / (2 * DISSOLVE_MARGINS[0]))
  return {
    preset,
    showRadius,
    hideRadius,
    tileSize,
    bounds: options.bounds === undefined ? EVERYWHERE : grassCheck.region('bounds', options.bounds),
    spacing: grassCheck.number('spacing', options.spacing ?? preset.spacing, { above: 0, max: tileSize }),
    dissolve: [showRadius - DISSOLVE_MARGINS[0] * squeeze, showRadius - DISSOLVE_MARGINS[1] * squeeze],
  }
}

/** Equal for two sets of options exactly when one field can serve both without being rebuilt. */
export function layoutKey({ preset, bounds, spacing, tileSize, showRadius, hideRadius }: GrassOptions): string {
  return [preset, bounds, spacing, tileSize, showRadius, hideRadius].map(String).join(' ')
}

export function resolveLook(options: GrassOptions, { preset, tileSize }: GrassLayout): GrassLook {
  const check: Check = grassCheck
  check.atMostOne({ heightAt: options.heightAt, surface: options.surface })
  check.callback('heightAt', options.heightAt)
  check.callback('accept', options.accept)

  const [shortest, tallest] = check.numbers('height', options.height ?? preset.height, ['min', 'max'])
  if (!(shortest > 0 && tallest >= shortest))
    check.refuse('height', options.height, 'Give [min, max] with 0 < min ≤ max.')
  const petals = options.flowerColors ?? FLOWER_COLORS
  if (!Array.isArray(petals) || petals.length < 1 || petals.length > FLOWER_KINDS) {
    check.refuse('flowerColors', petals, `Give an array of 1 to ${FLOWER_KINDS} colours.`)
  }
  const flowers = options.flowers === true ? 0.3 : options.flowers === false ? 0 : (options.flowers ?? 0)

  return {
    height: [shortest, tallest],
    maxSlope: check.number('maxSlope', options.maxSlope ?? 0.87, { above: 0, max: Math.PI / 2 }),
    jitter: check.number('jitter', options.jitter ?? preset.jitter, { min: 0, max: tileSize / 4 }),
    width: check.number('width', options.width ?? preset.width, POSITIVE),
    lean: check.number('lean', options.lean ?? preset.lean, { min: 0, max: 2 }),
    color: checkColor(check, 'color', options.color ?? preset.color),
    dryColor: checkColor(check, 'dryColor', options.dryColor ?? preset.dryColor),
    dryness: check.number('dryness', options.dryness ?? preset.dryness, UNIT),
    flowers: check.number('flowers', flowers, UNIT),
    flowerColors: petals.map((color) => checkColor(check, 'flowerColors', color)),
    budget: check.number('budget', options.budget ?? 1, POSITIVE),
  }
}

/** The gradient of a slope in radians, kept finite for a shader. */
export function gradientOf(slope: number): number {
  return Math.min(Math.tan(slope), 1e6)
}
