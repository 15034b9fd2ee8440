import { identityOf } from '../base/identity.js'
import { Pool, type Lease } from '../base/pool.js'
import { isLoaded, type LoadModelOptions, type ModelSource } from '../model/loadModel.js'
import type { Model } from '../model/model.js'
import type { BoneMap } from '../rig/boneMap.js'
import { readRig, type Rig } from '../rig/rig.js'

export interface RigRequest {
  source: ModelSource
  /** Overrides any part of the bones that are found in it. */
  bones?: BoneMap
  /** The side files of a dropped glTF or FBX. */
  files?: readonly File[]
}

interface Loading {
  model: Promise<Model>
  rigs: Map<string, Rig>
  cancel(): void
}

/** Files and their rigs. Each is loaded for its first user, and cancelled or freed after its last. */
export class RigPool {
  readonly #files = new Pool<Loading>((loading) => loading.cancel())

  /** @param free Receives only what was loaded from a file. */
  constructor(
    private readonly load: (source: ModelSource, options: LoadModelOptions) => Promise<Model>,
    private readonly free: (model: Model) => void,
  ) {}

  lease(owner: string, { source, bones, files }: RigRequest): Lease<Promise<Rig>> {
    const { value, release } = this.#files.lease(identityOf([source, files]), () => this.#start(owner, source, files))
    const key = identityOf(bones)
    const rig = value.model.then((model) => {
      if (!value.rigs.has(key)) value.rigs.set(key, readRig(model, { bones, owner }))
      return value.rigs.get(key)!
    })
    return { value: rig, release }
  }

  #start(owner: string, source: ModelSource, files?: readonly File[]): Loading {
    const controller = new AbortController()
    const model = this.load(source, { owner, files, signal: controller.signal })
    const cancel = (): void => {
      controller.abort()
      if (!isLoaded(source)) model.then(this.free, () => {})
    }
    return { model, cancel, rigs: new Map() }
  }
}
