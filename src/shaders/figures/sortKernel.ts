import { atomicAdd, float, Fn, If, instanceIndex, storage, uint, vec3, vec4 } from 'three/tsl'
import type {
  ComputeNode,
  IndirectStorageBufferAttribute,
  Node,
  StorageBufferAttribute,
  UniformNode,
  Vector4,
} from 'three/webgpu'
import { pixelSizeAt } from '../pixel.js'
import { readFigure } from './figure.js'
import { CAST_RANGE, CELL, HYSTERESIS, LEAST_PIXELS, LIST, MESH_TIERS } from './layout.js'
import type { FigureContext, Float, Vec3 } from './source.js'

/** The five arguments of an indexed draw. The second is the number of instances. */
export const DRAW_WORDS = 5

export interface SortBuffers {
  /** Each slot's last tier plus one, or 0 for none. */
  readonly tiers: StorageBufferAttribute
  /** The slots in each list. Each has room for all. */
  readonly lists: StorageBufferAttribute
  /** `DRAW_WORDS` for each list. */
  readonly draws: IndirectStorageBufferAttribute
}

/**
 * Culls each figure, chooses its tier and adds it to its lists. `CpuSorter` does the same, and must stay so.
 *
 * @param planes The frustum's sides in local space.
 */
export function createSortKernel(
  context: Pick<FigureContext, 'world' | 'uniforms' | 'source'>,
  buffers: SortBuffers,
  planes: readonly UniformNode<'vec4', Vector4>[],
): ComputeNode {
  const { world, uniforms } = context
  const { edges, shadow } = uniforms
  const capacity = buffers.tiers.count
  const tiers = storage(buffers.tiers, 'float')
  const lists = storage(buffers.lists, 'uint')
  const draws = storage(buffers.draws, 'uint').toAtomic()

  const append = (list: Node<'uint'>): void => {
    const count = draws.element(list.mul(uint(DRAW_WORDS)).add(uint(1)))
    const place = uint(atomicAdd(count, uint(1)) as unknown as Node<'uint'>).toVar()
    lists.element(list.mul(uint(capacity)).add(place)).assign(instanceIndex)
  }
  const tierAt = (pixels: Float): Float => edges.xyz.step(vec3(pixels)).dot(vec3(1))
  const clearance = (from: Vec3, to: Vec3): Float =>
    planes.map((plane): Float => plane.dot(vec4(from, 1)).max(plane.dot(vec4(to, 1)))).reduce((a, b) => a.min(b))

  return Fn(() => {
    const { place, state } = readFigure(context, instanceIndex.toInt())
    const kept = float(0).toVar()
    If(state.y.greaterThan(0), () => {
      const distance = place.xyz.distance(world.eye).toVar()
      const pixels = place.w.div(pixelSizeAt(world, distance).max(1e-9)).toVar()
      const last = tiers.element(instanceIndex).sub(1).toVar()
      const held = last.clamp(tierAt(pixels.mul(1 + HYSTERESIS)), tierAt(pixels.mul(1 - HYSTERESIS)))
      const tier = last.lessThan(0).select(tierAt(pixels), held).toVar()
      kept.assign(tier.add(1))

      const middle = place.xyz.add(vec3(0, place.w.mul(CELL.middle), 0)).toVar()
      const margin = place.w.mul(edges.w).negate().toVar()
      const seen = clearance(middle, middle).greaterThan(margin).and(pixels.greaterThan(LEAST_PIXELS.figure)).toVar()
      const casts = uniforms.casting
        .greaterThan(0)
        .and(distance.lessThan(CAST_RANGE[1]))
        .and(pixels.greaterThan(LEAST_PIXELS.caster))
        .and(clearance(middle, place.xyz.add(shadow.mul(place.w))).greaterThan(margin))
        .toVar()
      If(seen, () => append(tier.toUint()))
      If(seen.and(pixels.greaterThan(LEAST_PIXELS.disc)), () => append(uint(LIST.discs)))
      If(casts, () => append(uint(LIST.casters)))
      If(state.w.greaterThan(0).and(seen.or(casts)), () => {
        append(
          tier
            .lessThan(MESH_TIERS - 1)
            .select(uint(LIST.nearUmbrellas), uint(LIST.farUmbrellas))
            .toVar(),
        )
      })
    })
    tiers.element(instanceIndex).assign(kept)
  })()
    .compute(capacity, [64])
    .setName('Backlot figures: sort')
}
