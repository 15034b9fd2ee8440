import type { BufferGeometry, Material, Mesh, NodeMaterial } from 'three/webgpu'
import { createPersonMaterial } from '../../shaders/person.js'
import { precise } from '../../shaders/precise.js'
import { RigPool } from '../animator/rigPool.js'
import { Pool, type Lease } from '../base/pool.js'
import type { Appearance } from '../cast/appearance.js'
import { createPersonGeometry } from '../cast/person.js'
import { disposeModel, isLoaded, loadModel, type LoadModelOptions, type ModelSource } from '../model/loadModel.js'
import type { Model } from '../model/model.js'
import type { Stage } from '../stage/stage.js'

const wardrobes = /* @__PURE__ */ new WeakMap<Stage, Wardrobe>()

/** Keeps a model of our own from shaking far from the origin. The renderer carries the node over to any material. */
function steady({ scene }: Model): void {
  scene.traverse((node) => {
    for (const material of [(node as Mesh).material ?? []].flat()) precise(material as NodeMaterial)
  })
}

/** What the actors of one stage share: files, their rigs, and the built-in people's geometry and material. */
export class Wardrobe {
  readonly rigs = new RigPool(
    (source, options) => this.load(source, options),
    (model) => this.stage.warmup.release(() => disposeModel(model)),
  )
  readonly #geometries: Pool<BufferGeometry>
  readonly #materials: Pool<Material>

  private constructor(private readonly stage: Stage) {
    const free = (resource: { dispose(): void }): void => stage.warmup.release(() => resource.dispose())
    this.#geometries = new Pool<BufferGeometry>(free)
    this.#materials = new Pool<Material>(free)
  }

  static of(stage: Stage): Wardrobe {
    if (!wardrobes.has(stage)) wardrobes.set(stage, new Wardrobe(stage))
    return wardrobes.get(stage)!
  }

  geometry(appearance: Appearance): Lease<BufferGeometry> {
    return this.#geometries.lease(JSON.stringify(appearance), () => createPersonGeometry(appearance))
  }

  material(): Lease<Material> {
    return this.#materials.lease(null, () => precise(createPersonMaterial(this.stage.uniforms)))
  }

  /** Loads a file that is not shared. The caller frees it. */
  async load(source: ModelSource, options: LoadModelOptions): Promise<Model> {
    const model = await loadModel(source, { ...options, renderer: this.stage.renderer ?? undefined })
    if (!isLoaded(source)) steady(model)
    return model
  }
}
