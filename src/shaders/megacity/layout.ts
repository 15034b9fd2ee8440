/** Metres between avenues. The square that four of them bound is a ward. */
export const WARD = 512
/** Half the width of an avenue and of a side street, from wall to wall, in metres. */
export const AVENUE = 32
export const STREET = 9
/** Wards after which the streets repeat. The buildings on them never do. */
export const WARD_PERIOD = 128
/** A ward has this many blocks along each side, and up to two more. */
export const FEWEST_BLOCKS = 3

/** An avenue's roadways, in metres from its middle. A promenade runs between them. */
export const ROADWAY = { inner: 7, lanes: 4, lane: 4 } as const
/** An avenue's lamps, in metres: apart, from its middle, and up. */
export const LAMP = { pitch: 32, offset: 24, height: 9 } as const
/** A searchlight's length and half its width at the end, in metres, and the tangent of its lean. */
export const BEAM = { length: 900, width: 46, lean: 0.45 } as const

/** The heights of the air lanes in metres. The flight crosses avenues halfway between two of them. */
export const AIR_LANES = [40, 100, 160, 220, 280, 340] as const
/** Metres from an avenue's middle to its air lanes. */
export const AIR_LANE_OFFSET = 19

/**
 * Parallel curves that wander across the grid, `spacing` metres apart. They run along one axis, and drift across it by
 * `slope` and two waves, each as metres of swing and whole cycles in the streets' period.
 */
export interface Ribbon {
  readonly along: 'x' | 'z'
  readonly spacing: number
  readonly shift: number
  readonly slope: number
  readonly waves: readonly (readonly [swing: number, cycles: number])[]
  /** Half its width, measured across the axis. */
  readonly half: number
}

// prettier-ignore
export const RIVER: Ribbon = { along: 'x', spacing: 8192, shift: 1250, slope: 0.25, waves: [[520, 13], [130, 37]], half: 130 }
// prettier-ignore
export const EXPRESSWAYS: readonly Ribbon[] = [
  { along: 'z', spacing: 4096, shift: 1150, slope: 0.5, waves: [[420, 11], [70, 29]], half: 24 },
  { along: 'x', spacing: 4096, shift: -1650, slope: -0.375, waves: [[380, 9], [90, 23]], half: 22 },
]

/** Radians for each metre, of a wave with one cycle in the streets' period. */
export const WAVE_UNIT = (Math.PI * 2) / (WARD * WARD_PERIOD)

/**
 * A piece of a building, which is a box or an eight-sided prism:
 * - its middle (x, z), its bottom and its top
 * - half its size (x, z), and the share of each that is left at the top
 * - a number from 0 to 1 of its own (plus 1 for a detail), its `FINISH`, its accent, and how brightly it is lit
 * - the metres by which its top falls along +X, its `TRIM`, how cool its windows are, and their style from 0 to 3
 */
export const PIECE_ATTRIBUTES = ['piecePlace', 'pieceSize', 'pieceLook', 'pieceMore'] as const
export const PIECE_FLOATS = 16

export const FINISH = { windows: 0, plain: 1, lantern: 2, screen: 3, sign: 4 } as const
/** The lines of light on a piece. */
export const TRIM = { none: 0, cornice: 1, wash: 2, edges: 3, rings: 4 } as const

/** A light on a roof: where it is, and a number from 0 to 1 of its own, with 1 added for a searchlight. */
export const BEACON_FLOATS = 4
