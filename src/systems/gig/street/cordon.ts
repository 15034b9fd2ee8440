import type { Scope } from '../../world/scope.js'
import type { Standing } from './line.js'

/** Metres: to each side of the line, and above the ground. */
const SIZE = { radius: 0.28, height: 1.7 } as const
/** Radians within which places lie in one straight stretch. */
const STRAIGHT = 1e-3

/** Makes the part of a line that people stand in an obstacle, so that passers-by and the player go round all of it. */
export class Cordon {
  readonly #removers: (() => void)[] = []
  #line: readonly Standing[] | null = null
  #last = -1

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

  clear(): void {
    this.#line = null
    for (const remove of this.#removers.splice(0)) remove()
  }
}
