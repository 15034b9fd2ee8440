import { Check } from '../base/check.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { checkLooks, Figures, MAX_FIGURES, type FigureLooks } from './figures.js'
import { Gallery, quietly, townLooks } from './gallery.js'
import { NO_CLIPS } from './greenRoom.js'
import { clearLens } from './lens.js'
import { Poses } from './poses.js'

/** The greatest capacity that shares the stage's draws. */
export const SMALL_PARTY = 256

export interface ExtrasOptions extends FigureLooks {
  /** The component's name, for errors. */
  owner: string
  capacity: number
}

/**
 * People who are not of a crowd, drawn by its GPU path. With no cast of their own, a `look` gives the same person as it
 * does in the town's crowd, and small parties share one set of draws: the crowd's own, if there is one. That set lasts
 * while any small party does, so to make parties later with no new pipeline, keep one from the start, of capacity 0.
 */
export class Extras extends Feature {
  /** Fill it, and its `count`, by `ORDER.indoors` in `late`. Nothing here writes to it. They are drawn while `object` is shown. */
  readonly poses: Poses
  readonly #check: Check
  #gallery: { of: Gallery; leave(): void } | null = null
  /** `seen` is `poses`, but for the presence of those at the lens. */
  #own: { figures: Figures; seen: Poses } | null = null
  /** The town's looks, as they were last passed on. `null` with a cast of their own. */
  #followed: FigureLooks | null = null

  constructor(stage: Stage, options: ExtrasOptions) {
    super(stage, options.owner)
    this.#check = new Check(options.owner)
    this.poses = new Poses(
      this.#check.number('capacity', options.capacity, { min: 0, max: MAX_FIGURES, integer: true }),
    )
    this.set(options)
    this.tick('late', ORDER.figures - 2, () => this.#update())
    this.onDispose(() => {
      this.#leaveGallery()
      this.#dropFigures()
    })
    // It has no pipeline of its own, so it need not wait for the scene to be compiled again.
    stage.features.add(this)
    stage.group.add(this.object)
    stage.world.invalidate()
  }

  /** The names of the clips that follow `FIGURE_CLIPS`. It is another array once other clips are drawn. */
  get extraClips(): readonly string[] {
    return (this.#own?.figures ?? this.#gallery?.of)?.extraClips ?? NO_CLIPS
  }

  set(options: FigureLooks): void {
    const { cast = [], clips = [], onError } = checkLooks(this.#check, options)
    const follows = cast.length + clips.length === 0
    this.#followed = follows ? townLooks(this.stage) : null
    if (follows && this.poses.capacity <= SMALL_PARTY) {
      const gallery = Gallery.of(this.stage)
      this.#gallery ??= { of: gallery, leave: gallery.add(this) }
      return this.#dropFigures()
    }
    const looks = this.#followed ? quietly(this.#followed) : { cast, clips, onError }
    this.#leaveGallery()
    if (this.#own) return this.#own.figures.set(looks)
    const seen = Object.assign(new Poses(0), this.poses, { presence: new Float32Array(this.poses.capacity) })
    const figures = new Figures(this.stage, { owner: this.owner, poses: seen, host: true, ...looks })
    figures.onFault = (error) => this.fault(error)
    this.object.add(figures.object)
    this.#own = { figures, seen }
  }

  #update(): void {
    if (!this.#own) return
    if (this.#followed && this.#followed !== townLooks(this.stage)) this.set({})
    if (!this.stage.drawing) return
    const { seen } = this.#own
    seen.count = this.poses.count
    seen.presence.set(this.poses.presence)
    clearLens(seen, this.stage.view.position)
  }

  #leaveGallery(): void {
    this.#gallery?.leave()
    this.#gallery = null
  }

  #dropFigures(): void {
    if (!this.#own?.figures.disposed) this.#own?.figures.dispose()
    this.#own = null
  }
}
