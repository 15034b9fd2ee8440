import { instanceIndex, int } from 'three/tsl'
import type { InstancedBufferGeometry, Vector4 } from 'three/webgpu'
import {
  CAST_RANGE,
  CELL,
  HYSTERESIS,
  LEAST_PIXELS,
  LIST,
  LISTS,
  MESH_TIERS,
  RECORD_VECTORS,
} from '../../shaders/figures/layout.js'
import type { FigureSource, FigureUniforms } from '../../shaders/figures/source.js'
import { clamp } from '../base/math.js'
import type { View } from '../stage/view.js'
import { RECORD_FLOATS } from './recordWriter.js'
import { Sheet } from './sheet.js'
import type { Sorter } from './sorter.js'

const tierAt = (edges: Vector4, pixels: number): number =>
  pixels > edges.x ? 0 : pixels > edges.y ? 1 : pixels > edges.z ? 2 : 3

/** WebGL2: the CPU fills the lists that the sort kernel would, and plain instanced draws show them. */
export class CpuSorter implements Sorter {
  readonly name = 'cpu'
  readonly source: FigureSource
  readonly kernels = []
  readonly #records: Sheet
  readonly #lists: Sheet
  readonly #lengths = new Int32Array(LISTS)
  /** Each slot's last tier, or −1. */
  readonly #tiers: Int8Array

  /** @param holdsTiers Whether a figure keeps its tier until it is well past the edge. */
  constructor(
    readonly pageSlots: number,
    private readonly uniforms: FigureUniforms,
    private readonly holdsTiers = true,
  ) {
    this.#records = new Sheet('Backlot figure records', 4, 2 * pageSlots * RECORD_VECTORS)
    this.#lists = new Sheet('Backlot figure lists', 1, LISTS * pageSlots)
    this.#tiers = new Int8Array(pageSlots).fill(-1)
    this.source = {
      slot: (list) =>
        this.#lists
          .read(list.mul(int(pageSlots)).add(instanceIndex.toInt()))
          .x.toInt()
          .toVar(),
      records: this.#records.read,
    }
  }

  get records(): Float32Array {
    return this.#records.data
  }

  sort(page: number, count: number, view: View): void {
    const { records, pageSlots } = this
    const { position, origin, planes } = view
    const edges = this.uniforms.edges.value
    const shadow = this.uniforms.shadow.value
    const casting = this.uniforms.casting.value > 0
    const tiers = this.#tiers
    this.#lengths.fill(0)
    for (let slot = 0, at = page * pageSlots * RECORD_FLOATS; slot < count; slot++, at += RECORD_FLOATS) {
      const last = tiers[slot]
      tiers[slot] = -1
      if (records[at + 5] === 0) continue
      const x = records[at]
      const y = records[at + 1]
      const z = records[at + 2]
      const height = records[at + 3]
      const distance = Math.sqrt(
        (x + origin.x - position.x) ** 2 + (y - position.y) ** 2 + (z + origin.z - position.z) ** 2,
      )
      const pixels = height / (view.pixelSize + view.pixelAngle * distance)
      const slack = last < 0 || !this.holdsTiers ? 0 : HYSTERESIS
      const tier = (tiers[slot] = clamp(last, tierAt(edges, pixels * (1 + slack)), tierAt(edges, pixels * (1 - slack))))

      let seen = pixels > LEAST_PIXELS.figure
      let casts = casting && distance < CAST_RANGE[1] && pixels > LEAST_PIXELS.caster
      for (let side = 0; side < 4 && (seen || casts); side++) {
        const plane = planes[side]
        const feet = plane.x * x + plane.y * y + plane.z * z + plane.w + height * edges.w
        if (feet + plane.y * height * CELL.middle > 0) continue
        seen = false
        casts &&= feet + (plane.x * shadow.x + plane.z * shadow.z) * height > 0
      }
      if (seen) this.#append(tier, slot)
      if (seen && pixels > LEAST_PIXELS.disc) this.#append(LIST.discs, slot)
      if (casts) this.#append(LIST.casters, slot)
      if (records[at + 7] > 0 && (seen || casts))
        this.#append(tier < MESH_TIERS - 1 ? LIST.nearUmbrellas : LIST.farUmbrellas, slot)
    }
    this.#records.upload(page * pageSlots * RECORD_VECTORS, count * RECORD_VECTORS)
    for (let list = 0; list < LISTS; list++) this.#lists.upload(list * pageSlots, this.#lengths[list])
  }

  aim(geometry: InstancedBufferGeometry, list: number): void {
    geometry.instanceCount = this.#lengths[list]
  }

  async lengths(): Promise<number[]> {
    return [...this.#lengths]
  }

  dispose(): void {
    this.#records.dispose()
    this.#lists.dispose()
  }

  #append(list: number, slot: number): void {
    this.#lists.data[list * this.pageSlots + this.#lengths[list]++] = slot
  }
}
