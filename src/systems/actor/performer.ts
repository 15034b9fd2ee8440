import { Matrix4, Vector3, type Object3D } from 'three/webgpu'
import type { Animator } from '../animator/animator.js'
import { Casting, type Cast } from '../animator/casting.js'
import { Floor } from '../animator/floor.js'
import { Foothold } from '../animator/foothold.js'
import type { ClipLibrary } from '../animator/library.js'
import { Limbs } from '../animator/limbs.js'
import { Pose } from '../animator/pose.js'
import type { Puppet } from '../animator/puppet.js'
import { Repertoire } from '../animator/repertoire.js'
import type { RigRequest } from '../animator/rigPool.js'
import { Check } from '../base/check.js'
import { report } from '../base/errors.js'
import { identityOf } from '../base/identity.js'
import { ROOT_MOTIONS } from '../retarget/rootMotion.js'
import type { Rig } from '../rig/rig.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import type { AnimatorOptions } from './options.js'
import { Prompter } from './prompter.js'
import { Wardrobe } from './wardrobe.js'

/** Seconds over which a measured speed is smoothed, and heights a second above which a move is a teleport. */
const PACE_LAG = 0.08
const TELEPORT = 25
/** Metres a second under which it has stopped. */
const STILL = 1e-3

/** An animator at work on a stage: it loads clips, follows its options, and poses one body in each frame. */
export abstract class Performer<Options extends AnimatorOptions> extends Feature {
  /** @internal */
  protected options!: Options
  /** @internal Whether a model with no mesh is refused. */
  protected readonly needsMesh: boolean = false
  /** @internal Whether its owner poses the body, so that clips need not. */
  protected posedByOwner = false
  /** @internal */
  protected readonly check: Check
  /** @internal */
  protected readonly wardrobe: Wardrobe
  /** @internal The point between its feet in world space, and its height there. */
  protected readonly base = new Vector3()
  /** @internal */
  protected worldHeight = 1
  #repertoire: Repertoire | null = null
  #limbs: Limbs | null = null
  #floor: Floor | null = null
  #casting: Casting | null = null
  #key: string | null = null
  #failures: string[] = []
  readonly #prompter: Prompter
  readonly #foothold = new Foothold()
  readonly #last = new Vector3(NaN, 0, 0)
  readonly #up = new Vector3()
  readonly #step = new Vector3()
  readonly #matrix = new Matrix4()

  /** @internal */
  protected constructor(
    stage: Stage,
    readonly animator: Animator,
  ) {
    super(stage, animator.owner)
    this.check = new Check(animator.owner)
    this.wardrobe = Wardrobe.of(stage)
    this.#prompter = new Prompter(animator, this.check)
  }

  override get settled(): boolean {
    return !this.#casting
  }

