import { distanceToSquare } from '../../base/region.js'
import { closesLate } from '../../plan/hours.js'
import type { LaidPlace } from '../../plan/layout.js'
import { draw, mix, STREAM } from './chance.js'
import type { Network } from './network.js'
import { check, MAX_PEOPLE, sizeOf, type Settings } from './options.js'
import { lengthOf } from './units.js'

/** Metres along a chunk. */
export const CHUNK = 64
/** Metres past the radius at which a chunk is let go. */
const HYSTERESIS = 12
/** People to a metre of ordinary pavement, and to a square metre of an area. */
const DENSITY = { walk: 0.22, area: 0.1 } as const
/** What one place adds to its chunk's `shelter`. */
const SHELTER = { home: 0.1, other: 0.3 } as const
/** Slots for those who linger after their chunk has gone: a share of the rest, and some more. */
const SPARE = { share: 0.15, slots: 32 } as const

/** Chunks far apart may share a key only past 1,000 km. */
const keyOf = (column: number, row: number): number => ((column & 0x7fff) << 15) | (row & 0x7fff)

/** Who lives where, and which chunks are loaded. An area is one chunk that always is. */
export class Chunks {
  readonly column: number[] = []
  readonly row: number[] = []
  /** Everyone in the town has a number. Those of chunk `c` run from `firstPerson[c]`. */
  readonly firstPerson: Int32Array
  /** Whether it has a place that closes late. */
  readonly late: Uint8Array
  /** From 0 to 1: how much of its walks are within reach of somewhere to shelter. */
  readonly shelter: Float32Array
  readonly loaded: Uint8Array
  /** The loaded chunks are the first `liveCount` of these. */
  readonly live: Int32Array
  liveCount = 0
  /** Slots for the most people who can be about at once. */
  readonly capacity: number
  readonly #byKey = new Map<number, number>()
  /** Each chunk's pieces, and the running sum of their length × bustle. */
  readonly #pieces: number[][] = []
  readonly #sums: number[][] = []
  readonly #streams: boolean
  readonly #radius: number

