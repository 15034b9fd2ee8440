import { Group, type Material } from 'three/webgpu'
import { Wardrobe } from '../../actor/wardrobe.js'
import { report, type ErrorHandler } from '../../base/errors.js'
import { worldMark, type Mark } from '../../base/frame.js'
import { appearanceOf } from '../../cast/appearance.js'
import { disposeModel, isLoaded, type ModelSource } from '../../model/loadModel.js'
import { leasePropMaterial } from '../../props/propMaterial.js'
import type { BoneMap } from '../../rig/boneMap.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { ORDER } from '../../world/phases.js'
import type { Seed } from '../../world/world.js'
import { check, type GigContext } from '../context.js'
import { BandActor } from './bandActor.js'
import { Curtain } from './curtain.js'
import { Instrument } from './instrument.js'
import type { Physique } from './physique.js'
import { Poser } from './poser.js'

/** None of these is live: a change makes a new player. */
export interface MusicianOptions {
  /** Where they stand or sit, in the platform's frame. */
  mark: Mark
  /** Which built-in person it is, and their style. */
  seed: Seed
  model?: ModelSource
  bones?: BoneMap
  /** Metres from sole to crown. Default: the built-in person's, for a model too. */
  height?: number
  instrument?: ModelSource
  onError?: ErrorHandler
}

/** Metres: the tallest that a player is by default, which leaves room for a hat under 2 m. */
const TALLEST = 1.86

/**
 * One player and their gear. `object` stands on the mark and is the player's space: metres, Y up, facing −Z.
 * A subclass calls `begin` last in its constructor.
 */
export abstract class Musician extends Feature {
  /** What stays on stage while the player is away, and what leaves with them. Both are in the player's space. */
  protected readonly gear = new Group()
  protected readonly carried = new Group()
  /** Whether its meshes cast sun shadows. */
  protected readonly castShadow: boolean
  /** The props' material, from `begin` on. */
  protected material!: Material
  /** The user's instrument, once it can be drawn. It starts in `gear`; `refit` places it, and drops the built-in one. */
  protected instrument: Instrument | null = null
  #actor!: BandActor
  #poser!: Poser
  #height = 0
  #loading = false
  #compiling: Instrument | null = null
  readonly #curtains = { gear: new Curtain(this.gear), carried: new Curtain(this.carried) }

  protected constructor(
    stage: Stage,
    protected readonly gig: GigContext,
    protected readonly options: MusicianOptions,
  ) {
    super(stage, check.owner)
    const { frame, room } = gig.platform
    const { x, z, heading } = worldMark(frame, options.mark)
    this.castShadow = !room
    this.object.position.set(x, frame.y, z)
    this.object.rotation.y = heading
    this.object.add(this.gear, this.carried).updateMatrix()
  }

  /** The figure that is on screen, with its measurements. */
  get poser(): Poser {
    return this.#poser
  }

  override get settled(): boolean {
    return this.#actor.settled && !this.#loading && !this.#compiling
  }

  /** Sizes and places the gear. It is called by `begin`, and again whenever the figure or `instrument` changes. */
  protected abstract refit(body: Physique): void

  /** Poses the player, who is at rest, and moves the gear. It is called in each frame in which they can be seen. */
  protected abstract play(poser: Poser, seconds: number): void

  /** Called instead of `play` while the stage can be seen and the player is away. */
  protected vacate(): void {}

  protected begin(): void {
    const { stage, castShadow } = this
    const { seed, model, bones, instrument, onError } = this.options
    const height = (this.#height = this.options.height ?? Math.min(appearanceOf(seed).height, TALLEST))
    const actor = (this.#actor = new BandActor(stage, { seed, model, bones, height, castShadow, onError }))
    const material = leasePropMaterial(stage)
    actor.onFault = (error) => this.fault(error)
    this.material = material.value
    this.carried.add(actor.object)
    this.onDispose(material.release)
    this.onDispose(() => actor.dispose())
    this.#fit()
    if (instrument !== undefined && instrument !== null) void this.#load(instrument)
    this.tick('late', ORDER.indoors, (seconds) => this.#late(seconds))
    this.enter()
  }

  #fit(): void {
    for (const curtain of Object.values(this.#curtains)) curtain.open()
    this.#poser = new Poser(this.#actor.figure, this.object.matrix, this.#height)
    this.refit(this.#poser.body)
    this.#actor.figure.bound(this.#height)
  }

  async #load(source: ModelSource): Promise<void> {
    const { stage, owner } = this
    const controller = new AbortController()
    this.onDispose(() => controller.abort())
    this.#loading = true
    try {
      const model = await Wardrobe.of(stage).load(source, { owner, signal: controller.signal })
      const file = { dispose: () => isLoaded(source) || disposeModel(model) }
      if (this.disposed) return void file.dispose()
      this.own(file)
      const instrument = (this.#compiling = this.own(new Instrument(model, this.castShadow)))
      this.gear.add(instrument.object)
      stage.warmup.add(instrument)
      this.onDispose(() => stage.warmup.remove(instrument))
    } catch (error) {
      if (!this.disposed) report(this.options.onError, error as Error)
    } finally {
      this.#loading = false
      stage.world.invalidate()
    }
  }

  #late(seconds: number): void {
    const { gig, stage } = this
    const arrived = this.#compiling?.object.visible
    if (arrived) [this.instrument, this.#compiling] = [this.#compiling, null]
    if (arrived || this.#actor.figure !== this.#poser.figure) this.#fit()
    const playing = gig.shown && gig.on
    this.#curtains.gear.set(gig.shown, stage.warmup)
    this.#curtains.carried.set(playing, stage.warmup)
    if (!playing) return void (gig.shown && this.vacate())
    this.#poser.reset()
    this.play(this.#poser, seconds)
    this.#poser.figure.bound(this.#height)
    if (stage.world.clock.running) stage.world.invalidate()
  }
}
