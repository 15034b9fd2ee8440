import type { Vector3 } from 'three/webgpu'
import { measureGap, type Gap } from './obstacle.js'
import type { Solid } from './obstacles.js'
import type { Scope } from '../world/scope.js'

/** Metres. A march advances at least this, and ends within a tenth of it. */
const LEAST_STEP = 0.02
/** Height over the ground times this is taken as distance from it, which holds on slopes up to 60°. */
const SLANT = 0.5
/** Metres across. A post or a trunk this thin may pass between the camera and its target. */
const THIN = 0.9

/** Finds how far a camera can back away from its target before it meets the ground or an obstacle. */
export class Sightline {
  readonly #solids: Solid[] = []
  #count = 0
  readonly #gap: Gap = { distance: 0, x: 0, z: 0 }
  #from!: Vector3
  #direction!: Vector3

  /** @param radius Metres that the camera keeps clear. */
  constructor(
    private readonly scope: Scope,
    private readonly radius: number,
  ) {}

  /** Metres from a point along a unit vector, up to `length`. */
  clearLength(from: Vector3, direction: Vector3, length: number): number {
    const solids = this.#solids
    const near = this.scope.obstacles.near(from.x, from.z, length + this.radius, solids)
    this.#from = from
    this.#direction = direction
    this.#count = 0
    // What the target is inside of is its own body, as a car's is.
    for (let i = 0; i < near; i++)
      if (this.#distanceTo(solids[i], from.x, from.y, from.z) > 0) solids[this.#count++] = solids[i]
    // A camera whose target is against something may leave along it.
    const size = Math.min(this.radius, 0.9 * this.#clearance(0, 0))
    if (!(size > 0)) return length
    let clear = this.#march(length, size)
    while (clear > 0 && this.#clearance(clear, 0) < size) clear -= LEAST_STEP
    return Math.max(clear, 0)
  }

  #march(length: number, size: number): number {
    let clear = 0
    let along = 0
    for (let room = 0; room >= 0; room = this.#clearance(along, THIN) - size) {
      if (along === length) return length
      clear = along
      along = Math.min(along + Math.max(room, LEAST_STEP), length)
    }
    while (along - clear > LEAST_STEP / 10) {
      const middle = (clear + along) / 2
      if (this.#clearance(middle, THIN) >= size) clear = middle
      else along = middle
    }
    return clear
  }

  #clearance(along: number, leastWidth: number): number {
    const x = this.#from.x + this.#direction.x * along
    const y = this.#from.y + this.#direction.y * along
    const z = this.#from.z + this.#direction.z * along
    const overGround = y - this.scope.ground.heightAt(x, z)
    // Close to the ground its height counts in full, so that a camera may come down as low as its own radius.
    let least = Number.isNaN(overGround) ? 1 : Math.max(Math.min(overGround, 0.5), overGround * SLANT)
    for (let i = 0; i < this.#count; i++)
      if (this.#solids[i].width >= leastWidth) least = Math.min(least, this.#distanceTo(this.#solids[i], x, y, z))
    return least
  }

  #distanceTo(solid: Solid, x: number, y: number, z: number): number {
    const across = measureGap(solid, x, z, this.#gap).distance
    const up = Math.max(solid.bottom - y, y - solid.top)
    return across > 0 && up > 0 ? Math.sqrt(across * across + up * up) : Math.max(across, up)
  }
}
