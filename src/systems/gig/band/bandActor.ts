import { ActorSystem } from '../../actor/actor.js'
import type { Figure } from '../../actor/figure.js'
import type { ActorOptions } from '../../actor/options.js'
import { Animator } from '../../animator/animator.js'
import type { Cast } from '../../animator/casting.js'
import { ClipLibrary } from '../../animator/library.js'
import { BacklotError, report, show } from '../../base/errors.js'
import { castRig } from '../../cast/castRig.js'
import type { Stage } from '../../stage/stage.js'
import { check } from '../context.js'

/** An actor that plays no clips, since a musician poses it, and that takes only a humanoid model. */
export class BandActor extends ActorSystem {
  protected override posedByOwner = true

  constructor(stage: Stage, options: ActorOptions) {
    super(stage, { ...options, animator: new Animator(check.owner), grounded: false, trample: false })
  }

  /** @internal */
  override get figure(): Figure {
    return super.figure
  }

  protected override receive(cast: Cast, release: () => void): void {
    if (!cast.rig || cast.rig.humanoid) return super.receive(cast, release)
    super.receive({ ...cast, rig: null, library: ClipLibrary.of(this.owner, castRig()) }, release)
    const problem = `no humanoid was found in ${show(cast.rig.model.name)}. Give a model with arms and legs, or name them in bones.`
    report(this.options.onError, new BacklotError(this.owner, problem))
  }
}
