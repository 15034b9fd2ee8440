import { DataArrayTexture, DataUtils, HalfFloatType, LinearFilter, type Vector3 } from 'three/webgpu'
import { ATLAS_LAYERS } from '../../../shaders/atlas.js'
import { BEYOND, GRASSY, PLANE_COUNT, PLANES, TILE_SIDE } from '../../../shaders/town/floorLayout.js'
import type { Deadline, Slices } from '../../base/deadline.js'
import { distanceToSquare } from '../../base/region.js'
import { REACH } from '../survey/surfaces.js'
import type { Survey } from '../survey/survey.js'
import type { Tracing } from '../survey/trace.js'
import { TILE_LENGTH, TilePainter } from './tilePainter.js'

/** Metres along the finest tiles. */
export const FINEST = 32
/** The slot of open country. */
export const BLANK = 0
/** Metres from the camera within which a tile gives way to its four children, by its size. Larger ones use their size. */
const SPLIT_RANGES: Readonly<Record<number, number>> = { 64: 72, 128: 170, 256: 420, 512: 800 }
/** Children are kept out to this many times that range. */
const KEEP = 1.15
/** Height counts for less than distance along the ground, since from above nothing is foreshortened. */
const HEIGHT_WEIGHT = 0.4

export class Tile {
  children: Tile[] | null = null
  /** Which of its pieces are not flat. */
  relief = 0
  /** The shapes that may reach it: its parent's, until it is painted. */
  near: Tracing | null = null

  /** @param slot −1 until it is painted. */
  constructor(
    readonly x: number,
    readonly z: number,
    readonly size: number,
    public slot: number,
  ) {}
}

/** The floor's tiles: fine near the camera and coarse far off, in a fixed pool of slots. */
export class TileTree {
  readonly texture: DataArrayTexture
  readonly root: Tile
  /** The first `count` cover the root without overlap. */
  readonly chosen: Tile[] = []
  count = 0
  /** Tiles that were wanted and missing when it last stopped. */
  pending = Infinity
  /** Tiles painted so far. */
  loads = 0
  readonly #data: Uint16Array
  readonly #free: number[]
  readonly #painter: TilePainter
  #loading: Slices | null = null
  /** The tile being painted, or else the one most wanted. */
  #next: Tile | null = null
  #urgency = Infinity
  #x = NaN
  #z = NaN
  #height = NaN

  constructor(
    private readonly survey: Survey,
    private readonly deadline: Deadline,
  ) {
    const [minX, minZ, maxX, maxZ] = survey.footprint.reach
    const [x, z] = [minX, minZ].map((edge) => Math.floor(edge / FINEST) * FINEST)
    this.root = new Tile(x, z, 2 ** Math.ceil(Math.log2(Math.max(maxX - x, maxZ - z))), -1)
    this.#painter = new TilePainter(survey, deadline)

    const slots = Math.max(1 + this.#countUnder(this.root, ATLAS_LAYERS - 1), 2)
    this.#free = Array.from({ length: slots - 1 }, (_, i) => slots - 1 - i)
    this.#data = new Uint16Array(slots * TILE_LENGTH)
    this.texture = Object.assign(new DataArrayTexture(this.#data, TILE_SIDE, TILE_SIDE * PLANE_COUNT, slots), {
      name: 'Backlot town floor',
      type: HalfFloatType,
      magFilter: LinearFilter,
      minFilter: LinearFilter,
    })
    this.#paintBlank()
  }

  /** @param level The floor's height. */
  update({ x, y, z }: Vector3, level: number): void {
    const height = Math.abs(y - level) * HEIGHT_WEIGHT
    if (this.pending === 0 && x === this.#x && z === this.#z && height === this.#height) return
    this.#x = x
    this.#z = z
    this.#height = height
    this.#choose()
    for (let first = true; this.pending > 0 && this.#next && (first || !this.deadline.passed); first = false) {
      const tile = this.#next
      this.#loading ??= this.#painter.paint(tile.x, tile.z, tile.size, tile.near ?? this.survey.tracing)
      if (!this.#loading.next().done) return
      this.#loading = null
      tile.slot = this.#free.pop()!
      tile.relief = this.#painter.relief
      tile.near = this.#painter.near
      this.#data.set(this.#painter.texels, tile.slot * TILE_LENGTH)
      this.#upload(tile.slot)
      this.loads++
      this.#choose()
    }
  }

  dispose(): void {
    this.texture.dispose()
  }

  #choose(): void {
    this.count = this.pending = 0
    this.#urgency = Infinity
    if (this.root.slot < 0) this.#want(this.root)
    else this.#descend(this.root)
    // With the pool full, parents stand in until the camera has moved on.
    if (this.#free.length === 0) this.pending = 0
  }

  #descend(tile: Tile): void {
    const range = SPLIT_RANGES[tile.size] ?? tile.size
    const distance = this.#distanceTo(tile)
    if (distance > range * KEEP) this.#prune(tile)
    let split = distance < range && tile.size > FINEST && tile.slot !== BLANK
    if (split) {
      tile.children ??= this.#childrenOf(tile)
      for (const child of tile.children) if (child.slot < 0) split = this.#want(child)
    }
    if (split) for (const child of tile.children!) this.#descend(child)
    else this.chosen[this.count++] = tile
  }

  #want(tile: Tile): false {
    this.pending++
    const urgency = (this.#distanceTo(tile) + 1) / tile.size
    if (!this.#loading && urgency < this.#urgency) {
      this.#urgency = urgency
      this.#next = tile
    }
    return false
  }

  #prune(tile: Tile): void {
    if (!tile.children) return
    for (const child of tile.children) {
      this.#prune(child)
      if (child.slot > BLANK) this.#free.push(child.slot)
      if (child === this.#next) this.#next = this.#loading = null
    }
    tile.children = null
  }

  #childrenOf({ x, z, size, near }: Tile): Tile[] {
    const half = size / 2
    return [0, 1, 2, 3].map((i) => {
      const [west, north] = [x + (i & 1) * half, z + (i >> 1) * half]
      const slot = this.survey.footprint.touches(west, north, half) ? -1 : BLANK
      return Object.assign(new Tile(west, north, half, slot), { near })
    })
  }

  /** How many tiles from one down have anything in them, up to a limit. */
  #countUnder(tile: Tile, most: number): number {
    if (tile.slot === BLANK || most <= 0) return 0
    const children = tile.size > FINEST ? this.#childrenOf(tile) : []
    return children.reduce((count, child) => count + this.#countUnder(child, most - count), 1)
  }

  #distanceTo({ x, z, size }: Tile): number {
    return Math.max(distanceToSquare(this.#x, this.#z, x, z, size), this.#height)
  }

  #paintBlank(): void {
    const plane = TILE_LENGTH / PLANE_COUNT
    this.#data.fill(DataUtils.toHalfFloat(REACH), 0, TILE_LENGTH)
    for (let i = 0; i < plane; i += 4) {
      this.#data[PLANES.edges * plane + i + 1] = DataUtils.toHalfFloat(BEYOND)
      this.#data[PLANES.frames * plane + i + 3] = DataUtils.toHalfFloat(GRASSY)
    }
    this.#upload(BLANK)
  }

  #upload(slot: number): void {
    this.texture.addLayerUpdate(slot)
    this.texture.needsUpdate = true
  }
}
