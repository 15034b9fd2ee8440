import type { Deadline, Slices } from '../base/deadline.js'
import { distanceToSquare, touchesSquare, type Region } from '../base/region.js'
import { LOOKAHEAD, type Level } from './levels.js'
import type { Patch, PatchStore } from './patches.js'

/** Chooses the patches that cover the ground round the camera, and samples those that it lacks. */
export class Quadtree {
  /** The first `count` cover the ground without overlap. A patch stands in for children that are not all there. */
  readonly chosen: Patch[] = []
  count = 0
  /** Patches that were missing or stale when it last stopped. */
  pending = Infinity
  /** Those of them that the world waits for. */
  awaited = Infinity
  #changes = 0
  /** What has changed in the patch being loaded since it began. It is finished all the same, or it might never be. */
  #overtaken = 0
  /** Whether every chosen patch is of the level that it should be, and up to date, so that all their edges meet. */
  seamless = false
  #loading: Slices | null = null
  /** The patch being loaded, or else the one most wanted. */
  readonly #next = { depth: 0, column: 0, row: 0 }
  #urgency = Infinity
  #x = 0
  #z = 0

  constructor(
    private readonly levels: readonly Level[],
    private readonly store: PatchStore,
    private readonly deadline: Deadline,
  ) {}

  update(x: number, z: number): void {
    if (this.pending === 0 && x === this.#x && z === this.#z) return
    this.#x = x
    this.#z = z
    const next = this.#next
    const { size, range } = this.levels[next.depth]
    const parent = distanceToSquare(x, z, (next.column >> 1) * size * 2, (next.row >> 1) * size * 2, size * 2)
    if (parent > range + LOOKAHEAD * size) this.#loading = null

    this.#choose()
    for (let first = true; this.pending > 0 && (first || !this.deadline.passed); first = false) {
      if (!this.#loading) this.#overtaken = 0
      this.#loading ??= this.store.load(this.levels[next.depth], next.column, next.row)
      if (!this.#loading.next().done) return
      this.#loading = null
      const patch = this.store.find(this.levels[next.depth], next.column, next.row)!
      if ((patch.stale = this.#overtaken)) patch.staleness.mark(this.#changes)
      this.#choose()
    }
  }

  invalidate(region: Region, what: number): void {
    this.store.invalidate(region, what, ++this.#changes)
    const { depth, column, row } = this.#next
    const { size } = this.levels[depth]
    if (touchesSquare(region, (column - 1) * size, (row - 1) * size, 3 * size)) this.#overtaken |= what
    this.pending = Math.max(this.pending, 1)
  }

  #choose(): void {
    this.count = this.pending = this.awaited = 0
    this.#urgency = Infinity
    this.seamless = true
    const depth = this.levels.length - 1
    const { size, range } = this.levels[depth]
    for (let row = Math.floor((this.#z - range) / size); row * size <= this.#z + range; row++) {
      for (let column = Math.floor((this.#x - range) / size); column * size <= this.#x + range; column++) {
        const patch = this.#distance(size, column, row) < range ? this.#want(depth, column, row) : null
        if (patch) this.#descend(patch, depth)
      }
    }
  }

  #descend(patch: Patch, depth: number): void {
    const finer = depth > 0 ? this.levels[depth - 1] : null
    const distance = this.#distance(patch.level.size, patch.column, patch.row)
    let children = 0
    if (finer && distance < finer.range + LOOKAHEAD * finer.size) {
      for (let i = 0; i < 4; i++)
        if (this.#want(depth - 1, patch.column * 2 + (i & 1), patch.row * 2 + (i >> 1))) children++
    }
    if (patch.stale || (finer && children < 4 && distance < finer.range)) this.seamless = false
    if (!finer || children < 4 || distance >= finer.range) this.chosen[this.count++] = patch
    else
      for (let i = 0; i < 4; i++)
        this.#descend(this.store.find(finer, patch.column * 2 + (i & 1), patch.row * 2 + (i >> 1))!, depth - 1)
  }

  /** Finds a patch. One that is missing or stale competes to be loaded next, by how large it looks. */
  #want(depth: number, column: number, row: number): Patch | null {
    const level = this.levels[depth]
    const patch = this.store.find(level, column, row)
    if (patch && !patch.stale) return patch
    this.pending++
    if (patch?.staleness.awaited ?? true) this.awaited++
    const apparent = this.#distance(level.size, column, row) / level.size
    const urgency = patch?.staleness.urgency(apparent) ?? apparent
    if (!this.#loading && urgency < this.#urgency) {
      this.#urgency = urgency
      this.#next.depth = depth
      this.#next.column = column
      this.#next.row = row
    }
    return patch
  }

  #distance(size: number, column: number, row: number): number {
    return distanceToSquare(this.#x, this.#z, column * size, row * size, size)
  }
}
