import type { Region } from '../base/region.js'

/** Cells to a side before keys repeat. A repeat costs only time, since bounds are compared too. */
const SPAN = 1 << 14
/** What covers more cells than this is kept in one list that every search reads. */
const MOST_CELLS = 1024

interface Entry<T> {
  item: T
  bounds: Region
  /** The last search that met it. */
  seen: number
}

/** Finds things on the ground by their bounds. */
export class GridIndex<T> {
  private readonly cells = new Map<number, Entry<T>[]>()
  private readonly large: Entry<T>[] = []
  private readonly all: Entry<T>[] = []
  private searches = 0

  /** @param cell Metres. About the size of what is stored, or of a search. */
  constructor(private readonly cell = 16) {}

  add(item: T, bounds: Region): void {
    const entry = { item, bounds, seen: 0 }
    this.all.push(entry)
    if (this.isLarge(bounds)) return void this.large.push(entry)
    const { cell } = this
    for (let x = Math.floor(bounds[0] / cell); x * cell <= bounds[2]; x++)
      for (let z = Math.floor(bounds[1] / cell); z * cell <= bounds[3]; z++) {
        const list = this.cells.get(keyOf(x, z))
        if (list) list.push(entry)
        else this.cells.set(keyOf(x, z), [entry])
      }
  }

  /** Everything whose bounds meet a region, once each. */
  within(region: Region): T[] {
    const found: T[] = []
    this.searches++
    if (this.isLarge(region)) {
      this.gather(this.all, region, found)
      return found
    }
    const { cell } = this
    for (let x = Math.floor(region[0] / cell); x * cell <= region[2]; x++)
      for (let z = Math.floor(region[1] / cell); z * cell <= region[3]; z++) {
        const list = this.cells.get(keyOf(x, z))
        if (list) this.gather(list, region, found)
      }
    this.gather(this.large, region, found)
    return found
  }

  private isLarge(region: Region): boolean {
    return ((region[2] - region[0]) / this.cell + 1) * ((region[3] - region[1]) / this.cell + 1) > MOST_CELLS
  }

  private gather(list: readonly Entry<T>[], region: Region, found: T[]): void {
    for (let i = 0; i < list.length; i++) {
      const entry = list[i]
      const { bounds } = entry
      if (bounds[0] > region[2] || bounds[2] < region[0] || bounds[1] > region[3] || bounds[3] < region[1]) continue
      if (entry.seen === this.searches) continue
      entry.seen = this.searches
      found.push(entry.item)
    }
  }
}

function keyOf(x: number, z: number): number {
  return (x & (SPAN - 1)) * SPAN + (z & (SPAN - 1))
}
