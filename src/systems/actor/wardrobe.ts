import type { BufferGeometry, Material, Mesh, NodeMaterial } from 'three/webgpu'
import { createPersonMaterial } from '../../shaders/person.js'
import { precise } from '../../shaders/precise.js'
import type { Appearance } from '../cast/appearance.js'
import { createPersonGeometry } from '../cast/person.js'
import { disposeModel, isLoaded, loadModel, type ModelSource } from '../model/loadModel.js'
import type { Model } from '../model/model.js'
import type { BoneMap } from '../rig/boneMap.js'
import { readRig, type Rig } from '../rig/rig.js'
import type { Stage } from '../stage/stage.js'
import { identityOf } from './identity.js'
import { Pool, type Lease } from './pool.js'

interface Loading {
  model: Promise<Model>
  rigs: Map<string, Rig>
  cancel(): void
}

export interface RigRequest {
  source: ModelSource
  bones?: BoneMap
  files?: readonly File[]
}

const wardrobes = /* @__PURE__ */ new WeakMap<Stage, Wardrobe>()

/** Keeps a model of our own from shaking far from the origin. The renderer carries the node over to any material. */
function steady({ scene }: Model): void {
  scene.traverse((node) => {
    for (const material of [(node as Mesh).material ?? []].flat()) precise(material as NodeMaterial)
  })
}

/** What the actors of one stage share: files, their rigs, and the built-in people's geometry and material. */
export class Wardrobe {
  readonly #files = new Pool<Loading>((loading) => loading.cancel())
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

  rig(owner: string, { source, bones, files }: RigRequest): Lease<Promise<Rig>> {
    const { value, release } = this.#files.lease(identityOf([source, files]), () => this.#load(owner, source, files))
    const key = identityOf(bones)
    const rig = value.model.then((model) => {
      if (!value.rigs.has(key)) value.rigs.set(key, readRig(model, { bones, owner }))
      return value.rigs.get(key)!
    })
    return { value: rig, release }
  }

  #load(owner: string, source: ModelSource, files?: readonly File[]): Loading {
    const { renderer, warmup } = this.stage
    const controller = new AbortController()
    const model = loadModel(source, { owner, files, renderer: renderer ?? undefined, signal: controller.signal })
    if (!isLoaded(source)) model.then(steady, () => {})
    const cancel = (): void => {
      controller.abort()
      if (!isLoaded(source))
        model.then(
          (loaded) => warmup.release(() => disposeModel(loaded)),
          () => {},
        )
    }
    return { model, cancel, rigs: new Map() }
  }
}
