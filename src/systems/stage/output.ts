import { texture } from 'three/tsl'
import {
  HalfFloatType,
  RenderPipeline,
  RenderTarget,
  Vector2,
  type Camera,
  type Node,
  type Scene,
  type WebGPURenderer,
} from 'three/webgpu'

/** The last link before tone mapping: linear, premultiplied colour in and out. */
export type OutputFilter = (color: Node<'vec4'>) => Node<'vec4'>

/**
 * The world's one render pipeline: the scene into a linear target, then to the canvas.
 * The scene is drawn directly and not through a `pass` node, because three keys its render state by call depth:
 * what was compiled ahead would not be found from inside a pass.
 */
export class Output {
  readonly #target: RenderTarget
  readonly #pipeline: RenderPipeline
  readonly #size = new Vector2()
  #filter: OutputFilter | null = null

  constructor(
    private readonly renderer: WebGPURenderer,
    samples: number,
  ) {
    this.#target = new RenderTarget(1, 1, { type: HalfFloatType, samples, stencilBuffer: renderer.stencil })
    this.#target.texture.name = 'Backlot scene'
    this.#pipeline = new RenderPipeline(renderer, texture(this.#target.texture))
  }

  get filter(): OutputFilter | null {
    return this.#filter
  }

  set filter(filter: OutputFilter | null) {
    const color = texture(this.#target.texture)
    this.#pipeline.outputNode = filter ? filter(color) : color
    this.#pipeline.needsUpdate = true
    this.#filter = filter
  }

  /** Compiles the scene's pipelines for this output. What to compile is gathered before it returns. */
  compile(scene: Scene, camera: Camera): Promise<unknown> {
    const previous = this.#bind()
    try {
      return this.renderer.compileAsync(scene, camera)
    } finally {
      this.renderer.setRenderTarget(previous)
    }
  }

  draw(scene: Scene, camera: Camera): void {
    const previous = this.#bind()
    try {
      this.renderer.render(scene, camera)
    } finally {
      this.renderer.setRenderTarget(previous)
    }
    this.#pipeline.render()
  }

  dispose(): void {
    this.#pipeline.dispose()
    this.#target.dispose()
  }

  #bind(): RenderTarget | null {
    const previous = this.renderer.getRenderTarget()
    const { x, y } = this.renderer.getDrawingBufferSize(this.#size)
    this.#target.setSize(Math.max(x, 1), Math.max(y, 1))
    this.renderer.setRenderTarget(this.#target)
    return previous
  }
}
