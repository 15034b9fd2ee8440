import { Vector3 } from 'three/webgpu'
import { clamp, smoothstep } from '../base/math.js'
import { locatePoint, type Point } from '../base/objectRef.js'

/** A point that a body turns or reaches to, and how much. It eases in and out, and fades from where it last was. */
export class Aim {
  readonly point = new Vector3()
  #target: Point | null = null
  #wanted = 0
  #seconds = 0
  #level = 0
  #goal = 0
  readonly #found = new Vector3()

  get weight(): number {
    return smoothstep(0, 1, this.#level) * this.#wanted
  }

  get easing(): boolean {
    return this.#level !== this.#goal
  }

  set(target: Point | null, weight: number, fade: number): void {
    this.#target = target
    this.#seconds = fade
    if (target) this.#wanted = weight
  }

  update(seconds: number): void {
    const there = this.#target !== null && locatePoint(this.#target, this.#found)
    if (there) this.point.copy(this.#found)
    this.#goal = there ? 1 : 0
    const step = this.#seconds > 0 ? seconds / this.#seconds : 1
    this.#level = clamp(this.#level + (there ? step : -step), 0, 1)
  }
}
