import type { Vector3 } from 'three/webgpu'
import { TAU } from '../base/math.js'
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
/** Metres within which a way out is looked for, and the bearings tried. */
export const ESCAPE = 40
const SPOKES = 12

/** The obstacles round one point, as a standing body meets them. */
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

  /** Moves a body to the nearest place, on widening rings, where it is clear. Needs a survey of `ESCAPE` metres. */
  escape(position: Vector3, velocity: Vector3, build: Build): void {
    const { x, z } = position
    for (let ring = 0; ring < ESCAPE; ring += build.radius + ring / 8) {
      for (let i = 0; i < (ring > 0 ? SPOKES : 1); i++) {
        position.x = x + ring * Math.cos((i * TAU) / SPOKES)
        position.z = z + ring * Math.sin((i * TAU) / SPOKES)
        if (this.pushOut(position, velocity, build)) return
      }
    }
    position.x = x
    position.z = z
  }
}
