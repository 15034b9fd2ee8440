import {
  Euler,
  Matrix4,
  Quaternion,
  Vector3,
  type Camera,
  type OrthographicCamera,
  type PerspectiveCamera,
} from 'three/webgpu'
import type { Pose } from './pose.js'

type Lensed = PerspectiveCamera & OrthographicCamera

/** The near plane goes out by this share of what the far one does, which keeps the depth buffer's precision. */
const NEAR_SHARE = 0.0005
const RADIANS = Math.PI / 360

/** The tangent of half a camera's vertical view. An orthographic one counts as a normal lens. */
export function spreadOf(camera: Camera): number {
  const { isPerspectiveCamera, fov, zoom } = camera as PerspectiveCamera
  return Math.tan((isPerspectiveCamera ? fov : 50) * RADIANS) / (isPerspectiveCamera ? zoom : 1)
}

/** Lays a pose on a camera and takes it off again, leaving every number as it was. */
export class Overlay {
  #camera: Lensed | null = null
  readonly #own = {
    position: new Vector3(),
    quaternion: new Quaternion(),
    rotation: new Euler(),
    matrix: new Matrix4(),
    projection: new Matrix4(),
    fov: 0,
    zoom: 0,
    near: 0,
    far: 0,
  }
  readonly #laid = { position: new Vector3(), quaternion: new Quaternion(), lens: false }
  readonly #matrix = new Matrix4()
  readonly #inverse = new Matrix4()
  readonly #scale = new Vector3()
  readonly #unused = new Vector3()
  readonly #turn = new Quaternion()

  /** Writes a camera's own pose. */
  read(camera: Camera, pose: Pose): Pose {
    camera.updateWorldMatrix(true, false)
    camera.matrixWorld.decompose(pose.position, pose.quaternion, this.#scale)
    pose.widen = 1
    pose.reach = 0
    return pose
  }

  /** Moves a camera for good. */
  write(camera: Camera, pose: Pose): void {
    camera.updateWorldMatrix(true, false)
    const local = this.#matrix.compose(
      pose.position,
      pose.quaternion,
      this.#scale.setFromMatrixScale(camera.matrixWorld),
    )
    if (camera.parent) local.premultiply(this.#inverse.copy(camera.parent.matrixWorld).invert())
    local.decompose(camera.position, camera.quaternion, this.#unused)
    camera.matrix.copy(local)
    camera.matrixWorldNeedsUpdate = true
    camera.updateWorldMatrix(false, false)
  }

  lay(plain: Camera, pose: Pose): void {
    const camera = (this.#camera = plain as Lensed)
    const own = this.#own
    own.position.copy(camera.position)
    own.quaternion.copy(camera.quaternion)
    own.rotation.copy(camera.rotation)
    own.matrix.copy(camera.matrix)
    this.write(camera, pose)
    this.#laid.position.copy(camera.position)
    this.#laid.quaternion.copy(camera.quaternion)
    this.#laid.lens = (pose.widen !== 1 || pose.reach > camera.far) && 'updateProjectionMatrix' in camera
    if (!this.#laid.lens) return
    own.projection.copy(camera.projectionMatrix)
    ;[own.fov, own.zoom, own.near, own.far] = [camera.fov, camera.zoom, camera.near, camera.far]
    if (camera.isPerspectiveCamera) camera.fov = Math.atan(Math.tan(own.fov * RADIANS) * pose.widen) / RADIANS
    else camera.zoom /= pose.widen
    camera.far = Math.max(own.far, pose.reach)
    camera.near += (camera.far - own.far) * NEAR_SHARE
    camera.updateProjectionMatrix()
  }

  /** Whatever has moved the camera since `lay` is kept. With `keepView`, its world and projection matrices stay as laid. */
  lift(keepView = false): void {
    const camera = this.#camera
    if (!camera) return
    const own = this.#own
    const laid = this.#laid
    this.#camera = null
    if (camera.position.equals(laid.position)) camera.position.copy(own.position)
    else camera.position.sub(laid.position).add(own.position)
    if (camera.quaternion.equals(laid.quaternion)) {
      // Each sets the other to within rounding, and angles past a half turn would come back changed.
      const { x: _x, y: _y, z: _z, w: _w } = own.quaternion
      camera.rotation.copy(own.rotation)
      Object.assign(camera.quaternion, { _x, _y, _z, _w })
    } else camera.quaternion.premultiply(this.#turn.copy(laid.quaternion).invert()).premultiply(own.quaternion)
    camera.matrix.copy(own.matrix)
    if (laid.lens) {
      if (camera.isPerspectiveCamera) camera.fov = own.fov
      ;[camera.zoom, camera.near, camera.far] = [own.zoom, own.near, own.far]
    }
    if (!keepView) this.restoreView(camera)
  }

  restoreView(camera: Camera): void {
    camera.matrixWorldNeedsUpdate = true
    camera.updateWorldMatrix(false, false)
    if (!this.#laid.lens) return
    this.#laid.lens = false
    camera.projectionMatrixInverse.copy(camera.projectionMatrix.copy(this.#own.projection)).invert()
  }
}
