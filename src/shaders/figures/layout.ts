// What the CPU writes and the shaders read. All of it is counted in vectors of four floats.

/**
 * A figure's record for one frame:
 *
 * 0. Its place in local space, and its height.
 * 1. Heading, presence, head turn, umbrella.
 * 2. The frames of its clip and of the one that it is leaving, the weight of that one, and its model's address.
 * 3. Its palette's address, its first impostor cell, some bits of its look, and its footing.
 */
export const RECORD_VECTORS = 4

/** Where each vector of a model's entry in the table lies. */
export const MODEL = {
  /** The address of the bones, the vectors in a frame of them, the chest and the hand. */
  motion: 0,
  /** The address of each tier's corners, and then that of the frames that impostors show. */
  tiers: 1,
  /** The head's pivot, and the atlas's layer or −1. */
  head: 2,
  /** The umbrella's grip: held, for the chest's matrix, and at rest, for the hand's. */
  heldGrip: 3,
  restGrip: 4,
  vectors: 5,
} as const

/** Where each vector of a vertex lies. */
export const VERTEX = {
  /** With its palette slot. */
  position: 0,
  /** With its share in a turn of the head. */
  normal: 1,
  /** With its share in the arm that holds. */
  color: 2,
  /** Each is a bone, plus half its weight. */
  bones: 3,
  /** While the arm holds, with the atlas's u and v. */
  heldPosition: 4,
  heldNormal: 5,
  vectors: 6,
} as const

/** The table opens with this many colours for umbrellas. */
export const UMBRELLA_COLORS = 12

/** Texels along a row of the table, as a power of two. */
export const TABLE_SHIFT = 11

/** The lists that figures are sorted into. The first four are the tiers, and a figure is in at most one of those. */
export const LIST = { impostors: 3, discs: 4, casters: 5, nearUmbrellas: 6, farUmbrellas: 7 } as const
export const LISTS = 8
export const MESH_TIERS = 3

/** A figure keeps its tier until its size is this share past the tier's edge. */
export const HYSTERESIS = 0.08

/** Pixels of height below which a figure, its contact shadow and its sun shadow are not drawn. */
export const LEAST_PIXELS = { figure: 0.6, disc: 5, caster: 9 } as const

/** Metres from the camera: where a sun shadow starts to fade, and where it is gone. */
export const CAST_RANGE = [55, 75] as const

/** A footing is three bytes: the ground's gradient in x and z, and the grass's height. These are their units. */
export const FOOTING = { gradient: 1 / 128, grass: 1 / 100 } as const

/** An impostor's cell in texels, the texels in a figure's height, and how far up the figure its middle is. */
export const CELL = { width: 16, height: 26, scale: 20, middle: 0.6 } as const

/** Impostors are seen from rings of `DIRECTIONS` that rise from the level by a step in radians. */
export const RINGS = 4
export const RING_STEP = 0.42
export const DIRECTIONS = 8
export const VIEWS = DIRECTIONS * RINGS
