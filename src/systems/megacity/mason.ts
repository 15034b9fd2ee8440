import { FINISH, PIECE_FLOATS, TRIM } from '../../shaders/megacity/layout.js'
import { draw } from '../base/random.js'
import { CAPACITIES, LIST, type Ward } from './ward.js'

/** Stacks pieces into a ward. It keeps the outline and the look of the next piece, so that nothing is allocated. */
export class Mason {
  x = 0
  z = 0
  /** The height at which the next piece starts. */
  y = 0
  halfX = 0
  halfZ = 0
  list: number = LIST.boxes
  own = 0
  accent = 0
  lit = 1
  cool = 0
  style = 0
  trim: number = TRIM.none
  #ward!: Ward
  #key = 0
  #draws = 0

  begin(ward: Ward, key: number): void {
    this.#ward = ward
    this.#key = key
    this.#draws = ward.top = 0
    ward.counts.fill(0)
  }

  /** The ward's next random number. */
  range(min = 0, max = 1): number {
    return min + draw(this.#key, 0, this.#draws++) * (max - min)
  }

  chance(share: number): boolean {
    return this.range() < share
  }

  outline(x: number, z: number, halfX: number, halfZ: number, y: number): void {
    this.x = x
    this.z = z
    this.halfX = halfX
    this.halfZ = halfZ
    this.y = y
  }

  narrow(x: number, z = x): void {
    this.halfX *= x
    this.halfZ *= z
  }

  /** Adds a piece up to a height, and moves on to its top. */
  raise(top: number, finish: number = FINISH.windows, taperX = 1, taperZ = taperX, fall = 0): void {
    const { counts, lists } = this.#ward
    if (counts[this.list] < CAPACITIES[this.list]) {
      const data = lists[this.list]
      let i = counts[this.list]++ * PIECE_FLOATS
      data[i++] = this.x
      data[i++] = this.z
      data[i++] = this.y
      data[i++] = top
      data[i++] = this.halfX
      data[i++] = this.halfZ
      data[i++] = taperX
      data[i++] = taperZ
      data[i++] = this.own + (this.list === LIST.details ? 1 : 0)
      data[i++] = finish
      data[i++] = this.accent
      data[i++] = this.lit
      data[i++] = fall
      data[i++] = finish === FINISH.windows ? this.trim : TRIM.none
      data[i++] = this.cool
      data[i] = this.style
      this.#ward.top = Math.max(this.#ward.top, top)
    }
    this.y = top
    this.narrow(taperX, taperZ)
  }

  /** Puts a light on top of the last piece. */
  beacon(searchlight = false): void {
    const { counts, lists } = this.#ward
    if (counts[LIST.beacons] === CAPACITIES[LIST.beacons]) return
    const data = lists[LIST.beacons]
    let i = counts[LIST.beacons]++ * 4
    data[i++] = this.x
    data[i++] = this.z
    data[i++] = this.y + 1
    data[i] = this.own + (searchlight ? 1 : 0)
  }
}
