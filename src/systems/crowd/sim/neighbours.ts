import { BODY, GRID_CELL, type Grid } from './grid.js'
import type { People } from './people.js'

/** The most people that anyone has an eye on. */
export const WATCHED = 8
/** Ticks between looks round, a power of two. Those who were seen are followed in every step meanwhile. */
const LOOK_EVERY = 8
/** Metres ahead of a walker that the circle of their attention is centred, and its radius. */
const AHEAD = 1.2
const SIGHT = GRID_CELL / 2

/** Whom each person has an eye on: `counts[i]` of them, from `WATCHED × i` in `slots`. */
export class Neighbours {
  readonly slots: Int32Array
  readonly counts: Uint8Array
  readonly #distances = new Float64Array(WATCHED)

  constructor(
    private readonly people: People,
    private readonly grid: Grid,
  ) {
    this.slots = new Int32Array(WATCHED * people.capacity)
    this.counts = new Uint8Array(people.capacity)
  }

  isDue(i: number): boolean {
    return ((this.people.tick + i) & (LOOK_EVERY - 1)) < this.people.stride[i]
  }

  /** Looks round. In a crush, the nearest are kept. */
  look(i: number): void {
    const { people, grid, slots } = this
    const { first, next, bodies } = grid
    const distances = this.#distances
    const x = people.x[i]
    const z = people.z[i]
    const ahead = AHEAD / Math.max(Math.sqrt(people.vx[i] ** 2 + people.vz[i] ** 2), 0.7)
    const eyeX = x + people.vx[i] * ahead
    const eyeZ = z + people.vz[i] * ahead
    const column = Math.floor(eyeX / GRID_CELL - 0.5) | 0
    const row = Math.floor(eyeZ / GRID_CELL - 0.5) | 0
    const sight = SIGHT * SIGHT
    let count = 0
    for (let k = 0; k < 4; k++)
      for (let j = first[grid.cell(column + (k & 1), row + (k >> 1))]; j >= 0; j = next[j]) {
        const otherX = bodies[BODY * j]
        const otherZ = bodies[BODY * j + 1]
        if ((otherX - eyeX) ** 2 + (otherZ - eyeZ) ** 2 > sight || j === i) continue
        const squared = (otherX - x) ** 2 + (otherZ - z) ** 2
        let at = count
        if (count < WATCHED) count++
        else {
          at = 0
          for (let other = 1; other < WATCHED; other++) if (distances[other] > distances[at]) at = other
          if (distances[at] < squared) continue
        }
        distances[at] = squared
        slots[WATCHED * i + at] = j
      }
    this.counts[i] = count
  }
}
