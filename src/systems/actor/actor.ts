import { Group, Vector3, type Object3D } from 'three/webgpu'
import { Animator } from '../animator/animator.js'
import type { Cast } from '../animator/casting.js'
import { ClipLibrary } from '../animator/library.js'
import type { RigRequest } from '../animator/rigPool.js'
import { isShown } from '../base/objectRef.js'
import type { Lease } from '../base/pool.js'
import { createStream } from '../base/random.js'
import { appearanceOf } from '../cast/appearance.js'
import { castRig } from '../cast/castRig.js'
import { CAST_HEIGHT } from '../cast/skeleton.js'
import type { Rig } from '../rig/rig.js'
import type { Stage } from '../stage/stage.js'
import type { Body, ShadowCaster } from '../world/scope.js'
import { Figure } from './figure.js'
import type { ActorOptions } from './options.js'
import { Performer } from './performer.js'

export interface ActorSystemOptions extends ActorOptions {
  /** @internal */
  animator?: Animator
  /** @internal The group that a component lays its children in, to stand on the ground with the figure. */
  companion?: { readonly current: Object3D | null }
}

/** A figure with what it holds on to. */
interface Dress {
  figure: Figure
  /** Its rig, or for a built-in person its seed. */
  identity: Rig | string
  /** Metres tall if no height is given, and the height in its own units that this is measured over. */
  height: number
  span: number
  leases: Lease<unknown>[]
}

interface Costume extends Dress {
  library: ClipLibrary
  releaseFiles(): void
}

/** In heights: the radius of the grass that it presses, and of its contact shadow. */
const PRESSED = 0.32
const SHADED = 0.3
const MOST_HEIGHT = 1000

/** A person or creature on a stage: any model, or a built-in person, playing clips of any rig. */
export class ActorSystem extends Performer<ActorSystemOptions> {
  /** @internal */
  protected override readonly needsMesh = true
  /** What the figure stands in. The ground lifts it, so that `object` stays where it was put. */
  readonly #stand = new Group()
  readonly #point = new Vector3()
  #worn: Costume | null = null
  /** The next one, while its materials compile. */
  #fitting: Costume | null = null

