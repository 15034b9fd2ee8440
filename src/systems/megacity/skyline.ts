import type { InstancedBufferGeometry } from 'three/webgpu'
import { BEAM, PIECE_ATTRIBUTES, WARD } from '../../shaders/megacity/layout.js'
import type { Deadline } from '../base/deadline.js'
import { mix } from '../base/random.js'
import { InstanceList } from '../stage/instanceList.js'
import type { View } from '../stage/view.js'
import { createPrism, createSquares } from './geometry.js'
import type { CityPlan } from './plan.js'
import { LIST, STRIDES, Ward } from './ward.js'

/** Wards along each side of those that are kept. A power of two. */
const SIDE = 32
/** Metres from the camera beyond which no ward is drawn. */
export const MOST_REACH = (SIDE / 2 - 2) * WARD
/** Metres that a searchlight may reach out of its ward. */
const BEAM_MARGIN = BEAM.length * BEAM.lean

/** No detail starts higher, in metres. */
const DETAIL_TOP = 260
const SHOWN = { beams: 0, towers: 1, all: 2 } as const

/** Wards as steps from the camera's, nearest first, so that near towers hide far ones before those are shaded. */
function spiral(): [number, number][] {
  const side = SIDE - 1
  return Array.from({ length: side * side }, (_, i): [number, number] => [
    (i % side) - (side >> 1),
    Math.floor(i / side) - (side >> 1),
  ]).sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
}

/** One draw's instances. */
class Batch {
  readonly list: InstanceList
  count = 0

  constructor(
    readonly geometry: InstancedBufferGeometry,
    names: readonly string[],
    private readonly capacity: number,
  ) {
    this.list = new InstanceList(geometry, names, capacity)
  }

  add(ward: Ward, list: number, x: number, z: number): void {
    const [from, to, stride] = [ward.lists[list], this.list.data, STRIDES[list]]
    const length = Math.min(ward.counts[list], this.capacity - this.count) * stride
    const start = this.count * stride
    for (let i = 0; i < length; i++) to[start + i] = from[i]
    for (let i = start; i < start + length; i += stride) {
      to[i] += x
      to[i + 1] += z
    }
    this.count += length / stride
  }
}

/** Plans the wards in view, and lists their pieces for drawing. The lists are written only when the view's wards change. */
export class Skyline {
  readonly boxes = new Batch(createPrism(4), PIECE_ATTRIBUTES, 60_000)
  readonly prisms = new Batch(createPrism(8), PIECE_ATTRIBUTES, 8000)
  readonly beacons = new Batch(createSquares(1), ['beacon'], 8000)
  /** Wards in view that are still to be planned. */
  pending = 1
  readonly #steps = spiral()
  readonly #wards = Array.from({ length: SIDE * SIDE }, () => new Ward(false))
  readonly #draft = new Ward(true)
  readonly #chosen: Ward[] = []
  readonly #shown: number[] = []
  #signature = 0

  constructor(private readonly plan: CityPlan) {}

  /** @param detail Metres within which small things are drawn. */
  update(view: View, reach: number, detail: number, deadline: Deadline): void {
    const { position, origin } = view
    let signature = mix(origin.x, origin.z)
    let count = 0
    let planned = false
    this.pending = 0
    for (let i = 0; i < this.#steps.length; i++) {
      const column = Math.floor(position.x / WARD) + this.#steps[i][0]
      const row = Math.floor(position.z / WARD) + this.#steps[i][1]
      const offX = Math.max(Math.abs((column + 0.5) * WARD - position.x) - WARD / 2, 0)
      const offZ = Math.max(Math.abs((row + 0.5) * WARD - position.z) - WARD / 2, 0)
      const squared = offX * offX + offZ * offZ
      if (squared > reach * reach) continue
      const x = column * WARD
      const z = row * WARD
      const sky = this.plan.ceiling + BEAM.length
      if (!view.sees(x - BEAM_MARGIN, z - BEAM_MARGIN, WARD + 2 * BEAM_MARGIN, 0, sky)) continue
      const ward = this.#wards[(column & (SIDE - 1)) * SIDE + (row & (SIDE - 1))]
      if (!ward.is(column, row)) {
        if (planned && deadline.passed) {
          this.pending++
          continue
        }
        this.plan.fill(this.#draft, column, row)
        ward.copy(this.#draft)
        planned = true
      }
      const near = squared + Math.max(position.y - DETAIL_TOP, 0) ** 2 < detail * detail
      const shown = !view.sees(x, z, WARD, 0, ward.top) ? SHOWN.beams : near ? SHOWN.all : SHOWN.towers
      signature = mix(signature, i * 3 + shown)
      this.#shown[count] = shown
      this.#chosen[count++] = ward
    }
    signature = mix(mix(signature, Math.floor(position.x / WARD)), Math.floor(position.z / WARD))
    if (signature !== this.#signature) this.#write(count, origin.x, origin.z)
    this.#signature = signature
  }

  #write(count: number, originX: number, originZ: number): void {
    const { boxes, prisms, beacons } = this
    boxes.count = prisms.count = beacons.count = 0
    for (let i = 0; i < count; i++) {
      const ward = this.#chosen[i]
      const x = ward.column * WARD - originX
      const z = ward.row * WARD - originZ
      beacons.add(ward, LIST.beacons, x, z)
      if (this.#shown[i] === SHOWN.beams) continue
      boxes.add(ward, LIST.boxes, x, z)
      prisms.add(ward, LIST.prisms, x, z)
      if (this.#shown[i] === SHOWN.all) boxes.add(ward, LIST.details, x, z)
    }
    boxes.list.commit(boxes.count)
    prisms.list.commit(prisms.count)
    beacons.list.commit(beacons.count)
  }
}
