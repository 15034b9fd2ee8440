import type { Quality } from '../../stores/status.js'

export type { Quality }

export interface QualityPreset {
  /** The most device pixels for each CSS pixel. */
  readonly maxPixelRatio: number
  /** MSAA samples, or 0 for none. */
  readonly samples: number
  /** Metres from the camera within which every blade of the default grass is drawn. */
  readonly grassDetail: number
}

export const QUALITY_PRESETS: Readonly<Record<Quality, QualityPreset>> = {
  minimal: { maxPixelRatio: 1, samples: 0, grassDetail: 3 },
  low: { maxPixelRatio: 1, samples: 0, grassDetail: 4.2 },
  medium: { maxPixelRatio: 1.5, samples: 4, grassDetail: 5.3 },
  high: { maxPixelRatio: 2, samples: 4, grassDetail: 6.5 },
  ultra: { maxPixelRatio: 3, samples: 4, grassDetail: 12 },
}

export const QUALITIES: readonly Quality[] = ['minimal', 'low', 'medium', 'high', 'ultra']