  constructor(stage: Stage, options: ActorSystemOptions) {
    super(stage, options.animator ?? new Animator('<Actor>'))
    const { bodies, casters } = stage.world.scope
    this.object.add(this.#stand)
    this.begin(options)
    this.#wear({ ...this.#dress(null), library: ClipLibrary.of(this.owner, castRig()), releaseFiles: () => {} })

    const presser: Body = {
      radius: 0.5,
      locate: (position) => this.#locate(presser, PRESSED, this.options.trample, position),
    }
    const caster: ShadowCaster = {
      radius: 0.5,
      opacity: 0.7,
      locate: (position) => this.#locate(caster, SHADED, this.options.castShadow, position),
    }
    bodies.add(presser)
    casters.add(caster)
    this.onDispose(() => {
      bodies.delete(presser)
      casters.delete(caster)
      for (const costume of [this.#worn, this.#fitting]) this.#takeOff(costume)
    })
  }

  override get settled(): boolean {
    return super.settled && !this.#fitting
  }

  /** @internal The figure that is on screen. */
  protected get figure(): Figure {
    return this.#worn!.figure
  }

  override set(options: ActorSystemOptions): void {
    const { seed = 0, height = 1, grounded = 'auto' } = options
    if (typeof seed !== 'string' && !Number.isFinite(seed))
      this.check.refuse('seed', seed, 'Give a finite number or a string.')
    this.check.number('height', height, { above: 0, max: MOST_HEIGHT })
    if (typeof grounded !== 'boolean' && grounded !== 'auto')
      this.check.refuse('grounded', grounded, 'Give true, false or "auto".')
    this.animator.phase = options.seed === undefined ? 0 : createStream(seed, 'phase').next()
    super.set(options)
    for (const costume of [this.#worn, this.#fitting]) if (costume) this.#size(costume)
  }

  /** @internal */
  protected modelRequest(): RigRequest | null {
    const { model, bones, files } = this.options
    return model === undefined || model === null ? null : { source: model, bones, files }
  }

  /** @internal */
  protected override variant(): unknown {
    return this.options.seed
  }

  /** @internal */
  protected receive({ rig, library }: Cast, release: () => void): void {
    const worn = this.#worn!
    this.#takeOff(this.#fitting)
    this.#fitting = null
    if (worn.identity === (rig ?? this.#seed)) {
      worn.releaseFiles()
      this.#wear(Object.assign(worn, { library, releaseFiles: release }))
      return
    }
    this.#fitting = { ...this.#dress(rig), library, releaseFiles: release }
    this.stage.warmup.add(this.#fitting.figure)
    this.stage.world.invalidate()
  }

  /** @internal */
  protected mover(): Object3D {
    return this.options.companion?.current?.parent ?? this.object
  }

  /** @internal */
  protected override prepare(): void {
    if (this.#fitting?.figure.object.visible) this.#wear(this.#fitting)
  }

  /** @internal */
  protected override place(): void {
    const { grounded = 'auto' } = this.options
    const origin = this.object.getWorldPosition(this.#point)
    const height = this.stage.world.scope.ground.heightAt(origin.x, origin.z)
    const stands = (grounded === 'auto' ? Math.abs(origin.y) < 1e-6 : grounded) && Number.isFinite(height)
    if (stands && height !== origin.y) this.#stand.position.copy(this.object.worldToLocal(origin.setY(height)))
    else this.#stand.position.set(0, 0, 0)
    this.options.companion?.current?.position.copy(this.#stand.position)
  }

  /** @internal */
  protected override finish(): void {
    this.#worn!.figure.bound(this.worldHeight)
  }

  #locate(body: Body, share: number, wanted = true, position: Vector3): boolean {
    const hips = this.#worn?.figure.puppet.bones.hips
    body.radius = Math.min(share * this.worldHeight, 8)
    if (hips) position.setFromMatrixPosition(hips.matrixWorld).setY(this.base.y)
    else position.copy(this.base)
    return wanted && isShown(this.object)
  }

  /** A copy of a model, or with none a built-in person. */
  #dress(rig: Rig | null): Dress {
    const figure = new Figure(rig ?? castRig())
    const dress: Dress = {
      figure,
      identity: rig ?? this.#seed,
      leases: [],
      height: figure.rig.height * figure.rig.unit,
      span: figure.rig.height,
    }
    if (!rig) {
      const appearance = appearanceOf(this.#seed)
      const [geometry, material] = [this.wardrobe.geometry(appearance), this.wardrobe.material()]
      Object.assign(figure.meshes[0], { geometry: geometry.value, material: material.value })
      Object.assign(dress, { leases: [geometry, material], height: appearance.height, span: CAST_HEIGHT })
    }
    this.#size(dress)
    this.#stand.add(figure.object)
    return dress
  }

  get #seed(): string {
    return String(this.options.seed ?? this.stage.world.seed)
  }

  #size({ figure, height, span }: Dress): void {
    figure.object.scale.setScalar((this.options.height ?? height) / span)
    for (const mesh of figure.meshes) mesh.castShadow = this.options.castShadow ?? true
  }

  #wear(costume: Costume): void {
    if (costume !== this.#worn) this.#takeOff(this.#worn)
    this.#worn = costume
    this.#fitting = null
    this.perform(costume.figure.puppet, costume.library)
  }

  #takeOff(costume: Costume | null): void {
    if (!costume) return
    const { warmup } = this.stage
    warmup.remove(costume.figure)
    costume.figure.object.removeFromParent()
    warmup.release(() => costume.figure.dispose())
    costume.releaseFiles()
    for (const lease of costume.leases) lease.release()
  }
}
