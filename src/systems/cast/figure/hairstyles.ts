import type { HairStyle } from '../appearance.js'

/** Degrees from the nose, positive on the side that hair is swept to, and a height above the ground in metres. */
type Place = readonly [bearing: number, y: number]

export interface Hairstyle {
  /** Where the hair ends, from one side of the nape round the front to the other. */
  edge: readonly Place[]
  /** Where the strands start. */
  whorl: Place
  /** Metres that it stands off the crown and off the sides, and that it rises over the forehead besides. */
  volume: readonly [crown: number, sides: number, front: number]
  /** Metres by which locks or curls stand out, and by which their tips pass the edge. */
  relief: number
  tips: number
  /** Hair follows the skull unless it hangs straight past the ears, or is curly. */
  kind?: 'hanging' | 'curly'
  tied?: 'ponytail' | 'bun' | 'bunches'
}

const bothSides = (side: readonly Place[], front: readonly Place[]): Place[] => [
  ...side.map(([bearing, y]): Place => [-bearing, y]).reverse(),
  ...front,
  ...side,
]

// prettier-ignore
const SIDES = {
  short: [[60, 1.65], [70, 1.604], [80, 1.592], [90, 1.612], [100, 1.612], [110, 1.58], [130, 1.545], [180, 1.524]],
  tied: [[60, 1.642], [70, 1.618], [80, 1.604], [90, 1.61], [100, 1.606], [110, 1.578], [130, 1.548], [180, 1.532]],
  bob: [[60, 1.53], [70, 1.505], [180, 1.5]],
  long: [[60, 1.58], [70, 1.47], [100, 1.455], [120, 1.42], [140, 1.37], [180, 1.345]],
} as const

// prettier-ignore
const FRONTS = {
  square: [[-50, 1.682], [-40, 1.696], [0, 1.692], [40, 1.696], [50, 1.682]],
  round: [[-50, 1.662], [-30, 1.687], [0, 1.696], [30, 1.687], [50, 1.662]],
  centred: [[-50, 1.65], [-30, 1.672], [-10, 1.692], [0, 1.704], [10, 1.692], [30, 1.672], [50, 1.65]],
  parted: [[-50, 1.676], [-40, 1.692], [-30, 1.703], [-20, 1.692], [10, 1.678], [50, 1.662]],
  swept: [[-50, 1.648], [-40, 1.672], [-30, 1.7], [-20, 1.688], [0, 1.672], [30, 1.655], [50, 1.634]],
  fringe: [[-50, 1.64], [-40, 1.657], [0, 1.661], [40, 1.657], [50, 1.64]],
  shaggy: [[-50, 1.668], [-30, 1.681], [0, 1.678], [50, 1.666]],
} as const

const CROWN: Place = [180, 1.745]
const PARTING: Place = [-36, 1.734]

// prettier-ignore
export const HAIRSTYLES: Record<Exclude<HairStyle, 'bald'>, Hairstyle> = {
  crop: { edge: bothSides(SIDES.short, FRONTS.square), whorl: CROWN, volume: [0.012, 0.006, 0.005], relief: 0.0015, tips: 0.002 },
  parted: { edge: bothSides(SIDES.short, FRONTS.parted), whorl: PARTING, volume: [0.022, 0.012, 0.012], relief: 0.006, tips: 0.006 },
  quiff: { edge: bothSides(SIDES.short, FRONTS.square), whorl: [-80, 1.742], volume: [0.018, 0.008, 0.032], relief: 0.007, tips: 0 },
  tousled: { edge: bothSides(SIDES.short, FRONTS.shaggy), whorl: [-110, 1.742], volume: [0.025, 0.017, 0.004], relief: 0.009, tips: 0.022 },
  curls: { edge: bothSides(SIDES.short, FRONTS.shaggy), whorl: CROWN, volume: [0.032, 0.022, 0.008], relief: 0.008, tips: 0.003, kind: 'curly' },
  afro: { edge: bothSides(SIDES.tied, FRONTS.round), whorl: CROWN, volume: [0.064, 0.068, 0], relief: 0.007, tips: 0, kind: 'curly' },
  bob: { edge: bothSides(SIDES.bob, FRONTS.fringe), whorl: CROWN, volume: [0.02, 0.022, 0], relief: 0.004, tips: 0.007, kind: 'hanging' },
  long: { edge: bothSides(SIDES.long, FRONTS.swept), whorl: PARTING, volume: [0.019, 0.02, 0.006], relief: 0.006, tips: 0.005, kind: 'hanging' },
  ponytail: { edge: bothSides(SIDES.tied, FRONTS.swept), whorl: PARTING, volume: [0.015, 0.012, 0.007], relief: 0.004, tips: 0.004, tied: 'ponytail' },
  bun: { edge: bothSides(SIDES.tied, FRONTS.centred), whorl: [180, 1.733], volume: [0.015, 0.014, 0.004], relief: 0.004, tips: 0, tied: 'bun' },
  bunches: { edge: bothSides(SIDES.tied, FRONTS.fringe), whorl: CROWN, volume: [0.014, 0.012, 0.003], relief: 0.003, tips: 0.008, tied: 'bunches' },
}
