import type { Vector3 } from 'three/webgpu'
import { measureGap, type Gap } from '../ground/obstacle.js'
import type { Solid } from '../ground/obstacles.js'
import type { Scope } from '../world/scope.js'

/** How a standing body is shaped, in metres. */
export interface Build {
  radius: number
  height: number
  /** The highest edge that it walks up without a jump. */
  stride: number
}

/** Of a body's radius: how far past an edge it may stand. */
const LEDGE = 0.6
/** Rounds of pushing out, which a corner needs more than one of. */
const ROUNDS = 4
/** Metres. A cast advances at least this, and ends within a tenth of it. */
const LEAST_STEP = 0.02
/** Height over the ground times this is taken as distance from it, which holds on slopes up to 60°. */
const SLANT = 0.5

/** The ground and the obstacles round one point, as a body or a camera meets them. */
export class Surroundings {
  readonly #solids: Solid[] = []
  #count = 0
  readonly #gap: Gap = { distance: 0, x: 0, z: 0 }

  constructor(private readonly scope: Scope) {}

  /** Takes in what is within some metres of a point. The other methods see only that. */
  survey({ x, z }: Vector3, reach: number): void {
    this.#count = this.scope.obstacles.near(x, z, reach, this.#solids)
  }

  /** The highest top that a body could be standing on, or −Infinity. */
  topUnder({ x, y, z }: Vector3, { radius, stride }: Build): number {
    let highest = -Infinity
    for (let i = 0; i < this.#count; i++) {
      const solid = this.#solids[i]
      if (
        solid.top <= y + stride &&
        solid.top > highest &&
        measureGap(solid, x, z, this.#gap).distance < LEDGE * radius
      )
        highest = solid.top
    }
    return highest
  }

  /** The lowest underside above a body's waist, or Infinity. */
  ceilingOver({ x, y, z }: Vector3, { radius, height }: Build): number {
    let lowest = Infinity
    for (let i = 0; i < this.#count; i++) {
      const solid = this.#solids[i]
      if (
        solid.bottom > y + height / 2 &&
        solid.bottom < lowest &&
        measureGap(solid, x, z, this.#gap).distance < LEDGE * radius
      )
        lowest = solid.bottom
    }
    return lowest
  }

  /** Pushes a body out of the sides that it overlaps, and takes away its velocity into them. Returns whether it is clear. */
  pushOut(position: Vector3, velocity: Vector3, { radius, height, stride }: Build): boolean {
    for (let round = 0; round <= ROUNDS; round++) {
      let deepest = 0
      for (let i = 0; i < this.#count; i++) {
        const solid = this.#solids[i]
        if (solid.top <= position.y + stride || solid.bottom >= position.y + height - 1e-6) continue
        const { distance, x, z } = measureGap(solid, position.x, position.z, this.#gap)
        const depth = radius - distance
        if (!(depth > 1e-9)) continue
        deepest = Math.max(deepest, depth)
        position.x += x * depth
        position.z += z * depth
        const into = Math.min(velocity.x * x + velocity.z * z, 0)
        velocity.x -= x * into
        velocity.z -= z * into
      }
      if (deepest < 1e-3) return true
    }
    return false
  }

  /** How far a ball can go from a point along a unit vector, up to `length`. */
  cast(from: Vector3, direction: Vector3, length: number, radius: number): number {
    // A ball that starts against something may leave along it.
    const size = Math.min(radius, 0.9 * this.#clearance(from, direction, 0))
    if (!(size > 0)) return length
    let clear = 0
    let along = 0
    for (let room = LEAST_STEP; room >= 0; room = this.#clearance(from, direction, along) - size) {
      if (along === length) return length
      clear = along
      along = Math.min(along + Math.max(clear > 0 ? room : 0, LEAST_STEP), length)
    }
    while (along - clear > LEAST_STEP / 10) {
      const middle = (clear + along) / 2
      if (this.#clearance(from, direction, middle) >= size) clear = middle
      else along = middle
    }
    return clear
  }

  #clearance(from: Vector3, direction: Vector3, along: number): number {
    const x = from.x + direction.x * along
    const y = from.y + direction.y * along
    const z = from.z + direction.z * along
    const overGround = y - this.scope.ground.heightAt(x, z)
    // Close to the ground its height counts in full, so that a camera may come down as low as its own radius.
    let least = Number.isNaN(overGround) ? 1 : Math.max(Math.min(overGround, 0.5), overGround * SLANT)
    for (let i = 0; i < this.#count; i++) {
      const solid = this.#solids[i]
      const across = measureGap(solid, x, z, this.#gap).distance
      const up = Math.max(solid.bottom - y, y - solid.top)
      least = Math.min(least, across > 0 && up > 0 ? Math.sqrt(across * across + up * up) : Math.max(across, up))
    }
    return least
  }
}
