import { isOpen } from '../../plan/hours.js'
import type { LaidPlace } from '../../plan/layout.js'
import type { Climate } from '../../world/climate.js'
import type { Barriers } from './barriers.js'
import { boxOf, Cells } from './cells.js'
import { draw, STREAM, streamOf } from './chance.js'
import type { Network } from './network.js'
import type { People } from './people.js'
import { lengthOf } from './units.js'

/** Metres: from which a place draws walkers, the mat before its door, and the step inside over which they dissolve. */
export const DOOR = { reach: 18, mat: 0.8, depth: 0.6 } as const
/** Metres from which people who go home, or come out, use a door. */
export const HOME_REACH = 26
/** Metres past the end of a shopfront from which its window is noticed. */
const WINDOW_REACH = 4
/** Metres of the narrowest shopfront that has room for a window beside its door. */
const LEAST_FRONTAGE = 2.5
/** Beside a shop, how often a home is visited. */
const HOME_PULL = 0.15
/** How many times as far a door seems once it has been passed. */
const PASSED = 3
const CELL = 16

/** The places of a town as people use them. */
export class Doors {
  /** The unit vector out of each door, and its mat. */
  readonly outX: Float64Array
  readonly outZ: Float64Array
  readonly matX: Float64Array
  readonly matZ: Float64Array
  readonly x: Float64Array
  readonly z: Float64Array
  /** The piece that each is reached from, or −1. */
  readonly piece: Int32Array
  /** The tick until which someone is in the doorway. */
  readonly busyUntil: Int32Array
  /** How strongly each draws walkers. */
  readonly pull: Float32Array
  /** Whether a gig is on in it. It is open then whatever its hours, and is nobody's way home. */
  readonly booked: Uint8Array
  /** Whether that gig lets people walk straight in. */
  readonly welcoming: Uint8Array
  /** The tick from which the next of its audience may come out. */
  readonly nextOut: Int32Array
  /** Rises whenever anyone goes in or out. */
  version = 0
  readonly #keys: Int32Array
  readonly #byId: Map<string, number>
  readonly #cells: Cells

  constructor(
    readonly places: readonly LaidPlace[],
    network: Network,
    barriers: Barriers,
    private readonly climate: Climate,
  ) {
    this.x = Float64Array.from(places, ({ door }) => door[0])
    this.z = Float64Array.from(places, ({ door }) => door[1])
    this.outX = Float64Array.from(places, ({ facing }) => -Math.sin(facing))
    this.outZ = Float64Array.from(places, ({ facing }) => -Math.cos(facing))
    this.matX = this.x.map((x, place) => x + this.outX[place] * DOOR.mat)
    this.matZ = this.z.map((z, place) => z + this.outZ[place] * DOOR.mat)
    this.piece = Int32Array.from(places, ({ walk, door }, place) => {
      const piece = network.pieceOf(walk, ...door)
      const [x, z] = [this.matX[place], this.matZ[place]]
      if (piece < 0 || barriers.clearance(x, z) < DOOR.mat / 4) return -1
      network.within(piece, x, z)
      return barriers.between(x, z, network.x, network.z) ? -1 : piece
    })
    this.busyUntil = new Int32Array(places.length)
    this.booked = new Uint8Array(places.length)
    this.welcoming = new Uint8Array(places.length)
    this.nextOut = new Int32Array(places.length)
    this.pull = Float32Array.from(places, ({ kind }) => (kind === 'home' ? HOME_PULL : 1))
    this.#keys = Int32Array.from(places, ({ id }) => streamOf(id))
    this.#byId = new Map(places.map(({ id }, place) => [id, place]))
    this.#cells = new Cells(
      CELL,
      places.flatMap(({ door }) => boxOf(...door, ...door, HOME_REACH)),
    )
  }

  /** −1 for an id that no place has. */
  indexOf(id: string): number {
    return this.#byId.get(id) ?? -1
  }

  isOpen(place: number): boolean {
    return this.booked[place] === 1 || isOpen(this.places[place].hours, this.climate.hour, this.climate.day)
  }

  /** An open place that someone might turn in at, or −1. Near ones and those ahead are the likelier. */
  choose(people: People, i: number, goingHome: boolean): number {
    const { starts, items } = this.#cells
    const cell = this.#cellOf(people, i)
    let best = -1
    let least = Infinity
    for (let k = starts[cell]; k < starts[cell + 1]; k++) {
      const place = items[k]
      const toX = this.x[place] - people.x[i]
      const toZ = this.z[place] - people.z[i]
      const distance = lengthOf(toX, toZ)
      if (this.piece[place] < 0 || distance > (goingHome ? HOME_REACH : DOOR.reach)) continue
      const whim = draw(people.key[i] ^ this.#keys[place], STREAM.door, people.beat[i])
      const passed = toX * people.wishX[i] + toZ * people.wishZ[i] < 0
      const cost = distance * (whim + 0.2) * (goingHome ? 1 : (passed ? PASSED : 1) / this.pull[place])
      if (cost >= least || !this.isOpen(place)) continue
      if (this.booked[place] && (goingHome || !this.welcoming[place])) continue
      best = place
      least = cost
    }
    return best
  }

  /** The place whose shopfront someone is nearest to, if they are passing one, or −1. */
  windowBy(people: People, i: number): number {
    const { starts, items } = this.#cells
    const cell = this.#cellOf(people, i)
    let best = -1
    let least = WINDOW_REACH
    for (let k = starts[cell]; k < starts[cell + 1]; k++) {
      const place = items[k]
      const fromX = people.x[i] - this.x[place]
      const fromZ = people.z[i] - this.z[place]
      const out = fromX * this.outX[place] + fromZ * this.outZ[place]
      if (out < 0 || out > least || this.piece[place] < 0) continue
      const { frontage } = this.places[place]
      const beyond = Math.abs(fromX * this.outZ[place] - fromZ * this.outX[place]) - frontage / 2
      const distance = lengthOf(out, Math.max(beyond, 0))
      if (frontage < LEAST_FRONTAGE || distance >= least) continue
      best = place
      least = distance
    }
    return best
  }

  #cellOf({ x, z }: People, i: number): number {
    return this.#cells.cell(this.#cells.line(x[i]), this.#cells.line(z[i]))
  }
}
