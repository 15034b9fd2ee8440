import { BufferAttribute, InstancedBufferGeometry } from 'three/webgpu'
import { ATLAS_LAYERS } from '../../../shaders/atlas.js'
import { PAGE, PAGE_ATTRIBUTE } from '../../../shaders/town/buildingCodes.js'
import { InstanceList } from '../../stage/instanceList.js'
import { TileAtlas } from '../../stage/tileAtlas.js'
import { QUAD_FLOATS, type Quads } from './quads.js'

const PAGE_FLOATS = PAGE.quads * QUAD_FLOATS

export const pagesFor = (quads: number): number => Math.ceil(quads / PAGE.quads)

/** All the quads on the GPU, in pages of one size: any free page serves any tile, so nothing fragments or grows. */
export class PagePool {
  readonly atlas: TileAtlas
  /** Slot 0 stays empty. */
  readonly #free: number[] = []

  constructor(capacity: number) {
    this.atlas = new TileAtlas('Backlot buildings', 'rgba32', PAGE.side, capacity + 1)
    // A layer is what gets uploaded, so pages that are taken together should share one.
    for (let layer = ATLAS_LAYERS - 1; layer >= 0; layer--)
      for (let slot = layer || ATLAS_LAYERS; slot <= capacity; slot += ATLAS_LAYERS) this.#free.push(slot)
  }

  /** Copies quads into free pages, and returns their slots. */
  store({ data, count }: Quads): number[] {
    return Array.from({ length: pagesFor(count) }, (_, page) => {
      const slot = this.#free.pop()!
      const part = data.subarray(page * PAGE_FLOATS, Math.min((page + 1) * PAGE_FLOATS, count * QUAD_FLOATS))
      const start = this.atlas.offset(slot)
      this.atlas.data.set(part, start)
      this.atlas.data.fill(0, start + part.length, start + PAGE_FLOATS)
      this.atlas.upload(slot)
      return slot
    })
  }

  release(slots: readonly number[]): void {
    for (const slot of slots) this.#free.push(slot)
  }
}

/** The pages that one draw shows. */
export class PageList {
  readonly geometry = new InstancedBufferGeometry()
  readonly #instances: InstanceList
  #count = 0

  constructor(capacity: number) {
    const [corners, indices]: number[][] = [[], []]
    for (let quad = 0; quad < PAGE.quads; quad++) {
      const texel = quad * PAGE.texels
      for (let corner = 0; corner < 4; corner++) corners.push(texel % PAGE.side, Math.floor(texel / PAGE.side), corner)
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => quad * 4 + corner))
    }
    this.geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners), 3)).setIndex(indices)
    this.#instances = new InstanceList(this.geometry, [PAGE_ATTRIBUTE], capacity + 1)
    this.commit()
  }

  /** Adds pages whose tile's corner is at a point of local space. */
  add(slots: readonly number[], x: number, y: number, z: number): void {
    const { data } = this.#instances
    for (let i = 0; i < slots.length; i++) {
      const at = this.#count++ * 4
      data[at] = x
      data[at + 1] = y
      data[at + 2] = z
      data[at + 3] = slots[i]
    }
  }

  /** Draws what has been added. With nothing, it draws the empty page, so that its pipelines are made all the same. */
  commit(): void {
    if (this.#count === 0) this.#instances.data.fill(0, 0, 4)
    this.#instances.commit(Math.max(this.#count, 1))
    this.#count = 0
  }
}
