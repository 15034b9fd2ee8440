import { Vector3 } from 'three/webgpu'
import { clamp } from '../base/math.js'
import { Clearance } from '../ground/clearance.js'
import type { Scope } from '../world/scope.js'

/** Metres that a ray advances by: this share of how far it has come, within these bounds. Then its hit is halved in on. */
const STRIDE = { share: 0.12, least: 1, most: 12, halvings: 5 } as const
/** Metres of a bolt's own radius. */
const GRAZE = 0.05
/** Metres over the ground within which a hit is on the ground. */
const ON_GROUND = 0.6

/** The ground and what stands on it, as craft and bolts meet them. */
export class Scenery {
  #clearance: Clearance
  readonly #point = new Vector3()

  constructor(scope: Scope) {
    this.#clearance = new Clearance(scope)
  }

  /** A pursuit that is outside every location goes with the film. */
  moveTo(scope: Scope): void {
    if (scope !== this.#clearance.scope) this.#clearance = new Clearance(scope)
  }

  /**
   * The height that something of a radius must be over at a point: Infinity in a wall with no top, and −Infinity over
   * a hole.
   */
  floorAt(point: Vector3, radius: number): number {
    const floor = this.#clearance.floorAt(point.x, point.z, radius, point.y + radius)
    return this.#clearance.wall ? Infinity : floor
  }

  isGround({ x, y, z }: Vector3): boolean {
    return y - this.#clearance.scope.ground.heightAt(x, z) < ON_GROUND
  }

  /** Metres along a unit vector to the first thing in the way, or Infinity if there is none within `far`. */
  cast(from: Vector3, direction: Vector3, far: number): number {
    for (let clear = 0; clear < far;) {
      let inside = Math.min(clear + clamp(clear * STRIDE.share, STRIDE.least, STRIDE.most), far)
      if (!this.#solid(from, direction, inside)) {
        clear = inside
        continue
      }
      for (let i = 0; i < STRIDE.halvings; i++) {
        const middle = (clear + inside) / 2
        if (this.#solid(from, direction, middle)) inside = middle
        else clear = middle
      }
      return clear
    }
    return Infinity
  }

  #solid(from: Vector3, direction: Vector3, along: number): boolean {
    const point = this.#point.copy(from).addScaledVector(direction, along)
    return point.y < this.floorAt(point, GRAZE)
  }
}
