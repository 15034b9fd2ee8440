import { Vector2 } from 'three/webgpu'
import { clamp } from '../base/math.js'
import type { Move } from './director.js'
import type { Pose } from './pose.js'

/** At a strength of 1 and the picture's edge: metres that the camera shifts, and radians that it turns back. */
const REACH = { shift: 0.35, turn: 0.035 } as const
/** Real seconds in which it follows the pointer, and a difference too small to see. */
const LAG = 0.25
const ARRIVED = 1e-4

/** Leans the camera toward the pointer. */
export class Parallax implements Move {
  readonly owns = false
  readonly #lean = new Vector2()
  readonly #goal = new Vector2()

  get busy(): boolean {
    return this.#lean.x !== 0 || this.#lean.y !== 0
  }

  /** Returns whether it is still on its way. @param pointer From −1 to 1, rightward and upward. */
  follow(pointer: { x: number; y: number }, strength: number, seconds: number): boolean {
    const goal = this.#goal.set(clamp(pointer.x, -1, 1), clamp(pointer.y, -1, 1)).multiplyScalar(strength)
    this.#lean.lerp(goal, 1 - Math.exp(-seconds / LAG))
    if (this.#lean.distanceTo(goal) < ARRIVED) this.#lean.copy(goal)
    return !this.#lean.equals(goal)
  }

  apply(pose: Pose): void {
    const { x, y } = this.#lean
    pose.shift(x * REACH.shift, y * REACH.shift, 0).turn(x * REACH.turn, -y * REACH.turn, 0)
  }
}
