import { Matrix4, type Camera, type Ray, type Vector2 } from 'three/webgpu'
import { Overlay } from './overlay.js'
import { Pose } from './pose.js'

/** Lays the director's pose on the camera for the picture, and keeps labels and the pointer lined up with that picture. */
export class Viewfinder {
  /** The scene's own pose and the one that was drawn, as of the last `lay`. */
  readonly own = new Pose()
  readonly drawn = new Pose()
  readonly #overlay = new Overlay()
  readonly #world = new Matrix4()
  readonly #unproject = new Matrix4()
  #laid = false
  #previewed: Camera | null = null

  /** @param direct Turns the scene's pose into the one to draw. It must change nothing else. */
  constructor(private readonly direct: (pose: Pose, camera: Camera) => void) {}

  read(camera: Camera): Pose {
    return this.#overlay.read(camera, this.own)
  }

  move(camera: Camera, pose: Pose): void {
    this.#overlay.write(camera, pose)
  }

  /**
   * For the host's own frame callbacks. drei's `Html` calls `updateMatrixWorld` and then projects, so until `lay` that
   * call gives the matrices of the picture to come. Position and rotation stay the scene's, for controls to work on.
   */
  preview(camera: Camera): void {
    if (Object.hasOwn(camera, 'updateMatrixWorld')) return
    this.#previewed = camera
    camera.updateMatrixWorld = this.#peek
  }

  /** @param directed With false the camera is only read. */
  lay(camera: Camera, directed: boolean): void {
    this.#endPreview()
    this.drawn.copy(this.read(camera))
    this.#laid = directed
    if (!directed) return
    this.direct(this.drawn, camera)
    this.#overlay.lay(camera, this.drawn)
    this.#world.copy(camera.matrixWorld)
    this.#unproject.copy(camera.projectionMatrixInverse)
  }

  lift(): void {
    this.#endPreview()
    this.#overlay.lift()
  }

  /** Aims a ray through a point of the last picture, from −1 to 1, if that was not the camera's own. */
  aim(ray: Ray, { x, y }: Vector2, camera: Camera): void {
    if (!this.#laid) return
    const { origin, direction } = ray
    direction.set(x, y, 0.5).applyMatrix4(this.#unproject)
    if ('isOrthographicCamera' in camera) {
      origin.copy(direction).setZ(0)
      direction.set(0, 0, -1)
    } else origin.setScalar(0)
    ray.applyMatrix4(this.#world)
  }

  readonly #peek = (): void => {
    const camera = this.#previewed!
    const overlay = this.#overlay
    overlay.restoreView(camera)
    this.direct(this.drawn.copy(this.read(camera)), camera)
    overlay.lay(camera, this.drawn)
    overlay.lift(true)
  }

  #endPreview(): void {
    const camera = this.#previewed
    if (!camera) return
    this.#previewed = null
    Reflect.deleteProperty(camera, 'updateMatrixWorld')
    this.#overlay.restoreView(camera)
  }
}
