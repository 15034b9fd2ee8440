import type { WebGPURenderer } from 'three/webgpu'
import type { ClipSource } from '../animator/clipSource.js'
import { Check } from '../base/check.js'
import { report, type ErrorHandler } from '../base/errors.js'
import { identityOf } from '../base/identity.js'
import { LatestLoad } from '../base/loading.js'
import { isShown } from '../base/objectRef.js'
import { Feature, type DrawCounts } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { assemble, checkFit, type Company } from './company.js'
import { builtInModels } from './models/builtIn.js'
import { CastLoader, type CastMember } from './models/castLoader.js'
import type { FigureModel } from './models/model.js'
import type { Poses } from './poses.js'
import { Troupe, type FigureStats } from './troupe.js'

export type { FigureStats }

/** The most slots that `Figures` draws. */
export const MAX_FIGURES = 100_000

export interface FigureLooks {
  /** Humanoid models to draw in place of the built-in people, who stand in until they load. Reloads when it differs. */
  cast?: readonly CastMember[]
  /** Clip files, retargeted to everyone. Reloads when it differs. */
  clips?: readonly ClipSource[]
  /** Receives each model or clip that cannot be used. Default: the console. Live. */
  onError?: ErrorHandler
}

export interface FiguresOptions extends FigureLooks {
  /** The component's name, for errors. */
  owner: string
  poses: Poses
}

interface Production {
  readonly troupe: Troupe
  readonly company: Company
  readonly extraClips: readonly string[]
}

const NO_CLIPS: readonly string[] = []

/** Draws many people on the GPU, from poses that someone else writes. */
export class Figures extends Feature {
  #poses!: Poses
  readonly #check: Check
  readonly #standInLoad = new LatestLoad()
  readonly #castLoad = new LatestLoad()
  #standIns: Promise<FigureModel[]> | null = null
  /** What is drawn, and what compiles to take its place. */
  #shown: Production | null = null
  #next: Production | null = null
  #identity = identityOf([[], []])
  #onError: ErrorHandler | undefined
  #failure: Error | null = null

  constructor(stage: Stage, options: FiguresOptions) {
    super(stage, options.owner)
    this.#check = new Check(options.owner)
    this.read(options.poses)
    this.#checkLooks(options)
    if (stage.renderer) this.#loadStandIns(stage.renderer)
    this.set(options)
    this.onDispose(() => {
      this.#standInLoad.cancel()
      this.#castLoad.cancel()
      for (const production of [this.#shown, this.#next]) if (!production?.troupe.disposed) production?.troupe.dispose()
      this.#shown = this.#next = null
    })
    this.tick('late', ORDER.figures, () => this.#update())
    this.enter()
  }

  /** The names of the clips that follow `FIGURE_CLIPS`. It is another array once other clips are drawn. */
  get extraClips(): readonly string[] {
    return this.#shown?.extraClips ?? NO_CLIPS
  }

  override get settled(): boolean {
    return !this.#standInLoad.loading && !this.#castLoad.loading && !this.#next
  }

  /** Draws from other poses. Nothing is loaded again, and until there is room for all, as many as fit are drawn. */
  read(poses: Poses): void {
    this.#check.number('capacity', poses.capacity, { min: 0, max: MAX_FIGURES })
    this.#poses = poses
    const latest = this.#next ?? this.#shown
    if (latest) this.#produce(this.stage.renderer!, latest.company, latest.extraClips)
  }

  /** Takes another cast or other clips. What is drawn stays until they are ready. */
  set(looks: FigureLooks): void {
    const { cast = [], clips = [], onError } = this.#checkLooks(looks)
    const identity = identityOf([cast, clips])
    const { renderer } = this.stage
    this.#onError = onError
    if (identity === this.#identity || !renderer) return
    this.#identity = identity
    void this.#castLoad.start(
      (signal) => this.#loadCast(renderer, cast, clips, signal),
      ({ company, extraClips }) => this.#produce(renderer, company, extraClips),
      (error) => report(this.#onError, error),
    )
    this.stage.world.invalidate()
  }

  /** Counts for the last frame. On WebGPU they are read back from the GPU, so do not call it in every frame. */
  async stats(): Promise<FigureStats> {
    return (
      (isShown(this.object) ? this.#shown?.troupe.stats() : null) ?? { tiers: [0, 0, 0, 0], draws: 0, triangles: 0 }
    )
  }

  /** @internal */
  override async indirectWork(): Promise<DrawCounts> {
    return this.#shown?.troupe.sorter.name === 'compute' ? this.stats() : super.indirectWork()
  }

  #checkLooks(looks: FigureLooks): FigureLooks {
    for (const name of ['cast', 'clips'] as const)
      if (looks[name] !== undefined && !Array.isArray(looks[name]))
        this.#check.refuse(name, looks[name], 'Give a list of files.')
    this.#check.callback('onError', looks.onError)
    return looks
  }

  #loadStandIns(renderer: WebGPURenderer): void {
    void this.#standInLoad.start(
      async (signal) => assemble([null], await (this.#standIns = builtInModels(this.stage.world.seed, signal)), signal),
      (company) => (this.#shown ?? this.#next) || this.#produce(renderer, company, NO_CLIPS),
      (error) => (this.#failure = error),
    )
  }

  async #loadCast(
    renderer: WebGPURenderer,
    cast: readonly CastMember[],
    clips: readonly ClipSource[],
    signal: AbortSignal,
  ): Promise<{ company: Company; extraClips: readonly string[] }> {
    const { owner, stage } = this
    const onError = (error: Error): void => report(this.#onError, error)
    const own = cast.length + clips.length > 0
    const loader = own ? new CastLoader({ owner, cast, clips, renderer, seed: stage.world.seed, onError }) : null
    signal.addEventListener('abort', () => loader?.dispose())
    const [models, standIns] = await Promise.all([loader?.models ?? [], this.#standIns!])
    signal.throwIfAborted()
    const company = await assemble(models.length > 0 ? models : [null], standIns, signal)
    checkFit(owner, company, stage.device!.maxTextureSize)
    return { company, extraClips: loader?.extraClips ?? NO_CLIPS }
  }

  #produce(renderer: WebGPURenderer, company: Company, extraClips: readonly string[]): void {
    // Stand-ins that are ready and have yet to be drawn still come first.
    this.#promote()
    this.#next?.troupe.dispose()
    this.#next = { troupe: new Troupe(this.stage, renderer, this.#poses.capacity, company), company, extraClips }
    this.object.add(this.#next.troupe.object)
  }

  #promote(): void {
    if (!this.#next?.troupe.ready) return
    this.#shown?.troupe.dispose()
    this.#shown = this.#next
    this.#next = null
  }

  #update(): void {
    if (this.#failure) throw this.#failure
    this.#promote()
    if (this.stage.drawing && isShown(this.object)) this.#shown?.troupe.update(this.#poses)
  }
}
