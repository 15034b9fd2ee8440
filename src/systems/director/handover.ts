import { Quaternion, Vector3, type Vector3Like } from 'three/webgpu'
import { Pose } from './pose.js'

/** What the director needs of the host's camera controls. */
export interface Controls {
  enabled?: boolean
  /** The point that they orbit. */
  target?: Vector3Like & { copy(point: Vector3Like): unknown }
}

/** Seconds in which a camera whose controls were stopped comes to rest. */
const COASTING = 0.35

/** Suspends the host's controls while the director owns the camera. What they were doing dies away, and does not stop dead. */
export class Handover {
  #suspended: Controls | null = null
  #since = 0
  readonly #last = new Pose()
  #known = false
  /** Metres and radians a second. */
  readonly #velocity = new Vector3()
  readonly #spin = new Vector3()
  readonly #turn = new Quaternion()
  readonly #axis = new Vector3()

  /** Whenever the director may have taken the camera or given it back, or the controls have changed. */
  review(controls: Controls | null, owned: boolean, time: number): void {
    if (this.#suspended && (!owned || controls !== this.#suspended)) {
      this.#suspended.enabled = true
      this.#suspended = null
    }
    if (!owned || !controls?.enabled) return
    if (!this.#suspended) this.#since = time
    this.#suspended = controls
    controls.enabled = false
  }

  /** Once in each frame, with the scene's own pose. */
  note(own: Pose, delta: number): void {
    if (this.#suspended || delta === 0) return
    const { x, y, z, w } = this.#turn.copy(this.#last.quaternion).invert().premultiply(own.quaternion)
    const rate = Number(this.#known) / delta
    this.#velocity.subVectors(own.position, this.#last.position).multiplyScalar(rate)
    this.#spin.set(x, y, z).multiplyScalar(2 * Math.sign(w) * rate)
    this.#last.copy(own)
    this.#known = true
  }

  /** Says that the scene's own camera has been put somewhere else. */
  forget(): void {
    this.#known = false
    this.#velocity.setScalar(0)
    this.#spin.setScalar(0)
  }

  apply(pose: Pose, time: number): void {
    if (!this.#suspended) return
    // It sets off as the controls were going and comes back to where they stopped, so nothing is left to hand back.
    const passed = Math.max(time - this.#since, 0)
    const seconds = passed * Math.exp(-((passed / COASTING) ** 2))
    const angle = this.#spin.length() * seconds
    pose.position.addScaledVector(this.#velocity, seconds)
    if (angle > 0)
      pose.quaternion.premultiply(this.#turn.setFromAxisAngle(this.#axis.copy(this.#spin).normalize(), angle))
  }
}
