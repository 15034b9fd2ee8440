import { Group, Matrix4, type Material, type Vector3 } from 'three/webgpu'
import { Wardrobe } from '../../actor/wardrobe.js'
import { report, type ErrorHandler } from '../../base/errors.js'
import { worldMark, type Mark } from '../../base/frame.js'
import { appearanceOf } from '../../cast/appearance.js'
import { disposeModel, isLoaded, type ModelSource } from '../../model/loadModel.js'
import { MovingProps } from '../../props/movingProps.js'
import type { PropBuilder } from '../../props/propBuilder.js'
import { leasePropMaterial } from '../../props/propMaterial.js'
import type { BoneMap } from '../../rig/boneMap.js'
import type { HumanBone } from '../../rig/humanoid.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { ORDER } from '../../world/phases.js'
import type { Seed } from '../../world/world.js'
import type { Beat } from '../beat.js'
import { check, type GigContext } from '../context.js'
import { BandActor } from './bandActor.js'
import { Curtain } from './curtain.js'
import { Instrument } from './instrument.js'
import type { Physique } from './physique.js'
import { Poser } from './poser.js'
import { scatter } from './scatter.js'
import { heldBy, Surface } from './surface.js'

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

/** Metres kept between a bare crown and the ceiling. */
const HEADROOM = 0.2
/** Metres between the points that stand for a player's skin. */
const GRAIN = 0.025

// prettier-ignore
/** Moments of a chorus at which a player is measured, so that their gear is the same whenever it is fitted. */
export const REHEARSAL: readonly Beat[] = /* @__PURE__ */ [0.08, 2.58, 6.08].map((beats) => ({
  bpm: 120, beats, playing: true, song: 0, section: 'chorus', sectionStart: 0, engaged: 1, energy: 1, cheer: 0,
}))

/**
 * One player and their gear. `object` stands on the mark and is the player's space: metres, Y up, facing −Z.
 * A subclass calls `begin` last in its constructor.
 */
export abstract class Musician extends Feature {
  /** What stays on stage while the player is away, and what leaves with them. Both are in the player's space. */
  protected readonly gear = new Group()
  protected readonly carried = new Group()
  /** Metres: the tallest that this kind of player is by default, which leaves room for a hat under 2 m. */
  protected readonly tallest: number = 1.86
  /** Whether its meshes cast sun shadows. */
  protected readonly castShadow: boolean
  /** The generated gear, from the first `equip` on. */
  protected props!: MovingProps
  /** The user's instrument, once it can be drawn. It starts in `gear`; `refit` places it, and drops the built-in one. */
  protected instrument: Instrument | null = null
  #material!: Material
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

  /** Metres from sole to crown, standing. */
  get height(): number {
    return this.#height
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
    const wanted = this.options.height ?? Math.min(appearanceOf(seed).height, this.tallest)
    const height = (this.#height = Math.min(wanted, this.gig.platform.headroom - HEADROOM))
    const actor = (this.#actor = new BandActor(stage, { seed, model, bones, height, castShadow, onError }))
    const material = leasePropMaterial(stage)
    actor.onFault = (error) => this.fault(error)
    this.#material = material.value
    this.own({ dispose: () => this.props.dispose() })
    this.carried.add(actor.object)
    this.onDispose(material.release)
    this.onDispose(() => actor.dispose())
    this.#fit()
    if (instrument !== undefined && instrument !== null) void this.#load(instrument)
    this.tick('late', ORDER.indoors, (seconds) => this.#late(seconds))
    this.enter()
  }

  /** Puts generated gear on stage in place of the last. `reach` is the metres from the mark that it stays within. */
  protected equip(shape: PropBuilder, parent: Group, name: string, reach: number): MovingProps {
    const old: MovingProps | undefined = this.props
    old?.object.removeFromParent()
    if (old) this.stage.warmup.release(() => old.dispose())
    const props = (this.props = new MovingProps(shape, this.#material, reach))
    Object.assign(props.mesh, { name, castShadow: this.castShadow })
    parent.add(props.object)
    return props
  }

  /** Points on the trunk, legs and head through a rehearsal: in the player's space, or as a bone at rest would find them. */
  protected skinThrough(pose: (beat: Beat) => void, bone?: HumanBone): Vector3[] {
    const poser = this.#poser
    const corners = REHEARSAL.flatMap((beat) => {
      poser.reset()
      pose(beat)
      const toWorld = this.object.matrix.clone()
      if (bone) toWorld.multiply(poser.motion(bone, new Matrix4()))
      const { trunk, head } = new Surface(poser.figure, toWorld.invert()).corners
      return trunk.concat(head)
    })
    return scatter(corners, GRAIN)
  }

  #fit(): void {
    for (const curtain of Object.values(this.#curtains)) curtain.open()
    for (const mesh of heldBy(this.#actor.figure)) mesh.visible = false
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
