import type { Object3D } from 'three/webgpu'
import { Animator } from '../animator/animator.js'
import { Puppet } from '../animator/puppet.js'
import { isLoaded, type LoadedSource } from '../model/loadModel.js'
import type { Stage } from '../stage/stage.js'
import type { Cast } from './casting.js'
import type { AnimatorOptions } from './options.js'
import { Performer } from './performer.js'
import type { RigRequest } from './wardrobe.js'

export interface AnimatorSystemOptions extends AnimatorOptions {
  /** An object of your own, or the glTF that holds it. It is posed where it is, and left as it was afterwards. */
  model: LoadedSource
  /** @internal */
  animator?: Animator
}

/** Plays clips of any rig on a model that you place and draw yourself. */
export class AnimatorSystem extends Performer<AnimatorSystemOptions> {
  #release: (() => void) | null = null

  constructor(stage: Stage, options: AnimatorSystemOptions) {
    super(stage, options.animator ?? new Animator('useAnimator'))
    this.begin(options)
    this.onDispose(() => this.#release?.())
  }

  override set(options: AnimatorSystemOptions): void {
    if (!isLoaded(options.model))
      this.check.refuse('the model', options.model, 'Give a loaded object or glTF. For a URL or a File, use <Actor>.')
    super.set(options)
  }

  protected modelRequest(): RigRequest {
    return { source: this.options.model, bones: this.options.bones }
  }

  protected receive({ rig, library }: Cast, release: () => void): void {
    this.#release?.()
    this.#release = release
    if (rig) this.perform(new Puppet(rig), library, false)
  }

  protected mover(): Object3D {
    return this.animator.rig!.model.scene
  }
}
