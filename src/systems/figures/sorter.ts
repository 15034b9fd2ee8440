import type { ComputeNode, InstancedBufferGeometry } from 'three/webgpu'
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
  /** Uploads the first records of a page, and sorts them. */
  sort(page: number, count: number, view: View): void
  /** Has a geometry draw a list. Call it after each sort. */
  aim(geometry: InstancedBufferGeometry, list: number): void
  /** The length of each list after the last sort. */
  lengths(): Promise<number[]>
  dispose(): void
}
