import type { InstancedBufferGeometry } from 'three/webgpu'
import { CORNER_ROW, PATCH_ATTRIBUTES } from '../../shaders/terrain.js'
import { distanceToSquare } from '../base/region.js'
import { InstanceList } from '../stage/instanceList.js'
import type { View } from '../stage/view.js'
import { createPieceGeometry, PIECE_CELLS, SURFACE_INDICES } from './geometry.js'
import { PATCH_CELLS } from './levels.js'
import type { Patch } from './patches.js'
import type { Quadtree } from './quadtree.js'

/** Metres. Stands in for a morph that never starts, which a shader cannot subtract from. */
const NEVER = 1e9

/** The instances of the terrain's one draw: the pieces of the chosen patches that are in view. */
export class PieceList {
  readonly geometry: InstancedBufferGeometry = createPieceGeometry()
  readonly #instances: InstanceList
  #count = 0

  constructor(patches: number) {
    this.#instances = new InstanceList(this.geometry, PATCH_ATTRIBUTES, patches * 4)
  }

  write({ chosen, count, seamless }: Quadtree, view: View): void {
    this.#count = 0
    for (let i = 0; i < count; i++) {
      const patch = chosen[i]
      const { level, low, high } = patch
      const x = patch.column * level.size
      const z = patch.row * level.size
      if (low > high || !view.sees(x, z, level.size, low, high)) continue
      if (distanceToSquare(view.position.x, view.position.z, x, z, level.size) >= level.range) {
        this.#add(patch, view, 0, 2)
        continue
      }
      const half = level.size / 2
      for (let quarter = 0; quarter < 4; quarter++) {
        const right = quarter & 1
        const below = quarter >> 1
        if (view.sees(x + right * half, z + below * half, half, low, high))
          this.#add(patch, view, (right + below * CORNER_ROW) * PIECE_CELLS, 1)
      }
    }
    this.#instances.commit(this.#count)
    this.geometry.setDrawRange(0, seamless ? SURFACE_INDICES : Infinity)
  }

  #add({ level, column, row, slot }: Patch, view: View, firstCorner: number, stride: number): void {
    const { data } = this.#instances
    const out = this.#count++ * PATCH_ATTRIBUTES.length * 4
    data[out] = column * level.size - view.origin.x
    data[out + 1] = row * level.size - view.origin.z
    data[out + 2] = level.size / PATCH_CELLS
    data[out + 3] = slot
    data[out + 4] = Math.min(level.morphStart, NEVER)
    data[out + 5] = level.morphStart < NEVER ? level.range : 2 * NEVER
    data[out + 6] = firstCorner
    data[out + 7] = stride
  }
}
