import { BEACON_FLOATS, PIECE_FLOATS } from '../../shaders/megacity/layout.js'

/** The lists of a ward, by what draws them. Details are left out far off. */
export const LIST = { boxes: 0, prisms: 1, details: 2, beacons: 3 } as const
export const STRIDES = [PIECE_FLOATS, PIECE_FLOATS, PIECE_FLOATS, BEACON_FLOATS] as const
/** The most that each list of one ward holds. */
export const CAPACITIES = [320, 128, 320, 64] as const
/** How many times too large a list may be and still be used again. */
const SLACK = 1.25

/** What stands between four avenues, in metres from its corner of least X and Z. */
export class Ward {
  column = NaN
  row = NaN
  /** The height of the highest thing in it. */
  top = 0
  readonly counts = [0, 0, 0, 0]
  readonly lists: Float32Array[]

  /** @param roomy Whether it has room for any ward from the start. If not, it fits what is copied into it. */
  constructor(roomy: boolean) {
    this.lists = CAPACITIES.map((capacity, list) => new Float32Array(roomy ? capacity * STRIDES[list] : 0))
  }

  is(column: number, row: number): boolean {
    return this.column === column && this.row === row
  }

  copy(from: Ward): void {
    this.column = from.column
    this.row = from.row
    this.top = from.top
    for (let list = 0; list < STRIDES.length; list++) {
      const length = (this.counts[list] = from.counts[list]) * STRIDES[list]
      const room = this.lists[list].length
      // If it only grew, every slot would creep toward the largest ward there is, for as long as the camera travels.
      if (room < length || room > length * SLACK) this.lists[list] = new Float32Array(length)
      this.lists[list].set(from.lists[list].subarray(0, length))
    }
  }
}
