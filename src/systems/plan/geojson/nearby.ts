import type { Spot } from '../plan.js'
import { boundsOf } from './shapes.js'

/** Metres. */
const CELL = 24
const ROW = 2 ** 16

/** Finds things by where they are. It may return some that are further off than was asked. */
export class Nearby<T> {
  private readonly cells = new Map<number, T[]>()

  private keys(spots: readonly Spot[], reach: number): number[] {
    const [minX, minZ, maxX, maxZ] = boundsOf(spots, reach).map((edge) => Math.floor(edge / CELL))
    const keys: number[] = []
    for (let z = minZ; z <= maxZ; z++) for (let x = minX; x <= maxX; x++) keys.push(z * ROW + x)
    return keys
  }

  add(item: T, spots: readonly Spot[], reach = 0): void {
    for (const key of this.keys(spots, reach)) {
      const cell = this.cells.get(key)
      if (cell) cell.push(item)
      else this.cells.set(key, [item])
    }
  }

  find(spots: readonly Spot[], reach = 0): T[] {
    const found = new Set<T>()
    for (const key of this.keys(spots, reach)) for (const item of this.cells.get(key) ?? []) found.add(item)
    return [...found]
  }
}

/** The item that costs least. One whose cost is infinite is never chosen. */
export function cheapest<T>(items: Iterable<T>, costOf: (item: T) => number): T | undefined {
  let best: T | undefined
  let least = Infinity
  for (const item of items) {
    const cost = costOf(item)
    if (cost < least) [best, least] = [item, cost]
  }
  return best
}
