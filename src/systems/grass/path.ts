import type { ComputeNode, Mesh } from 'three/webgpu'
import type { View } from '../stage/view.js'
import type { JobSink } from './jobs.js'

/** What a path drew in its last frame. */
export interface PathCounts {
  /** Blades that were placed and tested. */
  considered: number
  /** Blades handed to the rasteriser at each level of detail, near to far. */
  levels: number[]
  flowers: number
  triangles: number
  /** Blades that found no room, the farthest first. */
  dropped: number
}

/** One way of turning jobs into pixels. */
export interface GrassPath extends JobSink {
  readonly name: 'compute' | 'vertex'
  /** One for each list. */
  readonly meshes: readonly Mesh[]
  readonly kernels: readonly ComputeNode[]
  /** GPU memory in its buffers. */
  readonly bytes: number
  /** Empties the lists for a new frame. */
  begin(flowers: boolean): void
  /** Sends the frame's jobs on their way. */
  submit(view: View): void
  counts(): Promise<PathCounts>
  dispose(): void
}
