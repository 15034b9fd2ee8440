import type { HairStyle } from '../appearance.js'

/** Degrees from the nose of each column of hair, round one side. */
export const BEARINGS = [0, 15, 30, 45, 58, 70, 82, 97, 113, 134, 157, 180]

/** A place on the head: degrees from the nose toward the side that hair is swept to, a height, and a lift in metres. */
export type Place = readonly [bearing: number, y: number, lift: number]

/** A pointed lock that lies over the rest: half its width in metres, and its way from root to tip. */
export interface Lock {
  width: number
  way: readonly Place[]
}

export interface Hairstyle {
  /** Metres above the ground at which the hair ends, at each bearing. */
  edge: readonly number[]
  /** Metres that it stands off the crown, and off the sides. */
  volume: readonly [crown: number, sides: number]
  /** Metres by which strands or curls stand out from the rest. */
  relief: number
  curly?: boolean
  /** Whether it falls straight past the ears, rather than following the skull. */
  hangs?: boolean
  locks?: readonly Lock[]
  tied?: 'ponytail' | 'bun' | 'bunches'
}

const SHORT = [1.698, 1.699, 1.699, 1.692, 1.662, 1.625, 1.592, 1.618, 1.575, 1.545, 1.53, 1.526]
const DRAWN_BACK = [1.704, 1.699, 1.689, 1.673, 1.65, 1.622, 1.606, 1.616, 1.575, 1.548, 1.536, 1.532]

// prettier-ignore
const SIDE_FRINGE: Lock[] = [
  { width: 0.03, way: [[-38, 1.712, 0.004], [-14, 1.708, 0.017], [18, 1.689, 0.016], [46, 1.662, 0.014], [70, 1.622, 0.012]] },
  { width: 0.032, way: [[-52, 1.728, 0.008], [-14, 1.735, 0.023], [34, 1.72, 0.023], [62, 1.688, 0.021], [84, 1.645, 0.016]] },
  { width: 0.022, way: [[-30, 1.718, 0.006], [-44, 1.698, 0.016], [-57, 1.67, 0.016], [-66, 1.642, 0.014], [-74, 1.608, 0.01]] },
]

// prettier-ignore
export const HAIRSTYLES: Record<Exclude<HairStyle, 'bald'>, Hairstyle> = {
  crop: { edge: SHORT, volume: [0.014, 0.007], relief: 0.001 },
  parted: {
    edge: SHORT, volume: [0.02, 0.012], relief: 0.003,
    locks: [
      { width: 0.026, way: [[-42, 1.704, 0.004], [-20, 1.712, 0.022], [12, 1.705, 0.023], [42, 1.688, 0.018], [66, 1.66, 0.01]] },
      { width: 0.03, way: [[-56, 1.724, 0.008], [-22, 1.737, 0.028], [34, 1.73, 0.027], [66, 1.706, 0.022], [88, 1.672, 0.012]] },
      { width: 0.03, way: [[-90, 1.732, 0.008], [-80, 1.748, 0.024], [92, 1.742, 0.025], [104, 1.718, 0.02], [114, 1.682, 0.012]] },
    ],
  },
  quiff: {
    edge: SHORT, volume: [0.02, 0.008], relief: 0.003,
    locks: [
      { width: 0.03, way: [[-4, 1.692, 0], [0, 1.708, 0.028], [8, 1.731, 0.042], [30, 1.746, 0.036], [140, 1.744, 0.018]] },
      { width: 0.026, way: [[-30, 1.692, 0], [-28, 1.708, 0.022], [-30, 1.729, 0.032], [-62, 1.742, 0.027], [-140, 1.735, 0.014]] },
      { width: 0.026, way: [[24, 1.692, 0], [29, 1.705, 0.024], [42, 1.722, 0.034], [72, 1.732, 0.028], [120, 1.722, 0.014]] },
    ],
  },
  tousled: {
    edge: SHORT, volume: [0.024, 0.015], relief: 0.006,
    locks: [
      { width: 0.027, way: [[-30, 1.746, 0.014], [-12, 1.724, 0.026], [-2, 1.692, 0.021], [10, 1.657, 0.008]] },
      { width: 0.027, way: [[20, 1.746, 0.014], [24, 1.724, 0.027], [30, 1.692, 0.022], [44, 1.655, 0.011]] },
      { width: 0.025, way: [[-60, 1.744, 0.014], [-42, 1.722, 0.025], [-34, 1.692, 0.02], [-26, 1.662, 0.008]] },
      { width: 0.024, way: [[70, 1.74, 0.014], [60, 1.714, 0.025], [60, 1.68, 0.021], [70, 1.645, 0.02]] },
      { width: 0.024, way: [[-90, 1.738, 0.014], [-68, 1.712, 0.024], [-61, 1.68, 0.02], [-62, 1.642, 0.014]] },
      { width: 0.02, way: [[0, 1.748, 0.012], [150, 1.748, 0.028], [150, 1.74, 0.038], [145, 1.732, 0.055]] },
    ],
  },
  curls: { edge: SHORT, volume: [0.036, 0.018], relief: 0.007, curly: true },
  afro: { edge: DRAWN_BACK, volume: [0.066, 0.054], relief: 0.006, curly: true },
  bob: {
    edge: [1.656, 1.653, 1.657, 1.652, 1.56, 1.505, 1.498, 1.496, 1.497, 1.498, 1.5, 1.5],
    volume: [0.021, 0.024], relief: 0.003, hangs: true,
  },
  long: {
    edge: [1.7, 1.698, 1.69, 1.668, 1.6, 1.47, 1.45, 1.445, 1.42, 1.36, 1.335, 1.325],
    volume: [0.018, 0.02], relief: 0.004, hangs: true, locks: SIDE_FRINGE,
  },
  ponytail: { edge: DRAWN_BACK, volume: [0.015, 0.011], relief: 0.002, tied: 'ponytail', locks: SIDE_FRINGE },
  bun: { edge: DRAWN_BACK, volume: [0.016, 0.013], relief: 0.003, tied: 'bun' },
  bunches: { edge: DRAWN_BACK, volume: [0.014, 0.011], relief: 0.002, tied: 'bunches' },
}
