import { measureGap, type Gap } from './obstacle.js'
import type { Obstacles, Solid } from './obstacles.js'
import type { Scope } from '../world/scope.js'

/** What a flying camera or craft must keep over, or go round, in one scope. */
export class Clearance {
  /** What the last question found that is too high to go over. */
  wall: Solid | null = null
  readonly #solids: Solid[] = []
  readonly #gap: Gap = { distance: 0, x: 0, z: 0 }

  constructor(readonly scope: Scope) {}

  /**
   * The highest ground or top within some metres of a point, or −Infinity over a hole. What starts above `under` is
   * passed beneath, and what reaches `highest` is left in `wall`.
   */
  floorAt(x: number, z: number, reach: number, under = Infinity, highest = Infinity): number {
    const { ground, obstacles, overhead, airspace } = this.scope
    let floor = airspace?.topAt(x, z, reach) ?? -Infinity
    for (let i = 0; i < 5; i++) {
      const out = i && reach / Math.SQRT2
      const height = ground.heightAt(x + (i & 1 ? out : -out), z + (i & 2 ? out : -out))
      if (height > floor) floor = height
    }
    this.wall = null
    return Math.max(
      floor,
      this.#topOf(obstacles, x, z, reach, under, highest),
      this.#topOf(overhead, x, z, reach, under, highest),
    )
  }

  #topOf(obstacles: Obstacles, x: number, z: number, reach: number, under: number, highest: number): number {
    let top = -Infinity
    for (let i = obstacles.near(x, z, reach, this.#solids) - 1; i >= 0; i--) {
      const solid = this.#solids[i]
      if (solid.top <= top || solid.bottom > under || measureGap(solid, x, z, this.#gap).distance >= reach) continue
      if (solid.top >= highest) this.wall = solid
      else top = solid.top
    }
    return top
  }
}
