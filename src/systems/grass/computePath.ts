import { attribute, instanceIndex, uint, uniform } from 'three/tsl'
import {
  IndirectStorageBufferAttribute,
  Mesh,
  StorageBufferAttribute,
  Vector4,
  type ComputeNode,
  type WebGPURenderer,
} from 'three/webgpu'
import { createBladeMaterial } from '../../shaders/grass/bladeMaterial.js'
import type { FieldContext } from '../../shaders/grass/context.js'
import { createFlowerMaterial } from '../../shaders/grass/flowerMaterial.js'
import {
  createKernels,
  DRAW_WORDS,
  readStoredPose,
  type KernelBuffers,
  type KernelUniforms,
} from '../../shaders/grass/kernels.js'
import { BATCH, FLOWER_LIST, JOB_ATTRIBUTES, LISTS, POSE_VECTORS } from '../../shaders/grass/layout.js'
import type { Pose } from '../../shaders/grass/pose.js'
import type { View } from '../stage/view.js'
import type { GrassCapacity } from './capacity.js'
import { batchGeometry, listShapes, trianglesIn } from './geometry.js'
import { JOB_FLOATS, writeJob } from './jobs.js'
import type { GrassPath, PathCounts } from './path.js'

const WORDS_PER_JOB = BATCH / 32

/** WebGPU: compute passes place, cull and sort the blades, and an indirect draw shows each list. */
export class ComputePath implements GrassPath {
  readonly name = 'compute'
  readonly meshes: Mesh[]
  readonly kernels: ComputeNode[]
  readonly #buffers: KernelBuffers
  readonly #uniforms: KernelUniforms
  readonly #shapes = listShapes()
  readonly #starts: number[]
  readonly #range = { start: 0, count: 0 }
  #jobs = 0
  #droppedJobs = 0
  #flowers = false

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly capacity: GrassCapacity,
    context: FieldContext,
  ) {
    const { jobs, lists } = capacity
    const starts = (this.#starts = lists.map((_, list) => lists.slice(0, list).reduce((sum, count) => sum + count, 0)))
    const words = jobs * WORDS_PER_JOB * LISTS
    const draws = this.#shapes.flatMap(({ indices }) => [
      indices.length * BATCH,
      ...Array<number>(DRAW_WORDS - 1).fill(0),
    ])
    this.#buffers = {
      jobs: new StorageBufferAttribute(jobs * JOB_ATTRIBUTES.length, 4),
      masks: new StorageBufferAttribute(new Uint32Array(words), 1),
      places: new StorageBufferAttribute(new Uint32Array(words * 2), 2),
      poses: new StorageBufferAttribute((starts[LISTS - 1] + lists[LISTS - 1]) * POSE_VECTORS, 4),
      draws: new IndirectStorageBufferAttribute(Uint32Array.from(draws), 1),
    }
    this.#uniforms = {
      words: uniform(0, 'uint') as KernelUniforms['words'],
      planes: Array.from({ length: 4 }, () => uniform(new Vector4())),
      starts: uniform(new Vector4().fromArray(starts)),
      capacities: uniform(new Vector4().fromArray(lists)),
    }
    this.kernels = createKernels(context, this.#buffers, this.#uniforms)

    // The three levels share one material, and so one pipeline. Each mesh tells it where its list starts.
    const start = uniform(0).onObjectUpdate(({ object }) => object?.userData.firstPose as number)
    const readPose = (): Pose =>
      readStoredPose(
        context,
        this.#buffers,
        instanceIndex.mul(uint(BATCH)).add(start.add(attribute('lane', 'float')).toUint()),
      )
    const blades = createBladeMaterial(context, readPose)
    this.meshes = this.#shapes.map((shape, list) => {
      const geometry = batchGeometry(shape).setIndirect(this.#buffers.draws, list * DRAW_WORDS * 4)
      geometry.instanceCount = 1
      const mesh = new Mesh(geometry, list === FLOWER_LIST ? createFlowerMaterial(context, readPose) : blades)
      mesh.userData.firstPose = starts[list]
      return mesh
    })
  }

  get bytes(): number {
    return Object.values(this.#buffers).reduce(
      (sum: number, buffer: StorageBufferAttribute) => sum + buffer.array.byteLength,
      0,
    )
  }

  begin(flowers: boolean): void {
    this.#jobs = this.#droppedJobs = 0
    this.#flowers = flowers
  }

  addPatch(job: Float32Array, count: number): void {
    const list = this.#buffers.jobs.array as Float32Array
    const room = Math.min(count, this.capacity.jobs - this.#jobs)
    for (let batch = 0; batch < room; batch++) writeJob(list, this.#jobs++, job, batch)
    this.#droppedJobs += count - room
  }

  submit(view: View): void {
    for (let list = 0; list < LISTS; list++)
      this.meshes[list].visible = this.#jobs > 0 && (list !== FLOWER_LIST || this.#flowers)
    if (this.#jobs === 0) return
    const { jobs } = this.#buffers
    this.#range.count = this.#jobs * JOB_FLOATS
    jobs.updateRanges[0] = this.#range
    jobs.needsUpdate = true
    for (let side = 0; side < 4; side++) this.#uniforms.planes[side].value.copy(view.planes[side])
    this.#uniforms.words.value = this.#jobs * WORDS_PER_JOB
    this.kernels[0].count = this.kernels[2].count = this.#jobs * BATCH
    void this.renderer.compute(this.kernels)
  }

  async counts(): Promise<PathCounts> {
    const considered = this.#jobs * BATCH
    const unplanned = this.#droppedJobs * BATCH
    const offered = await this.#offered()
    const drawn = offered.map((count, list) => Math.min(count, this.capacity.lists[list]))
    return {
      considered,
      levels: drawn.slice(0, FLOWER_LIST),
      flowers: drawn[FLOWER_LIST],
      triangles: trianglesIn(this.#shapes, drawn),
      dropped: offered.reduce((sum, count, list) => sum + count - drawn[list], unplanned),
    }
  }

  /** The poses of the last frame for each list, read back from the GPU as `packPose` lays them out. */
  async readPoses(): Promise<Float32Array[]> {
    const offered = await this.#offered()
    if (this.#jobs === 0) return offered.map(() => new Float32Array())
    const poses = new Float32Array(await this.renderer.getArrayBufferAsync(this.#buffers.poses))
    const floats = POSE_VECTORS * 4
    return this.#starts.map((start, list) =>
      poses.subarray(start * floats, (start + Math.min(offered[list], this.capacity.lists[list])) * floats),
    )
  }

  dispose(): void {
    for (const kernel of this.kernels) kernel.dispose()
    for (const buffer of Object.values(this.#buffers) as StorageBufferAttribute[]) buffer.dispose()
  }

  async #offered(): Promise<number[]> {
    if (this.#jobs === 0) return this.#shapes.map(() => 0)
    const draws = new Uint32Array(await this.renderer.getArrayBufferAsync(this.#buffers.draws))
    return this.#shapes.map((_, list) => draws[list * DRAW_WORDS + DRAW_WORDS - 1])
  }
}
