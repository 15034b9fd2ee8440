import { Mesh, type Material } from 'three/webgpu'
import { createFurnitureMaterial, createHaloMaterial } from '../../../shaders/town/furniture.js'
import { clamp } from '../../base/math.js'
import type { Stage } from '../../stage/stage.js'
import { NORMAL_SPREAD } from '../../stage/view.js'
import { createBenchModel, createHaloModel, createLampModel, createRailingModel } from './ironwork.js'
import type { Items } from './items.js'
import { ItemSet } from './itemSet.js'
import { createTreeModel } from './treeModel.js'

/** For each level of detail: leaves on a bough, metres to which it is used, and the most that are drawn. */
const TREE_TIERS = [
  { leaves: 170, range: 38, most: 96 },
  { leaves: 26, range: 150, most: 768 },
  { leaves: 0, range: 2000, most: 16384 },
] as const
const LAMPS = { range: 260, most: 2048 } as const
const HALOS = { range: 2000, most: 16384 } as const
const BENCHES = { range: 160, most: 1024 } as const
const RAILINGS = { range: 200, most: 2048 } as const
/** How far each quality, and a long lens, moves those ranges. */
const DETAIL = { minimal: 0.6, low: 0.7, medium: 0.85, high: 1, ultra: 1.4 } as const
const MAX_ZOOM = 3

/** A town's trees, lamps, benches and railings. */
export class Furniture {
  readonly meshes: Mesh[]
  readonly #solids: ItemSet[]
  readonly #halos: ItemSet

  constructor(
    private readonly stage: Stage,
    { trees, lamps, benches, railings }: Items,
  ) {
    this.#halos = new ItemSet(lamps, [{ ...HALOS, geometry: createHaloModel() }])
    this.#solids = [
      new ItemSet(
        trees,
        TREE_TIERS.map((tier) => ({ ...tier, geometry: createTreeModel(tier.leaves) })),
      ),
      new ItemSet(benches, [{ ...BENCHES, geometry: createBenchModel() }]),
      new ItemSet(lamps, [{ ...LAMPS, geometry: createLampModel() }]),
    ]
    if (railings.length > 0) this.#solids.push(new ItemSet(railings, [{ ...RAILINGS, geometry: createRailingModel() }]))
    const meshesOf = ({ tiers }: ItemSet, material: Material, casts: boolean): Mesh[] =>
      tiers.map(({ geometry }, tier) =>
        // The last tier of trees lies beyond the sun's shadow map.
        Object.assign(new Mesh(geometry, material), { castShadow: casts && tier < TREE_TIERS.length - 1 }),
      )
    const material = createFurnitureMaterial(stage.uniforms)
    this.meshes = [
      ...this.#solids.flatMap((set) => meshesOf(set, material, true)),
      ...meshesOf(this.#halos, createHaloMaterial(stage.uniforms), false),
    ]
  }

  draw(level: number): void {
    const { view, quality, uniforms } = this.stage
    const detail = DETAIL[quality] * (view.spread > 0 ? clamp(NORMAL_SPREAD / view.spread, 1, MAX_ZOOM) : 1)
    for (const set of this.#solids) set.draw(view, level, detail)
    this.#halos.draw(view, level, uniforms.lamps.place.value.w > 0 ? detail : 0)
  }
}
