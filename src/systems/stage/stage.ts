import {
  PCFShadowMap,
  PCFSoftShadowMap,
  Vector2,
  type Camera,
  type ComputeNode,
  type Node,
  type Object3D,
  type Scene,
  type WebGPURenderer,
} from 'three/webgpu'
import { hazeFog } from '../../shaders/haze.js'
import { createWorldUniforms, type WorldUniforms } from '../../shaders/uniforms.js'
import type { Quality } from '../../stores/status.js'
import { Check } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import { describeRenderer, type RendererDescription } from '../renderer/describe.js'
import { FramePacer } from '../renderer/pacer.js'
import { QUALITY_PRESETS, type QualityPreset } from '../renderer/quality.js'
import { ORDER } from '../world/phases.js'
import type { Scope } from '../world/scope.js'
import type { WorldHandle } from '../world/world.js'
import { Backstage } from './backstage.js'
import { ContactShadows } from './contactShadows.js'
import type { DrawCounts, Feature } from './feature.js'
import { guardAgainstGlsl } from './glslGuard.js'
import { LightPool } from './lights.js'
import { LocalWriter } from './localWriter.js'
import { createNoiseTexture } from './noiseTexture.js'
import { ANTIALIASING, Output } from './output.js'
import { QualityControl } from './qualityControl.js'
import { Sight } from './sight.js'
import type { StageOptions } from './stageOptions.js'
import { SHADOW_KINDS, type ShadowKind } from './sunShadow.js'
import { UniformWriter, type Bases } from './uniformWriter.js'
import { View } from './view.js'
import { Warmup } from './warmup.js'

/** Milliseconds a frame that each feature may stream for until the world is ready, when no one is playing yet. */
const LOADING_BUDGET = 12
/**
 * Milliseconds between the frames that a software adapter draws while the world loads. The page gets no animation frame
 * during one, and so nothing streams: drawn without a break, a town takes minutes.
 */
const LOADING_REST = 4000
/** Texels along the shadow map where the sun's shadows are asked for at a quality that has none. */
const SMALL_SHADOW_MAP = 1024
/** Progress is published in steps of this, and holds at one short of the end until the world is ready. */
const PROGRESS_STEP = 0.05

const check = new Check('<World>')

/**
 * A world on one canvas: its view, lights, fog, uniforms and render pipeline. Features draw through it. A location has
 * a view of it, by prototype, with its own `world` and `group`; so what is private is reached through `root`.
 */
export class Stage {
  readonly world: WorldHandle
  readonly renderer: WebGPURenderer | null
  readonly scene: Scene
  /** The uniforms that the nodes of `backlot/shaders` read. */
  readonly uniforms: WorldUniforms
  readonly shadows: ShadowKind
  /** May be changed between frames. */
  camera: Camera
  /** With false, frames advance the world and skip all GPU work. */
  draw = true
  /** With false, streaming ignores its time budgets, so that each frame is complete and repeatable. */
  budgeted = true
  /** Whether frames follow the display. When they come on demand or by hand, their times say nothing to the auto-tuner. */
  continuous = true
  /** Whether a frame is dropped while the last is still on the GPU. On by default for software adapters. */
  paced: boolean

  /** @internal */
  readonly root: Stage = this
  /** @internal What features start in. */
  readonly group: Object3D
  /** @internal */
  readonly backstage = new Backstage(this)
  /** @internal */
  readonly device: RendererDescription | null
  /** @internal */
  readonly inputElement: HTMLElement | null
  /** @internal */
  readonly view = new View()
  /** @internal */
  readonly lights: LightPool
  /** @internal */
  readonly bases: Bases
  /** @internal `null` when the host draws. */
  readonly output: Output | null
  /** @internal */
  readonly warmup: Warmup
  /** @internal */
  readonly features = new Set<Feature>()
  /** @internal Whether a picture owes nothing to those drawn before it, or to the GPU's order of work. For films. */
  repeatable = false
  /** @internal Whether this frame will reach the GPU. */
  drawing = false
  /** @internal Set while the first children have yet to mount, which holds back compiling and readiness. */
  awaitingContent = false
  /** @internal */
  disposed = false

  readonly #fog: Node
  readonly #writer: UniformWriter
  readonly #quality: QualityControl
  readonly #pacer: FramePacer | null
  readonly #sight: Sight
  readonly #size = new Vector2()
  readonly #counts: DrawCounts = { draws: 0, triangles: 0 }
  readonly #undo: (() => void)[]
  #compiled = 0
  #opened = false

