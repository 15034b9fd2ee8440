import type { ClipSource } from '../animator/clipSource.js'
import { Check } from '../base/check.js'
import { report, type ErrorHandler } from '../base/errors.js'
import { identityOf } from '../base/identity.js'
import { LatestLoad } from '../base/loading.js'
import { isShown } from '../base/objectRef.js'
import type { Lease } from '../base/pool.js'
import { Feature, type DrawCounts } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { GreenRoom, NO_CLIPS, type Baked, type Baking } from './greenRoom.js'
import type { CastMember } from './models/castLoader.js'
import type { Poses } from './poses.js'
import { Troupe, type FigureStats } from './troupe.js'

/** The most slots that `Figures` draws. */
export const MAX_FIGURES = 100_000
/** The most people from elsewhere that a host draws at once. */
export const LODGERS = 512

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
  /** Whether it keeps room in its draws for the stage's small parties of `Extras`. */
  host?: boolean
}

interface Production extends Baked {
  readonly troupe: Troupe
}

export function checkLooks(check: Check, looks: FigureLooks): FigureLooks {
  for (const name of ['cast', 'clips'] as const)
    if (looks[name] !== undefined && !Array.isArray(looks[name]))
      check.refuse(name, looks[name], 'Give a list of files.')
  check.callback('onError', looks.onError)
  return looks
}

/** Draws many people on the GPU, from poses that someone else writes. */
export class Figures extends Feature {
  /** Those from elsewhere that a host draws along with its own. */
  lodgers: Poses | null = null
  #poses!: Poses
  readonly #spare: number
  readonly #check: Check
  readonly #standInLoad = new LatestLoad()
  readonly #castLoad = new LatestLoad()
  #standIns: Lease<Baking> | null = null
  #cast: Lease<Baking> | null = null
  /** What is drawn, and what compiles to take its place. */
  #shown: Production | null = null
  #next: Production | null = null
  #identity = identityOf([[], []])
  #onError: ErrorHandler | undefined
  #failure: Error | null = null

  constructor(stage: Stage, options: FiguresOptions) {
    super(stage, options.owner)
    this.#check = new Check(options.owner)
    this.#spare = options.host ? LODGERS : 0
    this.read(options.poses)
    checkLooks(this.#check, options)
    if (stage.renderer) this.#loadStandIns()
    this.set(options)
    this.onDispose(() => {
      this.#standInLoad.cancel()
      this.#castLoad.cancel()
      this.#standIns?.release()
      this.#cast?.release()
      for (const production of [this.#shown, this.#next]) if (!production?.troupe.disposed) production?.troupe.dispose()
      this.#shown = this.#next = null
    })
    this.tick('late', ORDER.figures, () => this.#update())
    if (options.host) {
      const { hosts } = GreenRoom.of(stage)
      hosts.push(this)
      this.onDispose(() => hosts.splice(hosts.indexOf(this), 1))
    }
    this.enter()
  }

  /** Text that is equal for an equal cast and clips. */
  get identity(): string {
    return this.#identity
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
    if (latest) this.#produce(latest)
  }

  /** Takes another cast or other clips. What is drawn stays until they are ready. */
  set(looks: FigureLooks): void {
    const { cast = [], clips = [], onError } = checkLooks(this.#check, looks)
    const identity = identityOf([cast, clips])
    const { renderer } = this.stage
    this.#onError = onError
    if (identity === this.#identity || !renderer) return
    this.#identity = identity
    this.#cast?.release()
    const { value: baking } = (this.#cast = GreenRoom.of(this.stage).cast(this.owner, cast, clips))
    void this.#castLoad.start(
      (signal) => (baking.listen((error) => report(this.#onError, error), signal), baking.result),
      (baked) => this.#produce(baked),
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

  #loadStandIns(): void {
    const { value: baking } = (this.#standIns = GreenRoom.of(this.stage).standIns())
    void this.#standInLoad.start(
      () => baking.result,
      (baked) => (this.#shown ?? this.#next) || this.#produce(baked),
      (error) => (this.#failure = error),
    )
  }

  #produce({ company, extraClips }: Baked): void {
    const { stage } = this
    // Stand-ins that are ready and have yet to be drawn still come first.
    this.#promote()
    this.#next?.troupe.dispose()
    this.#next = {
      troupe: new Troupe(stage, stage.renderer!, this.#poses.capacity, company, this.#spare),
      company,
      extraClips,
    }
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
    if (this.stage.drawing && isShown(this.object)) this.#shown?.troupe.update(this.#poses, this.lodgers)
  }
}
