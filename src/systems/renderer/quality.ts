import { QUALITIES, type Quality } from '../../stores/status.js'

export { QUALITIES, type Quality }

export interface QualityPreset {
  /** The most device pixels for each CSS pixel. */
  readonly maxPixelRatio: number
  /** MSAA samples, or 0 for none. */
  readonly samples: number
  /** Metres from the camera within which every blade of the default grass is drawn. */
  readonly grassDetail: number
  /** Scales how many raindrops and snowflakes are drawn. */
  readonly particles: number
  /** Texels along the sun's shadow map, or 0 where contact discs are the default. */
  readonly shadowMap: number
}

export const QUALITY_PRESETS: Readonly<Record<Quality, QualityPreset>> = {
  minimal: { maxPixelRatio: 1, samples: 0, grassDetail: 3, particles: 0.3, shadowMap: 0 },
  low: { maxPixelRatio: 1, samples: 0, grassDetail: 4.2, particles: 0.5, shadowMap: 0 },
  medium: { maxPixelRatio: 1.5, samples: 4, grassDetail: 5.3, particles: 0.75, shadowMap: 0 },
  high: { maxPixelRatio: 2, samples: 4, grassDetail: 6.5, particles: 1, shadowMap: 2048 },
  ultra: { maxPixelRatio: 3, samples: 4, grassDetail: 12, particles: 1.5, shadowMap: 4096 },
}

/** The most pixels that a software adapter is given while no quality is chosen: about 516 × 290, stretched to fit. */
export const SOFTWARE_PIXELS = 150_000
