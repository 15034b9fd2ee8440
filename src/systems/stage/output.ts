import { fxaa } from 'three/addons/tsl/display/FXAANode.js'
import { renderOutput, rtt, texture, vec4 } from 'three/tsl'
import {
  DepthStencilFormat,
  DepthTexture,
  HalfFloatType,
  RenderPipeline,
  RenderTarget,
  UnsignedInt248Type,
  Vector2,
  type Camera,
  type MRTNode,
  type Node,
  type Scene,
  type TextureNode,
  type WebGPURenderer,
} from 'three/webgpu'
import { colorAndMotion } from '../../shaders/motion.js'
import type { WorldUniforms } from '../../shaders/uniforms.js'
import { Temporal } from './temporal.js'

export const ANTIALIASING = ['msaa', 'fxaa', 'traa', 'none'] as const

export type Antialias = (typeof ANTIALIASING)[number]

export interface FilterInputs {
  /** The scene in linear light, premultiplied, and resolved if it is under MSAA or TRAA. */
  color: TextureNode
  depth: TextureNode
  /** The sky's exposure, which the filter must apply. */
  exposure: Node<'float'>
  /** Tone mapping and the output's colour space. The filter must call it exactly once. */
  toDisplay(linear: Node<'vec4'>): Node<'vec4'>
}

/** What stands between the scene and the canvas. */
export interface OutputFilter {
  readonly readsDepth: boolean
  build(inputs: FilterInputs): Node<'vec4'>
}

interface Finish {
  readonly pipeline: RenderPipeline
  readonly beforeFxaa: { dispose(): void } | null
}

/**
 * The world's one render pipeline: the scene into a linear target, then to the canvas.
 * The scene is drawn directly and not through a `pass` node, because three keys its render state by call depth:
 * what was compiled ahead would not be found from inside a pass.
 */
export class Output {
  readonly #target: RenderTarget
  readonly #outputs: MRTNode | null
  readonly #temporal: Temporal | null
  readonly #size = new Vector2()
  readonly #finishes = new Map<OutputFilter | null, Finish>()
  #pipeline!: RenderPipeline

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly uniforms: WorldUniforms,
    readonly antialias: Antialias,
  ) {
    const temporal = antialias === 'traa'
    const depthTexture = new DepthTexture(1, 1)
    if (renderer.stencil) Object.assign(depthTexture, { format: DepthStencilFormat, type: UnsignedInt248Type })
    const samples = antialias === 'msaa' ? 4 : 0
    this.#target = new RenderTarget(1, 1, {
      type: HalfFloatType,
      samples,
      depthTexture,
      stencilBuffer: renderer.stencil,
      count: temporal ? 2 : 1,
    })
    this.#target.textures.forEach((attachment, i) => (attachment.name = ['output', 'velocity'][i]))
    this.#outputs = temporal ? colorAndMotion() : null
    this.#temporal = temporal ? new Temporal(this.#target) : null
    this.setFilter(null)
  }

  /** Whether the picture would still improve with another frame. */
  get gathering(): boolean {
    return this.#temporal?.gathering ?? false
  }

  /** Uses a filter, or none. Each keeps its pipeline until `dropFilter`, so that going back to one compiles nothing. */
  setFilter(filter: OutputFilter | null): void {
    if (!this.#finishes.has(filter)) this.#finishes.set(filter, this.#finish(filter))
    this.#pipeline = this.#finishes.get(filter)!.pipeline
    this.#target.resolveDepthBuffer = filter?.readsDepth ?? false
  }

  dropFilter(filter: OutputFilter | null): void {
    const finish = this.#finishes.get(filter)
    this.#finishes.delete(filter)
    finish?.pipeline.dispose()
    finish?.beforeFxaa?.dispose()
  }

  cut(): void {
    this.#temporal?.cut()
  }

  /** Compiles the scene's pipelines for this output. What to compile is gathered before it returns. */
  compile(scene: Scene, camera: Camera, onProgress: (progress: ProgressEvent) => void): Promise<unknown> {
    const [target, outputs] = [this.renderer.getRenderTarget(), this.renderer.getMRT()]
    this.#bind()
    try {
      return this.renderer.compileAsync(scene, camera, null, onProgress)
    } finally {
      this.#unbind(target, outputs)
    }
  }

  draw(scene: Scene, camera: Camera): void {
    const target = this.renderer.getRenderTarget()
    const outputs = this.renderer.getMRT()
    this.#bind()
    this.#temporal?.jitter(camera)
    // three would go through the whole scene again for each shadow map.
    const updates = scene.matrixWorldAutoUpdate
    if (updates) scene.updateMatrixWorld()
    scene.matrixWorldAutoUpdate = false
    try {
      this.renderer.render(scene, camera)
    } finally {
      scene.matrixWorldAutoUpdate = updates
      this.#temporal?.release(camera)
      this.#unbind(target, outputs)
    }
    this.#pipeline.render()
  }

  dispose(): void {
    for (const filter of this.#finishes.keys()) this.dropFilter(filter)
    this.#temporal?.dispose()
    this.#target.dispose()
  }

  #finish(filter: OutputFilter | null): Finish {
    const color = this.#temporal?.color ?? texture(this.#target.texture)
    const { exposure } = this.uniforms
    const toDisplay = (linear: Node<'vec4'>): Node<'vec4'> => renderOutput(linear)
    const shown = filter
      ? filter.build({ color, depth: texture(this.#target.depthTexture!), exposure, toDisplay })
      : toDisplay(vec4(color.rgb.mul(exposure), color.a))
    const beforeFxaa = this.antialias === 'fxaa' ? rtt(shown, null, null, { depthBuffer: false }) : null
    const pipeline = new RenderPipeline(this.renderer, beforeFxaa ? fxaa(beforeFxaa) : shown)
    pipeline.outputColorTransform = false
    return { pipeline, beforeFxaa }
  }

  #bind(): void {
    const { x, y } = this.renderer.getDrawingBufferSize(this.#size)
    this.#target.setSize(Math.max(x, 1), Math.max(y, 1))
    this.renderer.setRenderTarget(this.#target)
    this.renderer.setMRT(this.#outputs)
  }

  #unbind(target: RenderTarget | null, outputs: MRTNode | null): void {
    this.renderer.setRenderTarget(target)
    this.renderer.setMRT(outputs)
  }
}
