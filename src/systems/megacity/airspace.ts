import type { Vector3Like } from 'three/webgpu'
import { PIECE_FLOATS, WARD } from '../../shaders/megacity/layout.js'
import type { RandomStream } from '../base/random.js'
import type { Airspace } from '../world/airspace.js'
import type { CityPlan } from './plan.js'
import { flyAvenues } from './route.js'
import { LIST, Ward } from './ward.js'

/** Wards along each side of those that are remembered. A power of two. */
const SIDE = 4

/** The city as a camera must know it. It plans wards for itself, so what is streamed makes no difference. */
export class CityAirspace implements Airspace {
  readonly pace = 50
  readonly #wards = Array.from({ length: SIDE * SIDE }, () => new Ward(true))

  constructor(private readonly plan: CityPlan) {}

  /** It stays as it is until one that lies a multiple of four wards away is asked for. */
  wardAt(column: number, row: number): Ward {
    const ward = this.#wards[(column & (SIDE - 1)) * SIDE + (row & (SIDE - 1))]
    if (!ward.is(column, row)) this.plan.fill(ward, column, row)
    return ward
  }

  topAt(x: number, z: number, reach: number): number {
    if (reach * 2 > (SIDE - 1) * WARD) return this.plan.ceiling
    let top = -Infinity
    for (let column = Math.floor((x - reach) / WARD); column * WARD <= x + reach; column++)
      for (let row = Math.floor((z - reach) / WARD); row * WARD <= z + reach; row++) {
        const { lists, counts } = this.wardAt(column, row)
        for (let list = 0; list < LIST.beacons; list++) {
          const data = lists[list]
          for (let i = 0; i < counts[list] * PIECE_FLOATS; i += PIECE_FLOATS) {
            if (data[i + 3] <= top) continue
            const offX = Math.max(Math.abs(x - column * WARD - data[i]) - data[i + 4] * Math.max(data[i + 6], 1), 0)
            const offZ = Math.max(Math.abs(z - row * WARD - data[i + 1]) - data[i + 5] * Math.max(data[i + 7], 1), 0)
            if (offX * offX + offZ * offZ <= reach * reach) top = data[i + 3]
          }
        }
      }
    return top
  }

  route(random: RandomStream): Iterator<Vector3Like> {
    return flyAvenues(this.plan.key, random)
  }
}
