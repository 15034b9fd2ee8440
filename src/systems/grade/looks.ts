type Rgb = readonly [number, number, number]

/** A grade as numbers, so that any two blend. */
export interface LookValues {
  exposure: number
  contrast: number
  saturation: number
  /** What shadows and highlights are multiplied by. */
  shadows: Rgb
  highlights: Rgb
  bloom: number
  vignette: number
  aberration: number
  grain: number
  zoomBlur: number
  crt: number
}

export const NEUTRAL: LookValues = {
  exposure: 1,
  contrast: 1,
  saturation: 1,
  shadows: [1, 1, 1],
  highlights: [1, 1, 1],
  bloom: 0,
  vignette: 0,
  aberration: 0,
  grain: 0,
  zoomBlur: 0,
  crt: 0,
}

export const LOOKS = {
  neutral: {},
  film: {
    saturation: 1.04,
    shadows: [0.92, 1, 1.1],
    highlights: [1.05, 1.01, 0.93],
    bloom: 0.16,
    vignette: 0.22,
    aberration: 0.08,
  },
  dusk: {
    exposure: 0.95,
    contrast: 1.06,
    saturation: 0.92,
    shadows: [1.02, 0.86, 1.45],
    highlights: [1.32, 0.95, 0.72],
    bloom: 0.4,
    vignette: 0.4,
    aberration: 0.1,
    grain: 0.06,
  },
  noir: {
    exposure: 0.95,
    contrast: 1.5,
    saturation: 0,
    shadows: [0.96, 1, 1.06],
    bloom: 0.25,
    vignette: 0.85,
    aberration: 0.05,
    grain: 0.4,
  },
  bleach: {
    exposure: 1.15,
    contrast: 1.35,
    saturation: 0.42,
    shadows: [0.92, 1.02, 1.08],
    highlights: [1.04, 1.02, 0.95],
    bloom: 0.3,
    vignette: 0.3,
    aberration: 0.1,
    grain: 0.22,
  },
  focus: {
    contrast: 1.12,
    saturation: 0.28,
    shadows: [0.85, 1, 1.25],
    highlights: [0.95, 1, 1.08],
    bloom: 0.3,
    vignette: 0.9,
    aberration: 0.5,
    zoomBlur: 1,
  },
  crt: {
    exposure: 1.1,
    contrast: 1.08,
    saturation: 1.15,
    shadows: [0.95, 1.05, 1.1],
    bloom: 0.45,
    vignette: 0.45,
    aberration: 0.55,
    grain: 0.12,
    crt: 1,
  },
} satisfies Record<Look, Partial<LookValues>>

export type Look = 'neutral' | 'film' | 'dusk' | 'noir' | 'bleach' | 'focus' | 'crt'

/** The effects that an app can ask for. */
export const EFFECTS = ['bloom', 'vignette', 'aberration', 'grain', 'depthOfField', 'lut'] as const

export type Effect = (typeof EFFECTS)[number]

/** The effects with one number for their strength, which a prop overrides. */
export const STRENGTHS = ['bloom', 'vignette', 'aberration', 'grain'] as const

/** Every piece that a grade's shader may have. */
export type Part = Effect | 'zoomBlur' | 'crt' | 'tone'

export function partsOf(look: Look): Part[] {
  const used = ([...STRENGTHS, 'zoomBlur', 'crt'] as const).filter((name) => name in LOOKS[look])
  return look === 'neutral' ? [] : ['tone', ...used]
}
