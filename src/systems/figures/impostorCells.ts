import { uniform } from 'three/tsl'
import {
  DepthTexture,
  Mesh,
  NearestFilter,
  OrthographicCamera,
  RenderTarget,
  Scene,
  UnsignedShortType,
  type InstancedBufferGeometry,
  type NodeMaterial,
  type Texture,
  type WebGPURenderer,
} from 'three/webgpu'
import { createBakeMaterial, type BakeUniforms, type CellGrid } from '../../shaders/figures/bakeMaterial.js'
import { CELL, MESH_TIERS, VIEWS } from '../../shaders/figures/layout.js'
import type { FigureContext } from '../../shaders/figures/source.js'
import { ATLAS_CUTOFF } from './models/model.js'
import type { PackedModels } from './packModels.js'
import { topologyGeometry } from './topology.js'

/** The squarest grid that holds all the cells of some models. */
export function planCells({ models, poseCount }: PackedModels): CellGrid {
  const cells = models.length * poseCount * VIEWS
  const columns = Math.ceil(Math.sqrt((cells * CELL.height) / CELL.width))
  return { columns, rows: Math.ceil(cells / columns), poses: poseCount }
}

/** The pictures that impostors show. A clip's are drawn when someone first plays it, with a pipeline made at load. */
export class ImpostorCells {
  readonly grid: CellGrid
  readonly #target: RenderTarget
  readonly #mesh: Mesh<InstancedBufferGeometry, NodeMaterial>
  readonly #scene = new Scene()
  readonly #camera = new OrthographicCamera()
  readonly #uniforms = { firstPose: uniform(0, 'int'), poseCount: uniform(1, 'int') } as BakeUniforms
  /** For each pose that begins a run, 1 once the run is drawn. */
  readonly #baked: Uint8Array
  #compilation: Promise<void> | null

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly packed: PackedModels,
    context: Pick<FigureContext, 'table' | 'atlas'>,
  ) {
    const grid = (this.grid = planCells(packed))
    const [width, height] = [grid.columns * CELL.width, grid.rows * CELL.height]
    this.#target = new RenderTarget(width, height, {
      minFilter: NearestFilter,
      magFilter: NearestFilter,
      depthTexture: new DepthTexture(width, height, UnsignedShortType),
    })
    this.#target.texture.name = 'Backlot impostors'
    this.#baked = new Uint8Array(packed.poseCount)
    const geometry = topologyGeometry(packed.topologies[MESH_TIERS - 1])
    this.#mesh = new Mesh(geometry, createBakeMaterial(context, grid, this.#uniforms, ATLAS_CUTOFF))
    this.#mesh.frustumCulled = false
    this.#scene.add(this.#mesh)
    geometry.instanceCount = 1
    renderer.initRenderTarget(this.#target)
    // A pipeline that fails here fails again in the first bake, which reports it.
    const done = (): void => void (this.#compilation = null)
    this.#compilation = this.#onTarget(() => renderer.compileAsync(this.#scene, this.#camera)).then(done, done)
  }

  get texture(): Texture {
    return this.#target.texture
  }

  get compiling(): boolean {
    return this.#compilation !== null
  }

  /** Draws what is missing of the clips that are marked. */
  bake(played: Uint8Array): void {
    const { runs, models } = this.packed
    for (let clip = 0; clip < runs.length; clip++) {
      const { first, count } = runs[clip]
      if (!played[clip] || this.#baked[first]) continue
      this.#baked[first] = 1
      this.#uniforms.firstPose.value = first
      this.#uniforms.poseCount.value = count
      this.#mesh.geometry.instanceCount = models.length * count * VIEWS
      this.#onTarget(this.#draw)
    }
  }

  dispose(): void {
    // Compiling would bring the buffers back, with no one to free them.
    if (this.#compilation) return void this.#compilation.then(() => this.dispose())
    for (const part of [this.#mesh, this.#mesh.geometry, this.#mesh.material, this.#target]) part.dispose()
  }

  readonly #draw = (): void => void this.renderer.render(this.#scene, this.#camera)

  #onTarget<T>(work: () => T): T {
    const { renderer } = this
    const { autoClear, autoClearColor, autoClearDepth } = renderer
    const [target, outputs] = [renderer.getRenderTarget(), renderer.getMRT()]
    Object.assign(renderer, { autoClear: true, autoClearColor: false, autoClearDepth: true })
    renderer.setRenderTarget(this.#target)
    renderer.setMRT(null)
    try {
      return work()
    } finally {
      Object.assign(renderer, { autoClear, autoClearColor, autoClearDepth })
      renderer.setRenderTarget(target)
      renderer.setMRT(outputs)
    }
  }
}
