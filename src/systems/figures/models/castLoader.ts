import type { WebGPURenderer } from 'three/webgpu'
import { Casting, type Cast } from '../../animator/casting.js'
import type { ClipSource } from '../../animator/clipSource.js'
import { RigPool, type RigRequest } from '../../animator/rigPool.js'
import { Check } from '../../base/check.js'
import { BacklotError, messageOf, report, show, type ErrorHandler } from '../../base/errors.js'
import { makeCastRig } from '../../cast/castRig.js'
import { disposeModel, loadModel, type LoadModelOptions, type ModelSource } from '../../model/loadModel.js'
import type { Model } from '../../model/model.js'
import { bakeBuiltIns, bakeFigure, type Workshop } from './bakeFigure.js'
import { loadSimplifier } from './fullTier.js'
import type { FigureModel } from './model.js'
import { tintPalettes } from './palettes.js'
import { furtherNames } from './repertory.js'
import { inSlices, nextTask } from './slices.js'
import { unpackTextures } from './unpack.js'

/** A model, alone or with its bones or its side files. */
export type CastMember = ModelSource | RigRequest

export interface CastLoaderOptions {
  /** The component that errors name. */
  owner: string
  /** With none, the built-in people play the clips. */
  cast: readonly CastMember[]
  clips?: readonly ClipSource[]
  /** Reads compressed textures that were loaded elsewhere. Without it, they are reported. */
  renderer?: WebGPURenderer | null
  seed: number | string
  /** Receives each fault once. Default: the console. */
  onError?: ErrorHandler
}

/** The most clips that are baked beyond `FIGURE_CLIPS`. */
const MOST_EXTRA_CLIPS = 64

const requestOf = (member: CastMember): RigRequest =>
  ((member as RigRequest | null)?.source ? member : { source: member }) as RigRequest

/** Parsing cannot be paused, so each file is at least parsed in one task and has its rig read in another. */
async function load(source: ModelSource, options: LoadModelOptions): Promise<Model> {
  await nextTask()
  const model = await loadModel(source, options)
  await nextTask()
  return model
}

/** Loads a cast's files and bakes each into a figure, a few milliseconds at a time. */
export class CastLoader {
  /** In the order given, with `null` for one that failed. It never rejects: once disposed, it gives an empty list. */
  readonly models: Promise<(FigureModel | null)[]>
  /** The names of the clips that follow `FIGURE_CLIPS` in every model. It is filled by the time that `models` resolves. */
  readonly extraClips: string[] = []
  readonly #castings: Casting[]
  readonly #controller = new AbortController()
  readonly #reported = new Set<string>()

  constructor(private readonly options: CastLoaderOptions) {
    const { owner, cast, clips = [] } = options
    const check = new Check(owner)
    if (!Array.isArray(cast)) check.refuse('cast', cast, 'Give an array of models.')
    if (!Array.isArray(clips)) check.refuse('clips', clips, 'Give an array of files or clips.')
    const rigs = new RigPool(load, disposeModel)
    const requests = cast.length > 0 ? cast.map(requestOf) : [null]
    this.#castings = requests.map((request) => new Casting(rigs, check, request, clips, true))
    this.models = this.#bakeAll()
      .catch((error: Error) => (this.#report(error), cast.map(() => null)))
      .then((models) => (this.#controller.signal.aborted ? [] : models))
      .finally(() => this.#release())
  }

  /** Stops the work and frees the files that it loaded. Models that it has delivered hold nothing that needs freeing. */
  dispose(): void {
    this.#controller.abort()
    this.#release()
  }

  async #bakeAll(): Promise<(FigureModel | null)[]> {
    const { owner, cast, seed, renderer } = this.options
    const { signal } = this.#controller
    const [simplifier, casts] = await Promise.all([
      loadSimplifier(),
      Promise.all(this.#castings.map(({ result }) => result)),
      inSlices(makeCastRig(), signal),
    ])
    for (const { errors } of casts) errors.forEach(this.#report)
    this.#nameClips(casts)
    const shop: Workshop = { owner, simplifier, further: this.extraClips, onError: this.#report }
    if (cast.length === 0) return inSlices(bakeBuiltIns(shop, casts[0].library, seed), signal)

    const palettes = tintPalettes(seed)
    const models: (FigureModel | null)[] = []
    for (const { rig, library } of casts) {
      const fail = (cause: unknown): null => {
        const problem = `${show(rig!.model.name)} cannot be baked: ${messageOf(cause)}`
        this.#report(cause instanceof BacklotError ? cause : new BacklotError(owner, problem, { cause }))
        return null
      }
      signal.throwIfAborted()
      const work = rig && bakeFigure(shop, rig, library, palettes, await unpackTextures(rig.model.scene, renderer))
      models.push(work && (await inSlices(work, signal).catch(fail)))
    }
    return models
  }

  #nameClips(casts: readonly Cast[]): void {
    const names = [...new Set(casts.flatMap(({ library }) => furtherNames(library)))]
    this.extraClips.push(...names.slice(0, MOST_EXTRA_CLIPS))
    if (names.length <= MOST_EXTRA_CLIPS) return
    const problem = `clips holds ${names.length} clips, and only the first ${MOST_EXTRA_CLIPS} can be played by name. Give fewer.`
    this.#report(new BacklotError(this.options.owner, problem))
  }

  readonly #report = (error: Error): void => {
    if (this.#controller.signal.aborted || this.#reported.has(error.message)) return
    this.#reported.add(error.message)
    report(this.options.onError, error)
  }

  #release(): void {
    for (const casting of this.#castings) casting.release()
  }
}
