import { float, If, ivec2, mix, smoothstep, textureLoad, uint, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { atlasTexel } from '../atlas.js'
import { fractions, scramble } from '../hash.js'
import { noiseAt, patternUV } from '../noise.js'
import type { FieldContext } from './context.js'
import {
  BARE,
  BATCH,
  FLOWER_JOBS,
  BLADES_PER_CLUMP,
  CELL_PERIOD,
  FLOWER_END,
  MOWN,
  SLOPE_ONSET,
  THINNING_BAND,
  THINNING_MARGIN,
  THINNING_POWER,
  TILE_SAMPLES,
} from './layout.js'

/** The vectors that `JOB_ATTRIBUTES` describes. */
export type Job = readonly Node<'vec4'>[]

/** Where one blade stands, and how much of it is there. */
export interface Placement {
  /** In local space. */
  root: Node<'vec3'>
  /** The smooth gradient of the ground, as (x, z). */
  gradient: Node<'vec2'>
  clumpSeed: Node<'uint'>
  /** Which of its clump's blades it is. */
  member: Node<'float'>
  /** Metres from the camera. */
  distance: Node<'float'>
  /** Scales the blade's length. At 0 there is no blade. */
  presence: Node<'float'>
  /** Scales the blade's width, to stand in for those thinned out around it. */
  widening: Node<'float'>
}

/** Scattered blades overlap less than those of a clump, so they need not make up all the width that was thinned out. */
const WIDENING = 0.8
/** Wider than this, a blade would read as a board. The terrain's colour makes up the rest. */
const MAX_WIDENING = 24
/** What mowing leaves of a blade's length. */
const MOWN_LENGTH = 0.38

/** `clumpSeed` in the systems is the same function, and must stay so. */
function cellSeed(seed: Node<'uint'>, cell: Node<'vec2'>): Node<'uint'> {
  const wrapped = (index: Node<'float'>): Node<'uint'> => index.toUint().bitAnd(uint(CELL_PERIOD - 1))
  return scramble(scramble(seed.add(wrapped(cell.x))).add(wrapped(cell.y)))
}

/** The tile's ground under a point in it: height, smooth gradient and density, and the gradient of that triangle. */
function groundAt(
  { field, textures }: FieldContext,
  slot: Node<'float'>,
  point: Node<'vec2'>,
): [Node<'vec4'>, Node<'float'>] {
  const cells = float(TILE_SAMPLES - 1).div(field.grid.x)
  const scaled = point.mul(cells).toVar()
  const corner = scaled
    .floor()
    .min(TILE_SAMPLES - 2)
    .toVar()
  const within = scaled.sub(corner).toVar()
  const alongX = within.x.step(within.y).toVar()
  const first = atlasTexel(textures.samples, slot, corner).toVar()
  const middle = atlasTexel(textures.samples, slot, corner.add(vec2(alongX, alongX.oneMinus()))).toVar()
  const outward = middle.sub(first).toVar()
  const onward = atlasTexel(textures.samples, slot, corner.add(1)).sub(middle).toVar()
  const ground = first.add(outward.mul(within.x.max(within.y))).add(onward.mul(within.x.min(within.y)))
  return [ground.toVar(), vec2(outward.x, onward.x).length().mul(cells)]
}

/**
 * Places one blade of a job. A patch's blades are numbered so that any first few cover it evenly: one from each
 * clump in a scattered order, then a second from each, and so on. Thinning with distance is then only a count.
 */
export function placeBlade(context: FieldContext, [tile, grid, patch]: Job, lane: Node<'float'>): Placement {
  const { world, field, blades, textures } = context
  const side = (textures.order.image as { width: number }).width
  const [size, spacing, jitter] = [field.grid.x, field.grid.y, field.grid.z]

  const index = patch.w.add(lane).add(0.5).toVar()
  const round = index
    .div(side * side)
    .floor()
    .toVar()
  const turn = index.sub(round.mul(side * side)).toVar()
  const row = turn.div(side).floor().toVar()
  const ordered = textureLoad(textures.order, ivec2(turn.sub(row.mul(side)).toInt(), row.toInt())).xy
  // Each patch shifts the one order by its own amount, so that no pattern repeats from patch to patch.
  const shift = fractions(cellSeed(field.seed.add(uint(1)), grid.xy.add(patch.xy)))
    .xy.mul(side)
    .floor()
  const inPatch = ordered.add(shift).add(0.5).mod(side).floor().toVar()
  const cell = patch.xy.add(inPatch).toVar()
  const clumpSeed = cellSeed(field.seed, grid.xy.add(cell))

  // A root that jitter takes over the tile's edge is mirrored back, where the tile's samples hold.
  const nudge = vec2(clumpSeed.bitAnd(uint(0xffff)).toFloat(), clumpSeed.shiftRight(uint(16)).toFloat())
    .div(0x8000)
    .sub(1)
  const loose = grid.zw.add(cell.mul(spacing)).add(nudge.mul(jitter))
  const point = vec2(size).sub(vec2(size).sub(loose.abs()).abs()).toVar()

  const [ground, steepness] = groundAt(context, tile.z, point)
  const chance = fractions(scramble(clumpSeed))
  const mown = ground.w.step((1 + MOWN) / 2).toVar()
  const takes = chance.x
    .lessThan(ground.w.sub(mown.mul(MOWN)))
    .and(steepness.lessThan(field.maxGradient.mul(mix(SLOPE_ONSET, 1, chance.y))))
  const height = takes.select(ground.x, float(BARE)).toVar()
  If(tile.w.greaterThan(0), () => void height.assign(atlasTexel(textures.roots, tile.z, cell).x))

  const xz = tile.xy.add(point).toVar()
  const patchCells = vec2(side).sub(vec2(patch.z.mod(2), patch.z.div(2).floor()))
  const inside = xz.sub(field.bounds.xy).min(field.bounds.zw.sub(xz)).min(patchCells.sub(inPatch).sub(0.5)).toVar()
  const grows = inside.x
    .min(inside.y)
    .min(height.sub(BARE / 2))
    .greaterThanEqual(0)
    .toVar()
  const root = vec3(xz.x, grows.select(height, float(0)), xz.y).toVar()

  const distance = root.distance(world.eye).toVar()
  const share = field.detail.div(distance.max(1e-3)).pow(THINNING_POWER).toVar()
  const rank = index.div(side * side * BLADES_PER_CLUMP).toVar()
  const kept = rank.div(share.mul(THINNING_MARGIN)).oneMinus().div(THINNING_BAND).saturate()
  const undissolved = smoothstep(
    blades.dissolve.x,
    blades.dissolve.y,
    distance.max(xz.distance(field.focus)),
  ).oneMinus()

  return {
    root,
    clumpSeed,
    distance,
    gradient: ground.yz,
    member: round,
    presence: grows
      .and(rank.lessThan(1))
      .select(kept.mul(undissolved).mul(mix(1, MOWN_LENGTH, mown)), float(0))
      .toVar(),
    widening: mix(1, share.reciprocal(), WIDENING).clamp(1, MAX_WIDENING),
  }
}

/** How much of a flower stands beside a blade. Only a patch's first jobs have any, and they gather in drifts. */
export function flowerPresence({ world, field }: FieldContext, [, , patch]: Job, blade: Placement): Node<'float'> {
  const drift = smoothstep(0.45, 0.72, noiseAt(world, patternUV(world, blade.root.xz, 128).yx).y)
    .mul(1.6)
    .add(0.14)
  const blooms = fractions(scramble(blade.clumpSeed)).z.lessThan(field.flowers.mul(drift))
  const near = smoothstep(FLOWER_END * 0.7, FLOWER_END, blade.distance.div(field.detail)).oneMinus()
  return blooms
    .and(patch.w.lessThan(FLOWER_JOBS * BATCH).and(blade.member.equal(0)))
    .select(blade.presence.mul(near), float(0))
}
