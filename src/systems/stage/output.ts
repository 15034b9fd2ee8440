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

/**
 * The world's one render pipeline: the scene into a linear target, then to the canvas.
 * The scene is drawn directly and not through a `pass` node, because three keys its render state by call depth:
 * what was compiled ahead would not be found from inside a pass.
 */
export class Output {
  readonly #target: RenderTarget
  readonly #pipeline: RenderPipeline
  readonly #outputs: MRTNode | null
  readonly #temporal: Temporal | null
  readonly #size = new Vector2()
  #beforeFxaa: { dispose(): void } | null = null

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
    this.#pipeline = Object.assign(new RenderPipeline(renderer), { outputColorTransform: false })
    this.setFilter(null)
  }

  /** Whether the picture would still improve with another frame. */
  get gathering(): boolean {
    return this.#temporal?.gathering ?? false
  }

  setFilter(filter: OutputFilter | null): void {
    const color = this.#temporal?.color ?? texture(this.#target.texture)
    const { exposure } = this.uniforms
    const toDisplay = (linear: Node<'vec4'>): Node<'vec4'> => renderOutput(linear)
    const shown = filter
      ? filter.build({ color, depth: texture(this.#target.depthTexture!), exposure, toDisplay })
      : toDisplay(vec4(color.rgb.mul(exposure), color.a))

    this.#beforeFxaa?.dispose()
    const finished = this.antialias === 'fxaa' ? rtt(shown, null, null, { depthBuffer: false }) : null
    this.#beforeFxaa = finished
    this.#target.resolveDepthBuffer = filter?.readsDepth ?? false
    this.#pipeline.outputNode = finished ? fxaa(finished) : shown
    this.#pipeline.needsUpdate = true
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
    try {
      this.renderer.render(scene, camera)
    } finally {
      this.#temporal?.release(camera)
      this.#unbind(target, outputs)
    }
    this.#pipeline.render()
  }

  dispose(): void {
    for (const part of [this.#pipeline, this.#beforeFxaa, this.#temporal, this.#target]) part?.dispose()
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
