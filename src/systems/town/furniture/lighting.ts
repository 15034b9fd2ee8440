import type { DataTexture } from 'three/webgpu'
import { createLampMap } from '../../../shaders/lampLight.js'
import { LAMP_HEIGHT } from '../../../shaders/town/floorLayout.js'
import { clamp, smoothstep } from '../../base/math.js'
import type { Stage } from '../../stage/stage.js'
import type { Survey } from '../survey/survey.js'
import type { Item, Items } from './items.js'
import { TREE } from './treeModel.js'

/** The most texels along the map, and metres along one. In a larger town the map follows the camera. */
const MAP = { side: 1024, texel: 1 } as const
/** Metres that a lamp's light reaches, and the share of a full map right under it. */
const POOL = { radius: 15, peak: 0.8 } as const
/** How far shade reaches: in crowns from a tree, and in metres from a bench. */
const SHADE = { tree: 1.35, bench: 1.1 } as const
/** The heights of the sun between which lamps come on, and how much earlier in the deepest gloom. */
const DUSK = { lit: 0.02, unlit: 0.1, gloom: 0.25 } as const

/** Lights a town's lamps at dusk, and publishes their light and the trees' shade for every material. */
export class Lighting {
  readonly #map: DataTexture
  readonly #side: number
  /** The map's corner. */
  #x = Infinity
  #z = Infinity

  constructor(
    private readonly stage: Stage,
    private readonly items: Items,
    private readonly survey: Survey,
  ) {
    const { reach } = survey.footprint
    const span = Math.max(reach[2] - reach[0], reach[3] - reach[1]) / MAP.texel
    this.#side = Math.min(Math.ceil(span / 4) * 4, MAP.side)
    this.#map = createLampMap(this.#side)
  }

  update(): void {
    const { view, uniforms, world } = this.stage
    const { reach } = this.survey.footprint
    const metres = this.#side * MAP.texel
    const x = clamp(view.position.x - metres / 2, reach[0], Math.max(reach[2] - metres, reach[0]))
    const z = clamp(view.position.z - metres / 2, reach[1], Math.max(reach[3] - metres, reach[1]))
    if (Math.max(Math.abs(x - this.#x), Math.abs(z - this.#z)) > metres / 8) this.#paint(x, z)
    const lit = 1 - smoothstep(DUSK.lit, DUSK.unlit, uniforms.sunDirection.value.y - DUSK.gloom * world.climate.gloom)
    uniforms.lamps.map.value = this.#map
    uniforms.lamps.place.value.set(this.#x - view.origin.x, this.#z - view.origin.z, 1 / metres, lit)
  }

  /** Puts the lamps out. The map is freed by `dispose`. */
  leave(): void {
    const { map, place, unlit } = this.stage.uniforms.lamps
    map.value = unlit
    place.value.setScalar(0)
  }

  dispose(): void {
    this.#map.dispose()
  }

  #paint(x: number, z: number): void {
    const data = this.#map.image.data as Uint8Array
    this.#x = Math.floor(x / MAP.texel) * MAP.texel
    this.#z = Math.floor(z / MAP.texel) * MAP.texel
    data.fill(0)
    for (const lamp of this.items.lamps) {
      this.#stamp(lamp, POOL.radius, (texel, share) => {
        const slant = 1 + ((share * POOL.radius) / LAMP_HEIGHT) ** 2
        const light = (POOL.peak * (1 - share * share) ** 2) / (slant * Math.sqrt(slant))
        data[texel] = Math.min(Math.sqrt(data[texel] ** 2 + light * 255 ** 2) + 0.5, 255)
      })
    }
    const shade = (texel: number, share: number): void => {
      data[texel + 1] += (255 - data[texel + 1]) * (1 - smoothstep(0.2, 1, share))
    }
    for (const tree of this.items.trees) this.#stamp(tree, TREE.radius * tree.width * SHADE.tree, shade)
    for (const bench of this.items.benches) this.#stamp(bench, SHADE.bench, shade)
    this.#map.needsUpdate = true
  }

  /** Visits the texels round an item, each with its distance as a share of the radius. */
  #stamp({ x, z }: Item, radius: number, visit: (texel: number, share: number) => void): void {
    const side = this.#side
    const [u, v, reach] = [(x - this.#x) / MAP.texel - 0.5, (z - this.#z) / MAP.texel - 0.5, radius / MAP.texel]
    for (let row = Math.max(Math.ceil(v - reach), 0); row < Math.min(v + reach, side); row++) {
      for (let column = Math.max(Math.ceil(u - reach), 0); column < Math.min(u + reach, side); column++) {
        const share = Math.sqrt((column - u) ** 2 + (row - v) ** 2) / reach
        if (share < 1) visit((row * side + column) * 2, share)
      }
    }
  }
}
