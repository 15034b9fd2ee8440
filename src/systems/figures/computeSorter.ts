import { instanceIndex, int, renderGroup, storage, uniform } from 'three/tsl'
import {
  IndirectStorageBufferAttribute,
  StorageBufferAttribute,
  Vector4,
  type ComputeNode,
  type InstancedBufferGeometry,
  type WebGPURenderer,
} from 'three/webgpu'
import { LISTS, RECORD_VECTORS } from '../../shaders/figures/layout.js'
import { createSortKernel, DRAW_WORDS, type SortBuffers } from '../../shaders/figures/sortKernel.js'
import type { FigureContext, FigureSource } from '../../shaders/figures/source.js'
import type { View } from '../stage/view.js'
import { RECORD_FLOATS } from './recordWriter.js'
import type { Sorter } from './sorter.js'

/** WebGPU: one compute pass fills the lists, and an indirect draw shows each. */
export class ComputeSorter implements Sorter {
  readonly name = 'compute'
  readonly source: FigureSource
  readonly kernels: ComputeNode[]
  readonly #records: StorageBufferAttribute
  readonly #buffers: SortBuffers
  readonly #planes = Array.from({ length: 4 }, () => uniform(new Vector4()).setGroup(renderGroup))
  readonly #range = { start: 0, count: 0 }

  /** @param indexCounts Of the geometry that draws each list. */
  constructor(
    private readonly renderer: WebGPURenderer,
    readonly pageSlots: number,
    indexCounts: readonly number[],
    { world, uniforms }: Pick<FigureContext, 'world' | 'uniforms'>,
  ) {
    const draws = new Uint32Array(LISTS * DRAW_WORDS)
    indexCounts.forEach((count, list) => (draws[list * DRAW_WORDS] = count))
    this.#records = new StorageBufferAttribute(2 * pageSlots * RECORD_VECTORS, 4)
    this.#buffers = {
      tiers: new StorageBufferAttribute(pageSlots, 1),
      lists: new StorageBufferAttribute(new Uint32Array(LISTS * pageSlots), 1),
      draws: new IndirectStorageBufferAttribute(draws, 1),
    }
    const records = storage(this.#records, 'vec4').toReadOnly()
    const lists = storage(this.#buffers.lists, 'uint').toReadOnly()
    const source: FigureSource = (this.source = {
      slot: (list) =>
        lists
          .element(list.mul(int(pageSlots)).add(instanceIndex.toInt()))
          .toInt()
          .toVar(),
      records: (address) => records.element(address).toVar(),
    })
    this.kernels = [createSortKernel({ world, uniforms, source }, this.#buffers, this.#planes)]
  }

  get records(): Float32Array {
    return this.#records.array as Float32Array
  }

  sort(page: number, count: number, view: View): void {
    this.#range.start = page * this.pageSlots * RECORD_FLOATS
    this.#range.count = count * RECORD_FLOATS
    this.#records.updateRanges[0] = this.#range
    this.#records.needsUpdate = true
    // The CPU's copy has no instances, so uploading it empties the lists with no pass of its own.
    this.#buffers.draws.needsUpdate = true
    for (let side = 0; side < 4; side++) this.#planes[side].value.copy(view.planes[side])
    this.kernels[0].count = count
    void this.renderer.compute(this.kernels)
  }

  aim(geometry: InstancedBufferGeometry, list: number): void {
    geometry.setIndirect(this.#buffers.draws, list * DRAW_WORDS * Uint32Array.BYTES_PER_ELEMENT).instanceCount = 1
  }

  async lengths(): Promise<number[]> {
    const draws = new Uint32Array(await this.renderer.getArrayBufferAsync(this.#buffers.draws))
    return Array.from({ length: LISTS }, (_, list) => draws[list * DRAW_WORDS + 1])
  }

  dispose(): void {
    const { tiers, lists, draws } = this.#buffers
    for (const part of [...this.kernels, this.#records, tiers, lists, draws]) part.dispose()
  }
}
