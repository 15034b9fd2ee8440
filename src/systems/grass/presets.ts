import type { GrassOptions, GrassPreset } from './options.js'

type Look = Required<
  Pick<GrassOptions, 'spacing' | 'jitter' | 'height' | 'width' | 'lean' | 'color' | 'dryColor' | 'dryness'>
>

export interface PresetValues extends Look {
  /** 0 for leaves, 1 for stalks with ears. */
  ears: number
  /** Scales the quality's detail distance: small blades merge sooner, and tall ones later. */
  detail: number
}

export const GRASS_PRESETS: Readonly<Record<GrassPreset, PresetValues>> = {
  meadow: {
    spacing: 0.135,
    jitter: 0.11,
    height: [0.22, 0.4],
    width: 0.02,
    lean: 0.8,
    color: '#5a7a33',
    dryColor: '#9e9252',
    dryness: 0.33,
    ears: 0,
    detail: 1,
  },
  lawn: {
    spacing: 0.055,
    jitter: 0.045,
    height: [0.07, 0.1],
    width: 0.009,
    lean: 0.65,
    color: '#527a32',
    dryColor: '#8c9a42',
    dryness: 0.15,
    ears: 0,
    detail: 0.36,
  },
  wheat: {
    spacing: 0.17,
    jitter: 0.13,
    height: [0.8, 1],
    width: 0.024,
    lean: 0.3,
    color: '#8f7d3e',
    dryColor: '#ab9055',
    dryness: 0.55,
    ears: 1,
    detail: 1.25,
  },
}
