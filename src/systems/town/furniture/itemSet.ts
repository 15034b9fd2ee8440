import type { InstancedBufferGeometry } from 'three/webgpu'
import { ITEM_ATTRIBUTES } from '../../../shaders/town/furniture.js'
import { distanceToSquare } from '../../base/region.js'
import { InstanceList } from '../../stage/instanceList.js'
import type { View } from '../../stage/view.js'
import type { Item } from './items.js'

/** One level of detail. */
export interface Tier {
  geometry: InstancedBufferGeometry
  /** Metres from the camera at which it ends. */
  range: number
  /** The most that it draws. Those left over go to the next tier. */
  most: number
}

/** Items in one square of ground. */
interface Plot {
  x: number
  z: number
  items: Item[]
}

/** Metres along a plot. */
const PLOT = 32
/** Metres that an item may reach out of its plot and above the ground. */
const EXTENT = { out: 5, up: 13 } as const
/** Metres from the camera within which an item out of view may still cast a shadow into it. */
const SHADOW_RANGE = 30

/** Things of one kind, drawn as instances in one draw a tier. */
export class ItemSet {
  readonly #plots: Plot[]
  readonly #lists: InstanceList[]
  readonly #counts: Int32Array
  /** What `draw` was given. As arguments they would be boxed for each item. */
  #level = 0.5
  #detail = 0.5

  constructor(
    items: readonly Item[],
    readonly tiers: readonly Tier[],
  ) {
    const plots = new Map<string, Plot>()
    for (const item of items) {
      const [x, z] = [item.x, item.z].map((metres) => Math.floor(metres / PLOT) * PLOT)
      const plot = plots.get(`${x} ${z}`) ?? { x, z, items: [] }
      plots.set(`${x} ${z}`, plot)
      plot.items.push(item)
    }
    this.#plots = [...plots.values()]
    this.#lists = tiers.map(
      ({ geometry, most }) => new InstanceList(geometry, ITEM_ATTRIBUTES, Math.min(most, items.length + 1)),
    )
    this.#counts = new Int32Array(tiers.length)
  }

  /** Lists what is in view. `detail` scales every range. */
  draw(view: View, level: number, detail: number): void {
    const { position } = view
    const range = this.tiers[this.tiers.length - 1].range * detail
    this.#level = level
    this.#detail = detail
    this.#counts.fill(0)
    for (let i = 0; i < this.#plots.length; i++) {
      const { x, z, items } = this.#plots[i]
      const distance = distanceToSquare(position.x, position.z, x, z, PLOT)
      if (distance > range) continue
      if (
        distance < SHADOW_RANGE ||
        view.sees(x - EXTENT.out, z - EXTENT.out, PLOT + 2 * EXTENT.out, level, level + EXTENT.up)
      )
        for (let j = 0; j < items.length; j++) this.#add(items[j], view)
    }
    for (let tier = 0; tier < this.tiers.length; tier++) this.#lists[tier].commit(this.#counts[tier])
  }

  #add(item: Item, { position, origin }: View): void {
    const { tiers } = this
    const level = this.#level
    const detail = this.#detail
    const distance = Math.sqrt((item.x - position.x) ** 2 + (level - position.y) ** 2 + (item.z - position.z) ** 2)
    let tier = 0
    while (tier < tiers.length && (distance > tiers[tier].range * detail || this.#counts[tier] === tiers[tier].most))
      tier++
    if (tier === tiers.length) return
    const { data } = this.#lists[tier]
    const out = this.#counts[tier]++ * ITEM_ATTRIBUTES.length * 4
    data[out] = item.x - origin.x
    data[out + 1] = level - item.depth
    data[out + 2] = item.z - origin.z
    data[out + 3] = item.heading
    data[out + 4] = item.width
    data[out + 5] = item.height
    data[out + 6] = item.hue
    data[out + 7] = item.phase
  }
}