  /** Takes all the options anew. */
  set(options: Options): void {
    const { clips = [], rootMotion = 'remove', footLock } = options
    if (!Array.isArray(clips)) this.check.refuse('clips', clips, 'Give an array of files or clips.')
    this.check.oneOf('rootMotion', rootMotion, ROOT_MOTIONS)
    this.#prompter.validate(options)
    this.options = options
    this.animator.onError = options.onError
    const model = this.modelRequest()
    const key = identityOf([model, clips, rootMotion, footLock, this.variant()])
    if (key !== this.#key) this.#load(model)
    this.#key = key
    this.#prompter.follow(options)
    this.stage.world.invalidate()
  }

  /** @internal The model to load, if there is one. */
  protected abstract modelRequest(): RigRequest | null

  /** @internal The model's rig, where it is there to be read without waiting. */
  protected readNow(): Rig | null {
    return null
  }

  /** @internal Whatever else calls for loading again when it changes. */
  protected variant(): unknown {
    return null
  }

  /** @internal Puts what has loaded to work, and calls `perform` when it is. `release` lets go of its files. */
  protected abstract receive(cast: Cast, release: () => void): void

  /** @internal The object that root motion moves. */
  protected abstract mover(): Object3D

  /** @internal Called in each frame before the clips advance. */
  protected prepare(): void {}

  /** @internal Called in each frame before the body's world matrices are read. */
  protected place(): void {}

  /** @internal Called in each frame once the pose is whole. */
  protected finish(): void {}

  /** @internal */
  protected begin(options: Options): void {
    const { animator, stage } = this
    this.set(options)
    animator.wake = stage.world.invalidate
    this.onDispose(this.#prompter.listen(() => this.options))
    this.onDispose(() => {
      this.#casting?.release()
      this.#casting = null
      this.retire()
    })
    this.tick('update', ORDER.actors, (seconds) => this.#update(seconds))
    this.tick('late', ORDER.actors, (seconds) => this.#late(seconds))
    this.enter()
  }

  /** @internal Makes a body the one that is played, and poses it at once, so that its rest pose never shows. */
  protected perform(puppet: Puppet, library: ClipLibrary): void {
    const provisional = this.#casting !== null
    let pose = this.#repertoire?.pose
    // A new channel takes its rest from the node.
    pose?.restore()
    if (pose?.puppet !== puppet) pose = new Pose(puppet)
    const repertoire = (this.#repertoire = new Repertoire(pose, library, this.options, (error) =>
      this.animator.fail(error),
    ))
    this.#limbs = puppet.rig.humanoid ? new Limbs(puppet) : null
    this.#floor = new Floor(puppet.rig)
    this.#measure()
    this.animator.use(repertoire, provisional)
    this.animator.advance(0)
    this.stage.world.invalidate()
    if (!provisional && !this.animator.incomplete) this.options.onLoad?.(this.animator)
  }

  /** @internal Leaves the body as it was found. */
  protected retire(): void {
    this.#repertoire?.pose.restore()
    this.#repertoire = null
    this.animator.use(null, true)
  }

  #load(model: RigRequest | null): void {
    const casting = new Casting(
      this.wardrobe.rigs,
      this.check,
      this.readNow() ?? model,
      this.options.clips ?? [],
      this.needsMesh,
    )
    this.#casting?.release()
    this.#casting = casting
    this.animator.expect()
    const arrive = (cast: Cast): void => {
      if (this.#casting !== casting) return
      const fresh = cast.errors.filter(({ message }) => !this.#failures.includes(message))
      this.#failures = cast.errors.map(({ message }) => message)
      this.#casting = null
      this.animator.incomplete = cast.errors.length > 0
      this.receive(cast, () => casting.release())
      for (const error of fresh) report(this.options.onError, error)
    }
    casting.result.then(arrive).catch((error: unknown) => (this.onFault ?? console.error)(error))
  }

  #measure(): void {
    const { root, rig } = this.#repertoire!.puppet
    root.updateWorldMatrix(true, false)
    this.animator.unit = root.matrixWorld.getMaxScaleOnAxis() || 1
    this.worldHeight = rig.height * this.animator.unit
    this.base.setFromMatrixPosition(this.#matrix.copy(rig.upright).invert()).applyMatrix4(root.matrixWorld)
  }

  #update(seconds: number): void {
    const { animator } = this
    this.prepare()
    if (!this.#repertoire || this.posedByOwner) return
    animator.advance(seconds)
    if (animator.travel.lengthSq() === 0) return
    const mover = this.mover()
    const toParent = this.#matrix.identity()
    this.#repertoire.puppet.root.updateWorldMatrix(true, false)
    if (mover.parent) toParent.copy(mover.parent.matrixWorld).invert()
    const step = animator.travel.applyMatrix4(
      toParent.multiply(this.#repertoire.puppet.root.matrixWorld).setPosition(0, 0, 0),
    )
    // Rounding must not lift a figure that has no height of its own.
    if (Math.abs(step.y) < 1e-4 * step.length()) step.y = 0
    mover.position.add(step)
  }

  #late(seconds: number): void {
    const { animator, options, stage } = this
    if (!this.#repertoire) return
    const { root, rig } = this.#repertoire.puppet
    this.place()
    this.#measure()
    if (this.posedByOwner) return
    if (options.speed === 'auto') this.#pace(seconds)
    else this.#last.copy(this.base)
    root.updateWorldMatrix(false, true)
    const limbs = this.#limbs
    if (limbs) {
      const { mixture, unit } = animator
      const up = this.#up.copy(rig.up).transformDirection(root.matrixWorld)
      if (mixture.sink !== 0) limbs.move('hips', this.#step.copy(up).multiplyScalar(-mixture.sink * unit))
      if (mixture.share > 0) this.#floor!.apply(limbs, this.base, up, unit, mixture)
      const { ground } = stage.world.scope
      if ((ground.present || ground.site) && (options.footIK ?? true))
        this.#foothold.apply(limbs, ground, this.base, this.worldHeight, animator.vigour)
      animator.touches.apply(limbs, seconds, root.matrixWorld.determinant() < 0, animator.vigour)
    }
    this.finish()
    animator.announcer.flush()
    if (animator.moving && stage.world.clock.running) stage.world.invalidate()
  }

  #pace(seconds: number): void {
    const { animator } = this
    if (seconds === 0) return
    const speed = this.#step.subVectors(this.base, this.#last).setY(0).length() / seconds
    const now = animator.speed ?? 0
    this.#last.copy(this.base)
    if (!(speed < TELEPORT * this.worldHeight)) return
    const smooth = now + (speed - now) * (1 - Math.exp(-seconds / PACE_LAG))
    animator.speed = Math.max(smooth, speed) < STILL ? 0 : smooth
  }
}
