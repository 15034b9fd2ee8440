import { Check } from '../base/check.js'
import type { ErrorHandler } from '../base/errors.js'
import { LatestLoad } from '../base/loading.js'
import { Feature, type DrawCounts } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { builtInModels } from './models/builtIn.js'
import { inSlices } from './models/slices.js'
import { packModels } from './packModels.js'
import type { Poses } from './poses.js'
import { Troupe, type FigureStats } from './troupe.js'

export type { FigureStats }

/** The most slots that `Figures` draws. */
export const MAX_FIGURES = 100_000

export interface FigureLooks {
  cast?: readonly string[]
  clips?: readonly string[]
  onError?: ErrorHandler
}

export interface FiguresOptions extends FigureLooks {
  /** The component's name, for errors. */
  owner: string
  poses: Poses
}

/** Draws many people on the GPU, from poses that someone else writes. */
export class Figures extends Feature {
  readonly extraClips: readonly string[] = []
  readonly #load = new LatestLoad()
  #troupe: Troupe | null = null
  #failure: Error | null = null

  constructor(stage: Stage, options: FiguresOptions) {
    super(stage, options.owner)
    const { poses } = options
    new Check(options.owner).number('capacity', poses.capacity, { min: 0, max: MAX_FIGURES })
    const { renderer } = stage
    if (renderer)
      void this.#load.start(
        async (signal) => inSlices(packModels(await builtInModels(stage.world.seed, signal)), signal),
        (packed) => {
          this.#troupe = new Troupe(stage, renderer, poses, packed, { choices: [-1], standIns: packed.models.length })
          this.object.add(this.#troupe.object)
        },
        (error) => (this.#failure = error),
      )
    this.onDispose(() => {
      this.#load.cancel()
      this.#troupe?.dispose()
    })
    this.tick('late', ORDER.figures, () => {
      if (this.#failure) throw this.#failure
      if (stage.drawing && this.#troupe?.object.visible) this.#troupe.update()
    })
    this.enter()
  }

  override get settled(): boolean {
    return !this.#load.loading
  }

  set(_looks: FigureLooks): void {}

  async stats(): Promise<FigureStats> {
    return this.#troupe?.stats() ?? { tiers: [0, 0, 0, 0], draws: 0, triangles: 0 }
  }

  /** @internal */
  override async indirectWork(): Promise<DrawCounts> {
    return this.#troupe?.sorter.name === 'compute' ? this.stats() : super.indirectWork()
  }
}
