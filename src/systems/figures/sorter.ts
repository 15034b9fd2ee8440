import type { ComputeNode, InstancedBufferGeometry, Vector3 } from 'three/webgpu'
import type { FigureSource } from '../../shaders/figures/source.js'
import type { View } from '../stage/view.js'

/** One way of culling figures and sorting them into lists. */
export interface Sorter {
  readonly name: 'compute' | 'cpu'
  readonly source: FigureSource
  readonly kernels: readonly ComputeNode[]
  /** The records, which the caller writes: two pages of `pageSlots`, for this frame and the last. */
  readonly records: Float32Array
  readonly pageSlots: number
  /**
   * Uploads the first records of a page, and sorts them.
   *
   * @param shadow From a figure's feet to the tip of its shadow, in heights.
   */
  sort(page: number, count: number, view: View, shadow: Vector3): void
  /** Has a geometry draw a list. Call it after each sort. */
  aim(geometry: InstancedBufferGeometry, list: number): void
  /** The length of each list after the last sort. */
  lengths(): Promise<number[]>
  dispose(): void
}
