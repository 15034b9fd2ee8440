// What the CPU and the shaders must agree on.

/** Height samples along a tile's side. */
export const TILE_SAMPLES = 17

export const BLADES_PER_CLUMP = 4

/** Blades in one job. A job is one workgroup on WebGPU and one instance on WebGL2. */
export const BATCH = 64

/**
 * A job's vectors:
 * - `jobTile`: the tile's corner in local space (x, z), its atlas slot, and 1 if it has a height for each clump.
 * - `jobGrid`: the world's number for the tile's first grid cell (x, z), and that cell's middle in the tile (x, z).
 * - `jobPatch`: the patch's first cell in the tile (x, z), 1 and 2 for a patch a column and a row short, and the first blade.
 */
export const JOB_ATTRIBUTES = ['jobTile', 'jobGrid', 'jobPatch'] as const

/** Grid cells are numbered modulo this, which a float holds exactly. */
export const CELL_PERIOD = 1 << 20

/** Stands in the place of a clump's height where nothing grows. */
export const BARE = -1e9

/** Grass thins out from this share of the steepest slope's gradient. */
export const SLOPE_ONSET = 0.75

/** Beyond the detail distance, the share of blades drawn falls as this power of the distance. */
export const THINNING_POWER = 1.55

/** The last of the blades that are drawn sink into the field across this share of them, so that none pops. */
export const THINNING_BAND = 0.25

/** The band is centred on the share to be drawn, so that it takes no coverage away. */
export const THINNING_MARGIN = 1 / (1 - THINNING_BAND / 2)

/** Where the near and middle levels of detail end, in detail distances. */
export const LEVEL_ENDS = [0.58, 1.15] as const

/** Each blade changes level within this share of that distance either way, so that no ring shows. */
export const LEVEL_BLUR = 0.2

/** Where flowers end, in detail distances. */
export const FLOWER_END = 5.5

/** Flowers stand beside the blades of a patch's first jobs, this many. */
export const FLOWER_JOBS = 3

/** The lists that blades are sorted into: three levels of detail, then flowers. */
export const LISTS = 4
export const FLOWER_LIST = 3

/** Vectors in the record of one blade to draw. */
export const POSE_VECTORS = 4

/** Texels along the side of the trample map, and metres along each. */
export const TRAMPLE_TEXELS = 256
export const TRAMPLE_TEXEL_SIZE = 0.3125

/** Metres from its middle to which the trample map is trusted. The rest is slack for moving it. */
export const TRAMPLE_REACH = 38.5

/** The trample map keeps times in 16 bits, at this many a second. */
export const TRAMPLE_RATE = 64

/** Seconds after being pressed at which grass starts to rise, and at which it is up again, less what rounding may add. */
export const TRAMPLE_HOLD = 1
export const TRAMPLE_RECOVERED = 3 - 2 / TRAMPLE_RATE

/** Added to a sample's density where the grass is kept short. */
export const MOWN = 2
