import type { Object3D } from 'three/webgpu'
import { Animator } from '../animator/animator.js'
import type { Cast } from '../animator/casting.js'
import { ClipLibrary } from '../animator/library.js'
import { Puppet } from '../animator/puppet.js'
import type { RigRequest } from '../animator/rigPool.js'
import { BacklotError } from '../base/errors.js'
import { identityOf } from '../base/identity.js'
import { isLoaded, modelOf, type LoadedSource } from '../model/loadModel.js'
import { readRig, type Rig } from '../rig/rig.js'
import type { Stage } from '../stage/stage.js'
import type { AnimatorOptions } from './options.js'
import { Performer } from './performer.js'

/** A loaded model, or a ref to one. With `null` or an empty ref, the animator waits. */
export type AnimatorTarget = LoadedSource | { readonly current: Object3D | null } | null

const resolve = (target: AnimatorTarget): LoadedSource | null =>
  typeof target === 'object' && target && 'current' in target ? target.current : target

export interface AnimatorSystemOptions extends AnimatorOptions {
  /** An object of your own, or the glTF that holds it. It is posed where it is, and left as it was afterwards. */
  model: AnimatorTarget
  /** @internal */
  animator?: Animator
}

/** Plays clips of any rig on a model that you place and draw yourself. */
export class AnimatorSystem extends Performer<AnimatorSystemOptions> {
  #model: LoadedSource | null = null
  #puppet: Puppet | null = null
  #key = ''
  #release: (() => void) | null = null

  constructor(stage: Stage, options: AnimatorSystemOptions) {
    super(stage, options.animator ?? new Animator('useAnimator'))
    this.begin(options)
    this.onDispose(() => this.#release?.())
  }

  override set(options: AnimatorSystemOptions): void {
    const model = (this.#model = resolve(options.model))
    if (model !== null && !isLoaded(model))
      this.check.refuse('the model', model, 'Give a loaded object or glTF. For a URL or a File, use <Actor>.')
    super.set(options)
    // It is on screen already, so it plays what there is while its clips load.
    if (this.#puppet && this.#puppet.rig !== this.animator.rig)
      this.perform(this.#puppet, ClipLibrary.of(this.owner, this.#puppet.rig))
  }

  /** @internal */
  protected modelRequest(): RigRequest | null {
    return this.#model && { source: this.#model, bones: this.options.bones }
  }

  /** @internal */
  protected override readNow(): Rig | null {
    const key = identityOf(this.modelRequest())
    if (key === this.#key) return this.#puppet?.rig ?? null
    this.#key = key
    this.#puppet = null
    this.retire()
    try {
      if (this.#model)
        this.#puppet = new Puppet(readRig(modelOf(this.#model), { bones: this.options.bones, owner: this.owner }))
    } catch (error) {
      // Loading meets the same fault, and reports it.
      if (!(error instanceof BacklotError)) throw error
    }
    return this.#puppet?.rig ?? null
  }

  /** @internal Filling a ref renders nothing. */
  protected override prepare(): void {
    if (resolve(this.options.model) !== this.#model) this.set(this.options)
  }

  /** @internal */
  protected receive({ library }: Cast, release: () => void): void {
    this.#release?.()
    this.#release = release
    if (this.#puppet) this.perform(this.#puppet, library)
  }

  /** @internal */
  protected mover(): Object3D {
    return this.animator.rig!.model.scene
  }
}
