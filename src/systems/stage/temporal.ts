import { traa } from 'three/addons/tsl/display/TRAANode.js'
import { texture } from 'three/tsl'
import { Matrix4, PerspectiveCamera, type Camera, type RenderTarget, type TextureNode } from 'three/webgpu'

/** Frames that a canvas on demand draws after a change, for the samples to add up. */
const GATHER_FRAMES = 24

/** What three's node has and its types leave out. */
interface Jittering {
  _reprojection: { needsHistoryReset(): boolean }
  setViewOffset(width: number, height: number): void
  getTextureNode(): TextureNode
  dispose(): void
}

/**
 * three's TRAA over a target that the scene is drawn to directly. The node is bound to one camera for life and jitters
 * it too late for that, so it is given a stand-in that mirrors whichever camera is in use.
 */
export class Temporal {
  readonly #standIn = new PerspectiveCamera()
  readonly #original = new Matrix4()
  readonly #node: Jittering
  readonly #jitter: Jittering['setViewOffset']
  #built = false
  #cut = false
  #framesLeft = 0

  constructor(private readonly target: RenderTarget) {
    const color = Object.assign(texture(target.textures[0]), { passNode: { renderTarget: target } })
    this.#node = traa(
      color,
      texture(target.depthTexture!),
      texture(target.textures[1]),
      this.#standIn,
    ) as unknown as Jittering
    this.#jitter = this.#node.setViewOffset.bind(this.#node)
    this.#node.setViewOffset = () => void (this.#built = true)
    const { _reprojection: reprojection } = this.#node
    const needsReset = reprojection.needsHistoryReset.bind(reprojection)
    reprojection.needsHistoryReset = () => {
      const cut = this.#cut
      this.#cut = false
      return needsReset() || cut
    }
  }

  get color(): TextureNode {
    return this.#node.getTextureNode()
  }

  get gathering(): boolean {
    return this.#framesLeft > 0
  }

  /** Has the next frame start a new history. */
  cut(): void {
    this.#cut = true
  }

  /** Moves a camera by a fraction of a pixel. `release` must follow once the scene is drawn. */
  jitter(camera: Camera): void {
    const standIn = this.#standIn
    // A frame that was not asked for here, or one from a new pose, shows something new.
    const changed = this.#framesLeft === 0 || !standIn.matrixWorld.equals(camera.matrixWorld)
    this.#framesLeft = changed ? GATHER_FRAMES : this.#framesLeft - 1
    standIn.near = (camera as PerspectiveCamera).near
    standIn.far = (camera as PerspectiveCamera).far
    standIn.matrixWorld.copy(camera.matrixWorld)
    standIn.matrixWorldInverse.copy(camera.matrixWorldInverse)
    standIn.projectionMatrix.copy(this.#original.copy(camera.projectionMatrix))
    if (this.#built) this.#jitter(this.target.width, this.target.height)
    camera.projectionMatrix.copy(standIn.projectionMatrix)
  }

  release(camera: Camera): void {
    camera.projectionMatrix.copy(this.#original)
  }

  dispose(): void {
    this.#node.dispose()
  }
}
