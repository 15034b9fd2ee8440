import type { AnimationClip } from 'three/webgpu'
import type { Check } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import type { Lease } from '../base/pool.js'
import { castRig } from '../cast/castRig.js'
import type { Rig } from '../rig/rig.js'
import type { ClipFile, ClipSource, RiggedClip } from './clipSource.js'
import { ClipLibrary } from './library.js'
import type { RigPool, RigRequest } from './rigPool.js'

const isClip = (source: unknown): source is AnimationClip => Array.isArray((source as AnimationClip | null)?.tracks)
const isRigged = (source: unknown): source is RiggedClip =>
  isClip((source as RiggedClip | null)?.clip) && !('skeleton' in (source as object))
const asFile = (source: ClipSource): ClipFile => ((source as ClipFile | null)?.source ? source : { source }) as ClipFile

/** A model and its clips, once all that can be loaded is. */
export interface Cast {
  /** `null` where no model was asked for, or it failed. */
  rig: Rig | null
  library: ClipLibrary
  errors: Error[]
}

/** Loads a model and its clip files together. Each that fails is reported, and the rest still play. */
export class Casting {
  readonly result: Promise<Cast>
  readonly #leases: Lease<Promise<Rig>>[] = []

  constructor(
    private readonly rigs: RigPool,
    private readonly check: Check,
    model: RigRequest | Rig | null,
    clips: readonly ClipSource[],
    private readonly needsMesh: boolean,
  ) {
    this.result = this.#load(model, clips)
  }

  release(): void {
    for (const lease of this.#leases.splice(0)) lease.release()
  }

  async #load(model: RigRequest | Rig | null, clips: readonly ClipSource[]): Promise<Cast> {
    const { owner } = this.check
    const errors: Error[] = []
    const open = (request: RigRequest, accept: (rig: Rig) => Rig): Promise<Rig | null> => {
      this.#leases.push(this.rigs.lease(owner, request))
      return this.#leases
        .at(-1)!
        .value.then(accept)
        .catch((error: Error) => (errors.push(error), null))
    }
    const insist =
      (has: (rig: Rig) => boolean, lack: string) =>
      (rig: Rig): Rig => {
        if (has(rig)) return rig
        throw new BacklotError(owner, `${JSON.stringify(rig.model.name)} has ${lack}`)
      }
    const loose = clips.filter((source) => isClip(source) || isRigged(source))
    const files = clips.filter((source) => !loose.includes(source as AnimationClip)).map(asFile)
    const withMesh = insist(
      (rig) => rig.meshed || !this.needsMesh,
      'a skeleton and no mesh. Give it in clips, not as the model.',
    )
    const withClips = insist(
      (rig) => rig.model.clips.length + loose.length > 0,
      'no clips. Export it with its animation.',
    )
    const [rig, ...sources] = await Promise.all([
      model && 'source' in model ? open(model, withMesh) : model,
      ...files.map((file) => open(file, withClips)),
    ])

    const library = new ClipLibrary(owner)
    const body = rig ?? castRig()
    sources.forEach((source, i) => source && library.addSource(files[i].name ?? source.model.name, source, files[i]))
    if (!sources.includes(body)) library.addSource(body.model.name, body, { tier: 'own' })
    for (const source of loose) {
      try {
        if (isClip(source)) library.addClip(source)
        else library.addClip(source.clip, source.rig)
      } catch (error) {
        errors.push(error as Error)
      }
    }
    if (body.humanoid) library.addBuiltIns()
    return { rig, library, errors }
  }
}