  constructor(network: Network, places: readonly LaidPlace[], settings: Settings, seed: number) {
    this.#streams = !settings.area
    this.#radius = settings.radius
    this.#divide(network)
    const size = this.column.length
    this.late = new Uint8Array(size).fill(this.#streams ? 0 : 1)
    this.shelter = new Float32Array(size)
    this.loaded = new Uint8Array(size)
    this.live = new Int32Array(size)
    for (const { door, hours, kind } of places) {
      const chunk = this.at(Math.floor(door[0] / CHUNK), Math.floor(door[1] / CHUNK))
      if (chunk >= 0)
        this.shelter[chunk] = Math.min(this.shelter[chunk] + SHELTER[kind === 'home' ? 'home' : 'other'], 1)
      if (chunk >= 0 && closesLate(hours)) this.late[chunk] = 1
    }
    const people = this.#share(settings, seed)
    const most = this.#mostInRange(people, this.#radius + HYSTERESIS, 1)
    const inRange = this.#mostInRange(people, this.#radius, 0.5)
    if (settings.count === undefined && inRange > MAX_PEOPLE) {
      const fix = `That makes ${inRange} people, and the limit is ${MAX_PEOPLE}. Lower it${this.#streams ? ', or the radius' : ''}.`
      check.refuse('density', settings.density ?? (this.#streams ? DENSITY.walk : DENSITY.area), fix)
    }
    this.firstPerson = new Int32Array(size + 1)
    people.forEach((count, chunk) => (this.firstPerson[chunk + 1] = this.firstPerson[chunk] + count))
    this.capacity = Math.min(Math.ceil(most * (1 + SPARE.share)) + SPARE.slots, this.firstPerson[size], MAX_PEOPLE)
  }

  /** The chunk in a column and a row, or −1 where there is no walk. */
  at(column: number, row: number): number {
    return this.#byKey.get(keyOf(column, row)) ?? -1
  }

  sizeOf(chunk: number): number {
    return this.firstPerson[chunk + 1] - this.firstPerson[chunk]
  }

  /** One of a chunk's pieces, with the odds of its length × bustle. */
  pick(chunk: number, key: number, counter: number): number {
    const sums = this.#sums[chunk]
    const wanted = draw(key, STREAM.place, counter) * sums[sums.length - 1]
    let low = 0
    for (let high = sums.length - 1; low < high;) {
      const middle = (low + high) >> 1
      if (sums[middle] > wanted) high = middle
      else low = middle + 1
    }
    return this.#pieces[chunk][low]
  }

  /** Loads the chunks in range of a point, and lets go of those that are well out of it. */
  follow(focus: { readonly x: number; readonly z: number }): void {
    const { x, z } = focus
    if (!this.#streams) return this.#load(0)
    for (let k = this.liveCount - 1; k >= 0; k--) {
      const chunk = this.live[k]
      if (
        distanceToSquare(x, z, this.column[chunk] * CHUNK, this.row[chunk] * CHUNK, CHUNK) <=
        this.#radius + HYSTERESIS
      )
        continue
      this.loaded[chunk] = 0
      this.live[k] = this.live[--this.liveCount]
    }
    const reach = Math.ceil(this.#radius / CHUNK) | 0
    for (let down = -reach; down <= reach; down++)
      for (let across = -reach; across <= reach; across++) {
        const column = (Math.floor(x / CHUNK) | 0) + across
        const row = (Math.floor(z / CHUNK) | 0) + down
        if (distanceToSquare(x, z, column * CHUNK, row * CHUNK, CHUNK) < this.#radius) this.#load(this.at(column, row))
      }
  }

  #load(chunk: number): void {
    if (chunk < 0 || this.loaded[chunk]) return
    this.loaded[chunk] = 1
    this.live[this.liveCount++] = chunk
  }

  #divide({ start, cornerX, cornerZ, length, bustle }: Network): void {
    for (let piece = 0; piece < length.length; piece++) {
      const lineOf = (axis: Float64Array): number =>
        this.#streams ? Math.floor((axis[start[2 * piece]] + axis[start[2 * piece + 1]]) / 2 / CHUNK) | 0 : 0
      const [column, row] = [lineOf(cornerX), lineOf(cornerZ)]
      if (this.at(column, row) < 0) {
        this.#byKey.set(keyOf(column, row), this.column.length)
        this.column.push(column)
        this.row.push(row)
        this.#pieces.push([])
        this.#sums.push([])
      }
      const chunk = this.at(column, row)
      this.#pieces[chunk].push(piece)
      this.#sums[chunk].push((this.#sums[chunk].at(-1) ?? 0) + length[piece] * bustle[piece])
    }
  }

  /** How many live in each chunk. */
  #share({ area, count, density }: Settings, seed: number): number[] {
    if (area) {
      const size = area.holes.reduce((left, hole) => left - sizeOf(hole), sizeOf(area.outline))
      return [count ?? Math.round(Math.max(size, 0) * (density ?? DENSITY.area))]
    }
    const weights = this.#sums.map((sums) => sums.at(-1)!)
    if (count === undefined)
      return weights.map((weight, chunk) => {
        const rounding = draw(mix(seed, this.column[chunk]), STREAM.rounding, this.row[chunk])
        return Math.floor(weight * (density ?? DENSITY.walk) + rounding)
      })
    // Each chunk hands its fraction on, so that a town that is all in range has exactly the count.
    const scale = count / (this.#mostInRange(weights, this.#radius, 0.5) || 1)
    let sum = 0
    return weights.map((weight) => -Math.round(sum) + Math.round((sum += weight * scale)))
  }

  /** The greatest sum of some value of the chunks in range of any one. `roam` is 0.5 for a focus in its middle, and 1 for anywhere in it. */
  #mostInRange(values: readonly number[], radius: number, roam: number): number {
    const reach = Math.ceil(radius / CHUNK) + 1
    const gap = (lines: number): number => Math.max(Math.abs(lines) - roam, 0) * CHUNK
    let most = 0
    for (const chunk of values.keys()) {
      let sum = 0
      for (let down = -reach; down <= reach; down++)
        for (let across = -reach; across <= reach; across++)
          if (lengthOf(gap(across), gap(down)) <= radius)
            sum += values[this.at(this.column[chunk] + across, this.row[chunk] + down)] ?? 0
      most = Math.max(most, sum)
    }
    return most
  }
}
