import type { ClipSource } from '../animator/clipSource.js'
import { identityOf } from '../base/identity.js'
import { Pool, type Lease } from '../base/pool.js'
import type { Stage } from '../stage/stage.js'
import { assemble, checkFit, type Company } from './company.js'
import type { Figures } from './figures.js'
import { builtInModels } from './models/builtIn.js'
import { CastLoader, type CastMember } from './models/castLoader.js'

export const NO_CLIPS: readonly string[] = []

export interface Baked {
  readonly company: Company
  readonly extraClips: readonly string[]
}

/** One company, while it is baked and after. */
export class Baking {
  readonly result: Promise<Baked>
  readonly #controller = new AbortController()
  readonly #errors: Error[] = []
  readonly #listeners = new Set<(error: Error) => void>()

  constructor(bake: (signal: AbortSignal, onError: (error: Error) => void) => Promise<Baked>) {
    this.result = bake(this.#controller.signal, (error) => {
      this.#errors.push(error)
      for (const listener of this.#listeners) listener(error)
    })
  }

  /** Tells of each file that could not be used, so far and until `signal` is aborted. */
  listen(listener: (error: Error) => void, signal: AbortSignal): void {
    for (const error of this.#errors) listener(error)
    this.#listeners.add(listener)
    signal.addEventListener('abort', () => this.#listeners.delete(listener))
  }

  cancel(): void {
    this.#controller.abort()
  }
}

const rooms = /* @__PURE__ */ new WeakMap<Stage, GreenRoom>()

/** What the figures of one stage share. Each company is baked once, however many draw it. */
export class GreenRoom {
  /** Those whose draws have room for a few more. */
  readonly hosts: Figures[] = []
  readonly #bakings = new Pool<Baking>((baking) => baking.cancel())

  private constructor(private readonly stage: Stage) {}

  static of(stage: Stage): GreenRoom {
    if (!rooms.has(stage)) rooms.set(stage, new GreenRoom(stage))
    return rooms.get(stage)!
  }

  /** The built-in people. */
  standIns(): Lease<Baking> {
    const bake = async (signal: AbortSignal): Promise<Baked> => ({
      company: await assemble([null], await builtInModels(this.stage.world.seed, signal), signal),
      extraClips: NO_CLIPS,
    })
    return this.#bakings.lease(identityOf([[], []]), () => new Baking(bake))
  }

  /** Its errors name the `owner` that asked for it first. */
  cast(owner: string, cast: readonly CastMember[], clips: readonly ClipSource[]): Lease<Baking> {
    const { renderer, world, device } = this.stage
    const bake = async (signal: AbortSignal, onError: (error: Error) => void): Promise<Baked> => {
      const standIns = this.standIns()
      signal.addEventListener('abort', standIns.release)
      const loader = new CastLoader({ owner, cast, clips, renderer, seed: world.seed, onError })
      signal.addEventListener('abort', () => loader.dispose())
      const [models, builtIn] = await Promise.all([loader.models, standIns.value.result])
      signal.throwIfAborted()
      const company = await assemble(models.length > 0 ? models : [null], builtIn.company.packed.models, signal)
      checkFit(owner, company, device!.maxTextureSize)
      return { company, extraClips: loader.extraClips }
    }
    if (cast.length + clips.length === 0) return this.standIns()
    return this.#bakings.lease(identityOf([cast, clips]), () => new Baking(bake))
  }
}
