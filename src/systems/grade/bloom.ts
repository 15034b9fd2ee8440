import { Fn, passTexture, texture, uniform, uv, vec2, vec4 } from 'three/tsl'
import {
  HalfFloatType,
  Node,
  NodeMaterial,
  NodeUpdateType,
  QuadMesh,
  RendererUtils,
  RenderTarget,
  Vector2,
  type NodeFrame,
  type PassNode,
  type TextureNode,
} from 'three/webgpu'
import { blurAlong, blurAround, tapOf, type Tap } from '../../shaders/grade/bloom.js'

/** The glow is five Gaussians: their deviations in pixels of the half-size picture, and their weights. */
const DEVIATIONS = [2, 7, 20, 52, 128] as const
const WEIGHTS = [0.187, 0.193, 0.2, 0.207, 0.213] as const

/** The blur that takes one of those to a wider one. */
const further = (from: number, to: number): number => Math.sqrt(DEVIATIONS[to] ** 2 - DEVIATIONS[from] ** 2)

interface Step {
  /** How many pixels of the half-size picture one of its own spans. */
  readonly coarseness: number
  readonly target: RenderTarget
  readonly quad: QuadMesh
}

/**
 * The glow of three's `BloomNode` in six passes, where that takes twelve: a pass costs the main thread as much as
 * several draws. The wide blurs are so small on the GPU that they need not be split by axis.
 */
export class Bloom extends Node {
  /** Reading this is what makes three run the passes. */
  readonly glow: TextureNode
  readonly #steps: Step[] = []
  readonly #pixel = uniform(new Vector2())
  readonly #size = new Vector2()
  #state = {} as RendererUtils.RendererState

  /** @param bright What of the picture blooms, at `uv()`. */
  constructor(bright: () => Node<'vec4'>) {
    super('vec4')
    this.updateBeforeType = NodeUpdateType.FRAME
    const source = this.#add('bright', 1, bright)
    const across = this.#add('across', 1, () => vec4(blurAlong(source, [1, 0], DEVIATIONS[0]), 1))
    const near = this.#add('near', 4, () => blurAround(across, [[further(0, 1), 1]], [4, 2]))
    const middle = this.#add('middle', 8, () => blurAround(near, [[further(1, 2), 1]], [12, 12]))
    const far = this.#add('far', 16, () =>
      blurAround(
        middle,
        [3, 4].map((i) => [further(2, i), WEIGHTS[i]]),
        [36, 36],
      ),
    )
    this.#add('sum', 1, () => {
      const here = vec2(0)
      const tight = blurAlong(across, [0, 1], DEVIATIONS[0]).mul(WEIGHTS[0])
      return vec4(tight.add(near(here).mul(WEIGHTS[1])).add(middle(here).mul(WEIGHTS[2])).add(far(here)), 1)
    })
    this.glow = passTexture(this as unknown as PassNode, this.#steps.at(-1)!.target.texture)
  }

  override setup(): TextureNode {
    return this.glow
  }

  override updateBefore({ renderer }: NodeFrame): undefined {
    const { x: width, y: height } = renderer!.getDrawingBufferSize(this.#size).divideScalar(2).ceil()
    this.#pixel.value.set(1 / width, 1 / height)
    this.#state = RendererUtils.resetRendererState(renderer!, this.#state)
    for (let i = 0; i < this.#steps.length; i++) {
      const { coarseness, target, quad } = this.#steps[i]
      target.setSize(Math.ceil(width / coarseness), Math.ceil(height / coarseness))
      renderer!.setRenderTarget(target)
      quad.render(renderer!)
    }
    RendererUtils.restoreRendererState(renderer!, this.#state)
  }

  override dispose(): void {
    for (const { target, quad } of this.#steps)
      for (const part of [target, quad.material as NodeMaterial]) part.dispose()
    super.dispose()
  }

  #add(name: string, coarseness: number, color: () => Node<'vec4'>): Tap {
    const target = new RenderTarget(1, 1, { depthBuffer: false, type: HalfFloatType })
    const material = Object.assign(new NodeMaterial(), { name: `Backlot bloom ${name}`, fragmentNode: Fn(color)() })
    target.texture.name = material.name
    this.#steps.push({ coarseness, target, quad: new QuadMesh(material) })
    return tapOf(texture(target.texture), uv(), this.#pixel)
  }
}
