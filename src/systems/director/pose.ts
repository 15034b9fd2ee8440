import { Euler, Quaternion, Vector3 } from 'three/webgpu'
import { clamp, headingOf, lerp } from '../base/math.js'

/** Like `smoothstep`, but its acceleration is 0 at both ends too. */
export function ease(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1)
  return share ** 3 * (share * (6 * share - 15) + 10)
}

/** A camera in world space. */
export class Pose {
  readonly position = new Vector3()
  readonly quaternion = new Quaternion()
  /** What the width of the view is multiplied by. */
  widen = 1
  /** Metres that the far plane must reach at least. */
  reach = 0
  readonly #angles = new Euler(0, 0, 0, 'YXZ')
  readonly #turn = new Quaternion()
  readonly #way = new Vector3()

  /** It is read from the camera's right, which stays level when it looks straight down. */
  get heading(): number {
    const { x, z } = this.#way.set(1, 0, 0).applyQuaternion(this.quaternion)
    return Math.atan2(-z, x)
  }

  copy({ position, quaternion, widen, reach }: Pose): this {
    this.position.copy(position)
    this.quaternion.copy(quaternion)
    this.widen = widen
    this.reach = reach
    return this
  }

  blend(other: Pose, share: number): this {
    this.position.lerp(other.position, share)
    this.quaternion.slerp(other.quaternion, share)
    this.widen = lerp(this.widen, other.widen, share)
    this.reach = lerp(this.reach, other.reach, share)
    return this
  }

  /** Radians: about Y, upward, and leaning to the left. */
  face(heading: number, pitch: number, roll = 0): this {
    this.quaternion.setFromEuler(this.#angles.set(pitch, heading, roll))
    return this
  }

  lookAlong({ x, y, z }: Vector3, roll = 0): this {
    return this.face(headingOf(x, z), Math.atan2(y, Math.sqrt(x * x + z * z)), roll)
  }

  /** Turns it about its own axes, in the order of `face`. */
  turn(yaw: number, pitch: number, roll: number): this {
    this.quaternion.multiply(this.#turn.setFromEuler(this.#angles.set(pitch, yaw, roll)))
    return this
  }

  /** Moves it along its own axes. */
  shift(right: number, up: number, ahead: number): this {
    this.position.add(this.#way.set(right, up, -ahead).applyQuaternion(this.quaternion))
    return this
  }
}
