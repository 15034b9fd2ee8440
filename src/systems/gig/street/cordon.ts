import { measureGap, type Gap } from '../../ground/obstacle.js'
import type { Solid } from '../../ground/obstacles.js'
import type { Spot } from '../../plan/plan.js'
import type { Scope } from '../../world/scope.js'
import type { Standing } from './line.js'

/** Metres: to each side of the line, and above the ground. */
const SIZE = { radius: 0.28, height: 1.7 } as const
/** Metres over the ground from which an obstacle cannot be stood on. */
const STEP = 0.25
/** Radians within which places lie in one straight stretch. */
const STRAIGHT = 1e-3

/** Makes the part of a line that people stand in an obstacle, so that passers-by and the player go round all of it. */
export class Cordon {
  readonly #removers: (() => void)[] = []
  #line: readonly Standing[] | null = null
  #last = -1
  readonly #found: Solid[] = []
  readonly #gap: Gap = { distance: 0.5, x: 0.5, z: 0.5 }

  constructor(private readonly scope: Scope) {}

  cover(line: readonly Standing[], last: number): void {
    if (line === this.#line && last === this.#last) return
    const { obstacles, ground } = this.scope
    this.clear()
    this.#line = line
    this.#last = last
    for (let from = 0, to = 0; to <= last; to++) {
      if (to < last && (to === from || Math.abs(line[to + 1].heading - line[to].heading) < STRAIGHT)) continue
      const outline = from === to ? [line[to].at] : [line[from].at, line[to].at]
      const top = (ground.heightAt(...line[to].at) || 0) + SIZE.height
      this.#removers.push(obstacles.add({ outline, radius: SIZE.radius, top }))
      from = to
    }
  }

  /** Whether no obstacle but this one is where someone would stand. */
  readonly isFree = (spot: Spot): boolean => {
    const { obstacles, ground } = this.scope
    const floor = ground.heightAt(spot[0], spot[1]) || 0
    for (let k = obstacles.near(spot[0], spot[1], SIZE.radius, this.#found) - 1; k >= 0; k--) {
      const solid = this.#found[k]
      if (solid.indoors || solid.top < floor + STEP || solid.bottom > floor + SIZE.height || this.#owns(solid)) continue
      if (measureGap(solid, spot[0], spot[1], this.#gap).distance < SIZE.radius) return false
    }
    return true
  }

  #owns({ outline: [corner], radius }: Solid): boolean {
    return radius === SIZE.radius && !!this.#line?.some(({ at }) => at[0] === corner[0] && at[1] === corner[1])
  }

  clear(): void {
    this.#line = null
    for (const remove of this.#removers.splice(0)) remove()
  }
}
