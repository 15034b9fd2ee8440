import type { Vector3 } from 'three/webgpu'
import type { Deadline, Slices } from '../../base/deadline.js'
import { pagesFor, type PagePool } from './pages.js'
import { Quads } from './quads.js'
import type { Sites } from './sites.js'
import { drawSite, estimate, type Detail, type Tile } from './tiles.js'

/** Metres that the camera moves before tiles are sorted again. */
const RESORT = 4
/** A detail is kept to this many times its reach, so that a camera on the border does not rebuild it. */
const KEEP = 1.2
/** A tile whose estimate is this many times a detail's whole allowance is not built to find out. */
const HOPELESS = 4

/** Metres from the camera within which buildings have each of the finer details. */
export type Reach = Readonly<Record<'shell' | 'relief', number>>

/** Builds tiles from the nearest outward. When pages run out, the furthest give theirs up. */
export class Streamer {
  /** Tiles built so far. */
  loads = 0
  readonly #quads = new Quads()
  readonly #sortedAt = { x: NaN, y: NaN, z: NaN }
  #reach: Reach = { shell: 0, relief: 0 }
  /** The first tile that may lack each detail. */
  readonly #next = { mass: 0, shell: 0, relief: 0 }
  /** Pages that a tile was found to need, so that one with no room is not built again to find out. */
  readonly #needs = { mass: new Map<Tile, number>(), shell: new Map<Tile, number>(), relief: new Map<Tile, number>() }
  readonly #free: Record<Detail, number>
  #job: Slices | null = null
  #busy = true

  /** @param allowance The pages that each detail may take. */
  constructor(
    readonly tiles: Tile[],
    private readonly sites: Sites,
    private readonly pool: PagePool,
    private readonly allowance: Readonly<Record<Detail, number>>,
  ) {
    this.#free = { ...allowance }
  }

  get settled(): boolean {
    return !this.#busy
  }

  /** @param eye The camera, with its height from the pavement.  */
  update(eye: Vector3, reach: Reach, deadline: Deadline): void {
    const sorted = this.#sortedAt
    const moved = (eye.x - sorted.x) ** 2 + (eye.y - sorted.y) ** 2 + (eye.z - sorted.z) ** 2
    if (!(moved < RESORT ** 2) || reach !== this.#reach) this.#sort(eye, reach)
    // One slice at least, so that a frame with no time left still gets somewhere.
    do {
      this.#job ??= this.#choose()
      this.#busy = this.#job !== null
      if (this.#job?.next().done) this.#job = null
    } while (this.#busy && !deadline.passed)
  }

  #sort({ x, y, z }: Vector3, reach: Reach): void {
    Object.assign(this.#sortedAt, { x, y, z })
    this.#reach = reach
    for (const tile of this.tiles) {
      const { bounds } = tile
      const [dx, dz] = [Math.max(bounds[0] - x, 0, x - bounds[2]), Math.max(bounds[1] - z, 0, z - bounds[3])]
      tile.distance = Math.sqrt(dx * dx + dz * dz + Math.max(y - tile.top, 0) ** 2)
      if (tile.distance > reach.shell * KEEP) this.#drop(tile, 'shell')
      if (tile.distance > reach.relief * KEEP) this.#drop(tile, 'relief')
    }
    this.tiles.sort((a, b) => a.distance - b.distance)
    this.#next.mass = this.#next.shell = this.#next.relief = 0
  }

  #choose(): Slices | null {
    const mass = this.#lacking('mass', Infinity)
    if (mass) return this.#build(mass, 'mass')
    const shell = this.#lacking('shell', this.#reach.shell)
    const relief = this.#lacking('relief', this.#reach.relief)
    if (shell && !(relief && relief.distance < shell.distance)) return this.#build(shell, 'shell')
    return relief && this.#build(relief, 'relief')
  }

  #lacking(detail: Detail, reach: number): Tile | null {
    for (; this.#next[detail] < this.tiles.length; this.#next[detail]++) {
      const tile = this.tiles[this.#next[detail]]
      if (tile.distance > reach) break
      const needs = this.#needs[detail].get(tile) ?? 0
      // One that is too large for the whole pool must not keep the rest out.
      if (tile[detail] || needs > this.allowance[detail]) continue
      return this.#makeRoom(tile, detail, needs) ? tile : null
    }
    return null
  }

  *#build(tile: Tile, detail: Detail): Slices {
    const likely = pagesFor(tile.sites.reduce((sum, site) => sum + estimate(site)[detail], 0))
    if (likely > this.allowance[detail] * HOPELESS) return void this.#needs[detail].set(tile, likely)
    this.#quads.begin(tile.x, tile.z)
    for (const site of tile.sites) yield* drawSite(this.#quads, site, this.sites, detail)
    const pages = pagesFor(this.#quads.count)
    this.#needs[detail].set(tile, pages)
    if (pages > this.allowance[detail] || !this.#makeRoom(tile, detail, pages)) return
    tile[detail] = this.pool.store(this.#quads)
    this.#free[detail] -= pages
    this.loads++
  }

  #makeRoom(tile: Tile, detail: Detail, pages: number): boolean {
    const [tiles, free] = [this.tiles, this.#free]
    for (let i = tiles.length - 1; free[detail] < pages && tiles[i].distance > tile.distance; i--)
      this.#drop(tiles[i], detail)
    return free[detail] >= pages
  }

  #drop(tile: Tile, detail: Detail): void {
    const slots = tile[detail]
    if (!slots) return
    this.pool.release(slots)
    this.#free[detail] += slots.length
    tile[detail] = null
  }
}
