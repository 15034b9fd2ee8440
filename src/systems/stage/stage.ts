import {
  PCFShadowMap,
  PCFSoftShadowMap,
  Vector2,
  type Camera,
  type ComputeNode,
  type Node,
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
import { QUALITIES, QUALITY_PRESETS, type QualityPreset } from '../renderer/quality.js'
import { ORDER } from '../world/phases.js'
import type { WorldHandle } from '../world/world.js'
import type { Feature } from './feature.js'
import { LightPool } from './lights.js'
import { createNoiseTexture } from './noiseTexture.js'
import { Output } from './output.js'
import { UniformWriter } from './uniformWriter.js'
import { View } from './view.js'
import { Warmup } from './warmup.js'

export interface StageOptions {
  world: WorldHandle
  /** A started renderer, or `null` for a world that runs without drawing. */
  renderer: WebGPURenderer | null
  scene: Scene
  camera: Camera
  /** Default `'high'`, or `'minimal'` on a software adapter. */
  quality?: Quality
  /** Whether the stage draws the scene. With false, draw it yourself after the `late` phase. Default true. */
  render?: boolean
  /** Overrides the quality's choice of MSAA. */
  antialias?: 'msaa' | 'none'
  /** Receives what preparing or drawing a frame throws. Without it the error leaves the frame. */
  onError?: (error: unknown) => void
}

/** Milliseconds a frame that each feature may stream for until the world is ready, when no one is playing yet. */
const LOADING_BUDGET = 12

const check = new Check('<World>')

/** A world on one canvas: its view, lights, fog, uniforms and render pipeline. Features draw through it. */
export class Stage {
  readonly world: WorldHandle
  readonly renderer: WebGPURenderer | null
  readonly scene: Scene
  /** The uniforms that the nodes of `backlot/shaders` read. */
  readonly uniforms: WorldUniforms
  /** May be changed between frames. */
  camera: Camera
  /** With false, frames advance the world and skip all GPU work. */
  draw = true
  /** With false, streaming ignores its time budgets, so that each frame is complete and repeatable. */
  budgeted = true
  /** Whether a frame is dropped while the last is still on the GPU. On by default for software adapters. */
  paced: boolean

  /** @internal */
  readonly device: RendererDescription | null
  /** @internal The best quality that it has had, which features size their buffers for. */
  highestQuality: Quality = 'minimal'
  /** @internal */
  readonly view = new View()
  /** @internal */
  readonly lights = new LightPool()
  /** @internal `null` when the host draws. */
  readonly output: Output | null
  /** @internal */
  readonly warmup: Warmup
  /** @internal */
  readonly features = new Set<Feature>()
  /** @internal Whether this frame will reach the GPU. */
  drawing = false
  /** @internal Set while the first children have yet to mount, which holds back compiling and readiness. */
  awaitingContent = false
  /** @internal */
  disposed = false

  readonly #fog: Node
  readonly #writer: UniformWriter
  readonly #pacer: FramePacer | null
  readonly #size = new Vector2()
  readonly #removeTicks: (() => void)[]
  #quality: Quality = 'minimal'
  #opened = false

  constructor({ world, renderer, scene, camera, quality, render = true, antialias, onError }: StageOptions) {
    if (world.status.getState().quality) {
      throw new BacklotError(check.owner, 'this world is already on a canvas. Give each canvas its own createWorld().')
    }
    this.world = world
    this.renderer = renderer
    this.scene = scene
    this.camera = camera
    this.device = renderer && describeRenderer(renderer)
    this.paced = this.device?.software ?? false
    this.#choose(quality)
    const msaa = check.oneOf('antialias', antialias ?? (this.preset.samples ? 'msaa' : 'none'), ['msaa', 'none'])

    this.uniforms = createWorldUniforms(createNoiseTexture(world.random('noise')))
    this.output = renderer && render ? new Output(renderer, msaa === 'msaa' ? 4 : 0) : null
    this.warmup = new Warmup(world.invalidate)
    this.#writer = new UniformWriter(world, this.uniforms)
    this.#pacer = renderer && new FramePacer(renderer)
    this.#fog = hazeFog(this.uniforms)
    // fiber's default is a type that this renderer has dropped, and would warn about.
    if (renderer?.shadowMap.type === PCFSoftShadowMap) renderer.shadowMap.type = PCFShadowMap

    scene.add(this.lights)
    this.#removeTicks = [
      world.scheduler.add('late', () => this.#prepare(), { order: ORDER.view, onError }),
      world.scheduler.add('render', () => this.#render(), { order: ORDER.draw, onError }),
    ]
    world.status.setState({ ready: false, backend: this.device?.backend ?? null, quality: this.quality })
  }

  get quality(): Quality {
    return this.#quality
  }

  /** Changes all but the anti-aliasing, which is fixed for the stage's life. `undefined` is the adapter's default. */
  setQuality(quality: Quality | undefined): void {
    this.#choose(quality)
    this.world.status.setState({ quality: this.#quality })
    this.world.invalidate()
  }

  /** @internal */
  get preset(): QualityPreset {
    return QUALITY_PRESETS[this.#quality]
  }

  /** Whether all that was there at the start is loaded, compiled and on screen. */
  get ready(): boolean {
    return this.world.status.getState().ready
  }

  /** Whether nothing is loading, streaming or compiling now. */
  get settled(): boolean {
    if (this.awaitingContent || this.warmup.busy) return false
    for (const feature of this.features) if (!feature.settled) return false
    return true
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
    if (this.disposed) return
    this.disposed = true
    for (const feature of this.features) feature.dispose()
    for (const remove of this.#removeTicks) remove()
    if (this.scene.fogNode === this.#fog) this.scene.fogNode = null
    this.lights.removeFromParent()
    this.#pacer?.dispose()
    this.warmup.release(() => {
      this.output?.dispose()
      this.uniforms.noise.dispose()
    })
    this.world.status.setState({ ready: false, backend: null, quality: null })
  }

  #choose(quality: Quality | undefined): void {
    this.#quality = check.oneOf('quality', quality ?? (this.device?.software ? 'minimal' : 'high'), QUALITIES)
    if (QUALITIES.indexOf(this.#quality) > QUALITIES.indexOf(this.highestQuality)) this.highestQuality = this.#quality
  }

  #prepare(): void {
    const { scene, view, renderer } = this
    const { x: width, y: height } = renderer?.getDrawingBufferSize(this.#size) ?? this.#size
    view.update(this.camera, height)
    this.world.scope.focus.update(view.position)
    this.#writer.write(view, !this.ready)
    this.lights.update(scene, this.uniforms.sunDirection.value, !this.ready)
    // The user's own fog, of either kind, takes the place of ours.
    if (!scene.fogNode || scene.fogNode === this.#fog) scene.fogNode = scene.fog ? null : this.#fog

    const behind = this.paced && this.output !== null && this.#pacer!.busy
    this.drawing = this.draw && width > 0 && height > 0 && !behind
    if (behind) this.world.invalidate()
  }

  #render(): void {
    if (!this.awaitingContent) this.warmup.update(this.scene, this.#compile)
    // Drawing during the first compilation would compile the same pipelines again, and block on them.
    this.#opened ||= !this.warmup.busy
    if (this.drawing && this.output && (this.#opened || this.awaitingContent)) {
      this.output.draw(this.scene, this.camera)
      if (this.paced) this.#pacer!.submitted()
    }
    if (this.awaitingContent) return
    if (!this.settled) this.world.invalidate()
    else if (!this.ready && (this.drawing || !this.renderer || !this.draw)) this.world.status.setState({ ready: true })
  }

  readonly #compile = async (kernels: ComputeNode[]): Promise<unknown> => {
    const { renderer, scene, camera } = this
    if (!renderer) return
    const drawn = this.output ? this.output.compile(scene, camera) : renderer.compileAsync(scene, camera)
    return Promise.all([drawn, kernels.length > 0 && renderer.compileComputeAsync(kernels)])
  }
}
