import { Matrix4, Vector3, Vector4, type Camera } from 'three/webgpu'
import type { Sampler } from '../base/guard.js'

/** Metres. The origin moves in whole steps of this, so that it changes seldom and always by an exact amount. */
const ORIGIN_STEP = 64

/** The tangent of half the field of view of a normal lens: 50°. */
export const NORMAL_SPREAD = 0.466

/**
 * What the camera sees this frame. Shaders work in local space, which is world space less `origin`: numbers stay
 * small there, so 32-bit floats hold steady however far the camera has gone.
 */
export class View {
  /** The camera in world space. */
  readonly position = new Vector3()
  /** The world position of local space's origin. Its y is always 0. */
  readonly origin = new Vector3()
  /** The frustum's four sides in local space, as inward normal and offset. */
  readonly planes = [new Vector4(), new Vector4(), new Vector4(), new Vector4()]
  /** The tangent of half the vertical field of view. 0 for an orthographic camera. */
  spread = 0
  /** A pixel at distance `d` is `pixelSize + pixelAngle * d` metres across. */
  pixelSize = 0
  pixelAngle = 0
  /** The picture's height in pixels. */
  height = 0
  /** Unit vector along which the camera looks. */
  readonly forward = new Vector3(0, 0, -1)
  /** From local space to clip space: in this frame, and as it was in the last that was drawn. */
  readonly clipFromLocal = new Matrix4()
  readonly previousClipFromLocal = new Matrix4()
  readonly #shift = new Matrix4()
  readonly #drawnOrigin = new Vector3()
  readonly #drawnClip = new Matrix4()
  #groundLevel = 0
  #cut = false

  /** A camera whose pose is not finite is ignored, so that one bad frame leaves nothing behind. */
  update(camera: Camera, heightInPixels: number, groundAt: Sampler): void {
    camera.updateWorldMatrix(true, false)
    const { position, origin } = this
    const pose = camera.matrixWorld.elements
    if (!Number.isFinite(pose[8] + pose[12] + pose[13] + pose[14])) return
    position.setFromMatrixPosition(camera.matrixWorld)
    this.forward.set(-pose[8], -pose[9], -pose[10]).normalize()

    const projection = camera.projectionMatrix.elements
    const perspective = projection[15] === 0
    const pixel = 2 / projection[5] / Math.max((this.height = heightInPixels), 1)
    this.spread = perspective ? 1 / projection[5] : 0
    this.pixelAngle = perspective ? pixel : 0
    this.pixelSize = perspective ? 0 : pixel
    if (!perspective) this.#standAsIfPerspective(1 / projection[5], groundAt)
    origin
      .set(Math.round(position.x / ORIGIN_STEP), 0, Math.round(position.z / ORIGIN_STEP))
      .multiplyScalar(ORIGIN_STEP)

    const m = this.clipFromLocal
      .makeTranslation(origin)
      .premultiply(camera.matrixWorldInverse)
      .premultiply(camera.projectionMatrix).elements
    this.#shift.makeTranslation(origin.x - this.#drawnOrigin.x, 0, origin.z - this.#drawnOrigin.z)
    this.previousClipFromLocal.multiplyMatrices(this.#drawnClip, this.#shift)
    if (this.#cut) this.previousClipFromLocal.copy(this.clipFromLocal)
    for (let side = 0; side < 4; side++) {
      const row = side >> 1
      const sign = side & 1 ? -1 : 1
      const plane = this.planes[side].set(
        m[3] + sign * m[row],
        m[7] + sign * m[4 + row],
        m[11] + sign * m[8 + row],
        m[15] + sign * m[12 + row],
      )
      plane.divideScalar(Math.sqrt(plane.x ** 2 + plane.y ** 2 + plane.z ** 2))
    }
  }

  /** Has the next view that is drawn count as not having moved. */
  cut(): void {
    this.#cut = true
  }

  /** Notes that this view has been drawn, as what motion is next measured from. */
  drawn(): void {
    this.#cut = false
    this.#drawnClip.copy(this.clipFromLocal)
    this.#drawnOrigin.copy(this.origin)
  }

  /** How far off an orthographic camera is says nothing of detail. It counts as where a normal lens would frame the same. */
  #standAsIfPerspective(halfHeight: number, groundAt: Sampler): void {
    const { position, forward } = this
    const toGround = (this.#groundLevel - position.y) / forward.y
    if (!(toGround > 0 && toGround < Infinity)) return
    this.#groundLevel = groundAt(position.x + forward.x * toGround, position.z + forward.z * toGround) || 0
    position.addScaledVector(forward, Math.max(toGround - halfHeight / NORMAL_SPREAD, 0))
  }

  /** Whether any of a box may be in view: a square of ground in world metres, between two heights. */
  sees(x: number, z: number, size: number, low: number, high: number): boolean {
    const localX = x - this.origin.x
    const localZ = z - this.origin.z
    for (let side = 0; side < 4; side++) {
      const plane = this.planes[side]
      const across = plane.x * (plane.x > 0 ? localX + size : localX) + plane.z * (plane.z > 0 ? localZ + size : localZ)
      if (across + plane.y * (plane.y > 0 ? high : low) + plane.w < 0) return false
    }
    return true
  }
}
