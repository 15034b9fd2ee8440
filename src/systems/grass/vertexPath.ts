import { attribute } from 'three/tsl'
import { Mesh } from 'three/webgpu'
import { createBladeMaterial } from '../../shaders/grass/bladeMaterial.js'
import type { FieldContext } from '../../shaders/grass/context.js'
import { createFlowerMaterial } from '../../shaders/grass/flowerMaterial.js'
import {
  BATCH,
  FLOWER_END,
  FLOWER_JOBS,
  FLOWER_LIST,
  JOB_ATTRIBUTES,
  LEVEL_BLUR,
  LEVEL_ENDS,
  LISTS,
} from '../../shaders/grass/layout.js'
import { flowerPresence, placeBlade } from '../../shaders/grass/place.js'
import { poseBlade, type Pose } from '../../shaders/grass/pose.js'
import { GOLDEN } from '../base/math.js'
import { InstanceList } from '../stage/instanceList.js'
import type { GrassCapacity } from './capacity.js'
import { batchGeometry, listShapes, trianglesIn } from './geometry.js'
import { writeJob } from './jobs.js'
import type { GrassPath, PathCounts } from './path.js'

/** WebGL2: each job is an instance, and the vertex stage places the same blades that the compute passes would. */
export class VertexPath implements GrassPath {
  readonly name = 'vertex'
  readonly meshes: Mesh[] = []
  readonly kernels = []
  readonly #shapes = listShapes()
  readonly #lists: InstanceList[] = []
  readonly #jobs = new Int32Array(LISTS)
  #droppedJobs = 0
  #flowers = false

  constructor(
    private readonly capacity: GrassCapacity,
    context: FieldContext,
  ) {
    const readPose = (isFlower: boolean): Pose => {
      const job = JOB_ATTRIBUTES.map((name) => attribute(name, 'vec4'))
      const blade = placeBlade(context, job, attribute('lane', 'float'))
      return poseBlade(
        context,
        isFlower ? { ...blade, presence: flowerPresence(context, job, blade).toVar() } : blade,
        isFlower,
      )
    }
    const blades = createBladeMaterial(context, () => readPose(false))
    this.#shapes.forEach((shape, list) => {
      const geometry = batchGeometry(shape)
      this.#lists.push(new InstanceList(geometry, JOB_ATTRIBUTES, capacity.jobs))
      this.meshes.push(
        new Mesh(geometry, list === FLOWER_LIST ? createFlowerMaterial(context, () => readPose(true)) : blades),
      )
    })
  }

  get bytes(): number {
    return this.#lists.reduce((sum, list) => sum + list.data.byteLength, 0)
  }

  begin(flowers: boolean): void {
    this.#jobs.fill(0)
    this.#droppedJobs = 0
    this.#flowers = flowers
  }

  addPatch(job: Float32Array, count: number, distance: number): void {
    for (let batch = 0; batch < count; batch++) {
      // A job's blades are spread over the whole patch, so staggering the jobs blends one level into the next.
      const blurred = distance / (1 - 2 * LEVEL_BLUR * ((batch * GOLDEN) % 1))
      this.#add(blurred < LEVEL_ENDS[0] ? 0 : blurred < LEVEL_ENDS[1] ? 1 : 2, job, batch)
    }
    if (!this.#flowers || distance >= FLOWER_END) return
    for (let batch = 0; batch < Math.min(count, FLOWER_JOBS); batch++) this.#add(FLOWER_LIST, job, batch)
  }

  submit(): void {
    for (let list = 0; list < LISTS; list++) this.#lists[list].commit(this.#jobs[list])
  }

  async counts(): Promise<PathCounts> {
    const drawn = Array.from(this.#jobs, (jobs) => jobs * BATCH)
    const levels = drawn.slice(0, FLOWER_LIST)
    return {
      levels,
      considered: levels.reduce((sum, count) => sum + count),
      flowers: drawn[FLOWER_LIST],
      triangles: trianglesIn(this.#shapes, drawn),
      dropped: this.#droppedJobs * BATCH,
    }
  }

  /** Its only buffers belong to its meshes. */
  dispose(): void {}

  #add(list: number, job: Float32Array, batch: number): void {
    if (this.#jobs[list] < this.capacity.jobs) writeJob(this.#lists[list].data, this.#jobs[list]++, job, batch)
    else this.#droppedJobs++
  }
}
