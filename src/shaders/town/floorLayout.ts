/** Cells along a tile of the floor, the samples taken past each edge, and so the samples along it. */
export const TILE_CELLS = 64
export const TILE_APRON = 2
export const TILE_SIDE = TILE_CELLS + 1 + 2 * TILE_APRON

/**
 * A tile is three squares of samples, one under another. Distances are signed metres, negative inside.
 * - `edges`: the distances to carriageway, paving, water and crossing.
 * - `grounds`: the distances to setts, park, building and railway.
 * - `frames`: metres along and across the street that a sample belongs to, that street's angle, and its `MARKING`.
 */
export const PLANES = { edges: 0, grounds: 1, frames: 2 } as const
export const PLANE_COUNT = 3

export const MARKING = { none: 0, dashes: 1, zebra: 2, track: 3 } as const
/** Added to a marking where blades of grass may grow. */
export const GRASSY = 4
/** Stands for the distance to paving where the floor ends and the land shows. */
export const BEYOND = 1000
/** Metres after which patterns along a street repeat. */
export const FRAME_PERIOD = 12

/** Metres: a kerb's height, what is left of it at a crossing, and how far the drop reaches back and to the sides. */
export const KERB = { height: 0.12, lip: 0.015, ramp: 1.2, flare: 0.7 } as const
/** Metres from the pavement down to water. */
export const WATER_DEPTH = 0.6
/** Metres from the camera over which kerbs and banks flatten into paint. */
export const RELIEF_FADE = [44, 62] as const

/** Each piece's instance data: (x, z, side, slot) and its tile's (x, z, cell size, whether it has relief), in local space. */
export const PIECE_ATTRIBUTES = ['floorPiece', 'floorTile'] as const
/** Cells along a piece that has a kerb or a bank in it. */
export const PIECE_CELLS = 16

/** Metres from the ground to a lamp's light, and to the middle of a shop's window. */
export const LAMP_HEIGHT = 4.1
export const WINDOW_HEIGHT = 1.6
/** How many of the nearest lights wet ground mirrors. */
export const MIRRORED_LAMPS = 16

/** What light thrown back by walls and paving makes of the sky's, which alone would leave a street's shade dark blue. */
export const STREET_BOUNCE = [1.9, 1.45, 1.1] as const