  constructor(options: StageOptions) {
    const { world, renderer, scene, camera, quality, render = true, antialias, shadows, onError } = options
    const { inputElement = renderer?.domElement ?? null } = options
    if (world.stage)
      throw new BacklotError(check.owner, 'this world is already on a canvas. Give each canvas its own createWorld().')
    this.world = world
    this.renderer = renderer
    this.scene = this.group = scene
    this.camera = camera
    this.device = renderer && describeRenderer(renderer)
    this.paced = this.device?.software ?? false
    this.#quality = new QualityControl(world, this.paced ? 'minimal' : 'high', quality)
    const { samples, shadowMap } = this.preset
    const smoothing = check.oneOf('antialias', antialias ?? (samples ? 'msaa' : 'none'), ANTIALIASING)
    this.shadows = check.oneOf('shadows', shadows ?? (shadowMap ? 'sun' : 'contact'), SHADOW_KINDS)

    this.uniforms = createWorldUniforms(createNoiseTexture(renderer && world.random('noise')))
    this.output = renderer && render ? new Output(renderer, this.uniforms, smoothing) : null
    this.lights = new LightPool(this.uniforms, this.shadows === 'sun' ? shadowMap || SMALL_SHADOW_MAP : 0)
    this.warmup = new Warmup(world.invalidate, () => this.backstage.reveal())
    this.#writer = new UniformWriter(world, this.uniforms)
    this.bases = this.#writer.bases
    this.#pacer = renderer && new FramePacer(renderer)
    this.#sight = new Sight(this.output && renderer?.domElement)
    this.#fog = hazeFog(this.uniforms)

    const local = new LocalWriter(this.uniforms.local, this.view)

    scene.add(this.lights)
    this.#undo = [
      world.scheduler.add('late', () => this.#prepare(), { order: ORDER.view, onError }),
      world.scheduler.add('late', () => local.write(world.scope, this.shown), { order: ORDER.localLights, onError }),
      world.scheduler.add('render', () => this.#render(), { order: ORDER.draw, onError }),
      world.scheduler.add('end', () => this.#count(), { order: ORDER.publish }),
      ...(renderer ? [guardAgainstGlsl(renderer, scene), allowShadows(renderer, this.shadows)] : []),
    ]
    // It enters the stage by itself.
    if (this.shadows !== 'none') void new ContactShadows(this)
    world.stage = this
    this.inputElement = inputElement
    world.idleInput?.engine.attach(inputElement)
    world.status.setState({
      ready: false,
      progress: 0,
      error: null,
      backend: this.device?.backend ?? null,
      quality: this.quality,
    })
  }

  /** The quality in use. */
  get quality(): Quality {
    return this.root.#quality.current
  }

  /** Changes what is live: not anti-aliasing or shadows. With `undefined`, the auto-tuner decides. */
  setQuality(quality: Quality | undefined): void {
    this.root.#quality.choose(quality)
    this.world.status.setState({ quality: this.quality })
    this.world.invalidate()
  }

  /** @internal */
  get preset(): QualityPreset {
    return QUALITY_PRESETS[this.quality]
  }

  /** Whether all that was there at the start is loaded, compiled and on screen. */
  get ready(): boolean {
    return this.world.status.getState().ready
  }

  /** Whether nothing is loading, streaming or compiling now. */
  get settled(): boolean {
    if (this.awaitingContent || this.warmup.busy) return false
    for (const feature of this.features) if (feature.stage.active && !feature.settled) return false
    return true
  }

  /** @internal False for a location that is not the current one. */
  get active(): boolean {
    return this === this.root || this === this.backstage.current
  }

  /** @internal The scope that the camera is in. */
  get shown(): Scope {
    return (this.backstage.current ?? this.root).world.scope
  }

  /** Says that the camera has jumped, so that this frame owes nothing to those before it. */
  cut(): void {
    this.view.cut()
    this.output?.cut()
  }

  /** The draw calls and triangles of the last frame that was drawn. Indirect draws are read back from the GPU. */
  async lastFrame(): Promise<DrawCounts> {
    const parts = await Promise.all([
      { ...this.root.#counts },
      ...[...this.features].map((feature) => feature.indirectWork()),
    ])
    return parts.reduce((sum, part) => ({ draws: sum.draws + part.draws, triangles: sum.triangles + part.triangles }))
  }

  /** @internal */
  contentMounted(): void {
    this.awaitingContent = false
    this.world.invalidate()
  }

  /** @internal The `performance.now()` at which streaming that starts now must stop for this frame. */
  deadline(budget: number): number {
    if (!this.budgeted) return Infinity
    return performance.now() + (this.ready ? budget : Math.max(budget, LOADING_BUDGET))
  }

  /** Frees the stage and every feature on it. The world, renderer, scene and camera stay yours. */
  dispose(): void {
    if (this !== this.root) return this.root.dispose()
    if (this.disposed) return
    this.disposed = true
    for (const feature of this.features) feature.dispose()
    for (const undo of this.#undo) undo()
    if (this.scene.fogNode === this.#fog) this.scene.fogNode = null
    this.lights.removeFromParent()
    this.#pacer?.dispose()
    this.#sight.dispose()
    const parts = [this.output, this.uniforms.noise, this.uniforms.lamps.unlit, this.lights.key]
    this.warmup.release(() => parts.forEach((part) => part?.dispose()))
    this.world.stage = null
    this.world.idleInput?.engine.attach(null)
    this.world.status.setState({ ready: false, progress: 0, backend: null, quality: null })
  }

  #prepare(): void {
    const { world, scene, view, renderer, uniforms } = this
    const { x: width, y: height } = renderer?.getDrawingBufferSize(this.#size) ?? this.#size
    const playing = this.continuous && this.ready
    const unseen = playing && this.#sight.scrolledAway
    this.#quality.update(playing && !unseen && !this.warmup.busy)
    const { ground, focus, players } = this.shown
    view.update(this.camera, height, ground.heightAt)
    focus.update(players[0]?.position ?? view.position)
    if (!this.lights.daylight) this.#writer.standInForSky()
    this.#writer.write(view, !this.ready)
    this.lights.update(scene, view, uniforms, !this.ready)
    // The user's own fog, of either kind, takes the place of ours.
    if (!scene.fogNode || scene.fogNode === this.#fog) scene.fogNode = scene.fog ? null : this.#fog

    // A frame that is left out is owed, also to a canvas on demand whose loading ends later in that very frame.
    const waits = (this.paced && this.output !== null && this.#pacer!.busy) || this.#resting()
    const fits = Math.min(width, height) > 0 && Math.max(width, height) <= (this.device?.maxTextureSize ?? 0)
    this.drawing = ((this.draw && !unseen) || this.backstage.rehearsing) && fits && !waits
    if (waits) world.invalidate()
    // Whoever steps by hand has begun no frame for a rehearsal, and three draws a shadow map only once in each.
    if (this.drawing && !this.draw && renderer?.frameAutoUpdate === false) renderer.updateFrame(0)
  }

  /** Whether to leave the processor to loading in this frame. */
  #resting(): boolean {
    if (this.ready || this.awaitingContent || !this.#pacer || (this.draw && !this.paced)) return false
    if (!this.#opened) this.#pacer.rest()
    // A film waits for its locations to be drawn.
    const awaited = this.backstage.rehearsing ? this : null
    let loading = this.warmup.busy
    for (const { stage, settled } of this.features) loading ||= stage !== awaited && stage.active && !settled
    return loading && (!this.draw || this.#pacer.idleTime < LOADING_REST)
  }

  #render(): void {
    if (!this.awaitingContent) this.warmup.update(this.scene, this.#compile)
    // Drawing during the first compilation would compile the same pipelines again, and block on them.
    this.#opened ||= !this.warmup.busy
    this.backstage.dimLights()
    if (this.drawing && this.output && (this.#opened || this.awaitingContent)) {
      this.warmup.draw(this.scene, this.#drawScene)
      if (this.paced) this.#pacer!.submitted()
      if (this.output.gathering) this.world.invalidate()
    }
    if (this.drawing) this.view.drawn()
    if (this.awaitingContent) return
    const { settled } = this
    if (!settled) this.world.invalidate()
    if (this.ready) return
    if (settled && (this.drawing || !this.renderer || !this.draw)) {
      this.world.begun = true
      this.world.status.setState({ ready: true, progress: 1 })
    } else this.#publishProgress()
  }

  #publishProgress(): void {
    const shares = [this.#opened ? 1 : this.#compiled, ...[...this.features].map((feature) => feature.progress)]
    const mean = shares.reduce((sum, share) => sum + share) / shares.length
    const progress = Math.min(Math.floor(mean / PROGRESS_STEP), 1 / PROGRESS_STEP - 1) * PROGRESS_STEP
    if (progress > this.world.status.getState().progress) this.world.status.setState({ progress })
  }

  #count(): void {
    this.backstage.restoreLights()
    if (!this.drawing || !this.renderer) return
    this.#counts.draws = this.renderer.info.render.drawCalls
    this.#counts.triangles = this.renderer.info.render.triangles
  }

  readonly #drawScene = (): void => this.output!.draw(this.scene, this.camera)

  readonly #compile = async (kernels: ComputeNode[]): Promise<unknown> => {
    const { renderer, scene, camera } = this
    if (!renderer) return
    const onProgress = ({ loaded, total }: ProgressEvent): void => void (this.#compiled = loaded / total)
    const drawn = this.output
      ? this.output.compile(scene, camera, onProgress)
      : renderer.compileAsync(scene, camera, null, onProgress)
    return Promise.all([drawn, kernels.length > 0 && renderer.compileComputeAsync(kernels)])
  }
}

/** Turns the renderer's shadow maps on if the sun needs them. Returns the undo. */
function allowShadows({ shadowMap }: WebGPURenderer, shadows: ShadowKind): () => void {
  const { enabled } = shadowMap
  // fiber's default is a type that this renderer has dropped, and would warn about.
  if (shadowMap.type === PCFSoftShadowMap) shadowMap.type = PCFShadowMap
  shadowMap.enabled ||= shadows === 'sun'
  return () => void (shadows === 'sun' && (shadowMap.enabled = enabled))
}
