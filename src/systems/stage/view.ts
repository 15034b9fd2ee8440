import { Matrix4, Vector3, Vector4, type Camera } from 'three/webgpu'

/** Metres. The origin moves in whole steps of this, so that it changes seldom and always by an exact amount. */
const ORIGIN_STEP = 64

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
  /** Metres to the far plane. */
  far = Infinity
  readonly #clipFromLocal = new Matrix4()

  update(camera: Camera, heightInPixels: number): void {
    camera.updateWorldMatrix(true, false)
    const { position, origin } = this
    position.setFromMatrixPosition(camera.matrixWorld)
    origin
      .set(Math.round(position.x / ORIGIN_STEP), 0, Math.round(position.z / ORIGIN_STEP))
      .multiplyScalar(ORIGIN_STEP)

    const projection = camera.projectionMatrix.elements
    const perspective = projection[15] === 0
    const pixel = 2 / projection[5] / Math.max(heightInPixels, 1)
    this.spread = perspective ? 1 / projection[5] : 0
    this.pixelAngle = perspective ? pixel : 0
    this.pixelSize = perspective ? 0 : pixel
    this.far = (camera as { far?: number }).far ?? Infinity

    const m = this.#clipFromLocal
      .makeTranslation(origin)
      .premultiply(camera.matrixWorldInverse)
      .premultiply(camera.projectionMatrix).elements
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
