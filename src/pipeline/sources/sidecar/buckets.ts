import { TOLERANCE } from './format.js'

/** A search then crosses a wall along any one axis only half of the time. */
const CELL = 4 * TOLERANCE

const cellOf = (value: number): number => Math.floor(value / CELL)

/** Points in spatial buckets, for finding the nearest one within the tolerance. */
export class Buckets {
  readonly #heads: Int32Array
  readonly #next: Int32Array
  readonly #sizes: Uint32Array

  /** `positions` has three numbers a point. None is in a bucket until it is added. */
  constructor(private readonly positions: Float32Array) {
    this.#next = new Int32Array(positions.length / 3)
    this.#heads = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.#next.length + 1))).fill(-1)
    this.#sizes = new Uint32Array(this.#heads.length)
  }

  /** Gives the number of points that its bucket now holds. */
  add(point: number): number {
    const { positions } = this
    const [x, y, z] = [positions[point * 3], positions[point * 3 + 1], positions[point * 3 + 2]]
    const bucket = this.#bucketOf(cellOf(x), cellOf(y), cellOf(z))
    this.#next[point] = this.#heads[bucket]
    this.#heads[bucket] = point
    return ++this.#sizes[bucket]
  }

  /** Gives −1 where there is none. */
  nearest(x: number, y: number, z: number, within = TOLERANCE): number {
    // Far out, and at infinity, the next cell's number is this one's.
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 2 ** 50 * CELL)) return -1
    const { positions } = this
    let [found, least] = [-1, within * within]
    for (let i = cellOf(x - within); i <= cellOf(x + within); i++)
      for (let j = cellOf(y - within); j <= cellOf(y + within); j++)
        for (let k = cellOf(z - within); k <= cellOf(z + within); k++)
          for (let point = this.#heads[this.#bucketOf(i, j, k)]; point >= 0; point = this.#next[point]) {
            const at = point * 3
            const square = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2
            if (square > least) continue
            found = point
            least = square
          }
    return found
  }

  #bucketOf(i: number, j: number, k: number): number {
    let hash = 0
    for (const cell of [i, j, k]) {
      hash = Math.imul(hash ^ cell, 0x9e3779b1)
      hash ^= hash >>> 15
    }
    return hash & (this.#heads.length - 1)
  }
}
