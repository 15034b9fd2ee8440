import { QUALITIES, type Quality } from '../../stores/status.js'
import { Check } from '../base/check.js'
import type { WorldHandle } from '../world/world.js'
import { AutoTuner } from './autoTuner.js'

const check = new Check('<World>')

/** Settles the quality in use: the player's pin, else the app's choice, else what the auto-tuner has found. */
export class QualityControl {
  current: Quality = 'minimal'
  #chosen: Quality | undefined
  readonly #tuner: AutoTuner

  /** @param suited The quality that suits the adapter, from which the tuner starts and above which it never goes. */
  constructor(
    private readonly world: WorldHandle,
    private readonly suited: Quality,
    chosen: Quality | undefined,
  ) {
    this.#tuner = new AutoTuner(QUALITIES.indexOf(suited))
    this.choose(chosen)
  }

  choose(quality: Quality | undefined): void {
    this.#chosen = quality === undefined ? undefined : check.oneOf('quality', quality, QUALITIES)
    this.#resolve()
  }

  /** @param telling Whether this frame's time says anything about the scene. */
  update(telling: boolean): void {
    const automatic = (this.world.settings.getState().pinnedQuality ?? this.#chosen) === undefined
    if (automatic && telling && !globalThis.document?.hidden) this.#tuner.sample(this.world.clock.elapsed)
    else this.#tuner.interrupt()
    this.#resolve()
    if (this.world.status.getState().quality !== this.current) this.world.status.setState({ quality: this.current })
  }

  #resolve(): void {
    const tuned = QUALITIES[QUALITIES.indexOf(this.suited) - this.#tuner.drop]
    this.current = this.world.settings.getState().pinnedQuality ?? this.#chosen ?? tuned
  }
}
