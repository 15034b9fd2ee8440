import type { Network } from './network.js'
import { lengthOf } from './units.js'

/** Shortest ways over the walks, by A*. Nobody stores a route: at each corner they ask for the next leg. */
export class Router {
  /** Metres from the corner to the target, after a search that found a way. */
  distance = 0.5
  readonly #cost: Float64Array
  readonly #via: Int32Array
  /** The search that last reached each corner, negated once the corner is settled. */
  readonly #seen: Int32Array
  readonly #heap: Int32Array
  readonly #keys: Float64Array
  #size = 0
  #search = 0
  #goal = 0

  constructor(private readonly network: Network) {
    const corners = network.cornerX.length
    this.#cost = new Float64Array(corners)
    this.#via = new Int32Array(corners)
    this.#seen = new Int32Array(corners)
    this.#heap = new Int32Array(network.start.length + 3)
    this.#keys = new Float64Array(network.start.length + 3)
  }

  /** The leg to take from a corner to reach a piece within some whole metres, or −1. */
  toward(goal: number, piece: number, limit: number): number {
    const { start, length, firstExit, exits } = this.network
    const search = ++this.#search
    this.#goal = goal
    this.#size = 0
    // It runs backward, so each corner learns the leg that leads on.
    for (let leg = 2 * piece; leg <= 2 * piece + 1; leg++) {
      this.#cost[start[leg]] = 0
      this.#push(leg)
    }
    while (this.#size > 0 && this.#keys[1] <= limit) {
      const corner = this.#pop()
      if (this.#seen[corner] === -search) continue
      this.#seen[corner] = -search
      this.distance = this.#cost[corner]
      if (corner === goal) return this.#via[corner]
      for (let k = firstExit[corner]; k < firstExit[corner + 1]; k++) {
        const back = exits[k] ^ 1
        const other = start[back]
        const cost = this.#cost[corner] + length[back >> 1]
        if (this.#seen[other] === -search || (this.#seen[other] === search && this.#cost[other] <= cost)) continue
        this.#cost[other] = cost
        this.#push(back)
      }
    }
    return -1
  }

  /** Queues the corner that a leg leaves. */
  #push(leg: number): void {
    const { start, cornerX, cornerZ } = this.network
    const corner = start[leg]
    const key =
      this.#cost[corner] + lengthOf(cornerX[corner] - cornerX[this.#goal], cornerZ[corner] - cornerZ[this.#goal])
    this.#seen[corner] = this.#search
    this.#via[corner] = leg
    let at = ++this.#size
    for (; at > 1 && this.#keys[at >> 1] > key; at >>= 1) this.#copy(at >> 1, at)
    this.#heap[at] = corner
    this.#keys[at] = key
  }

  #pop(): number {
    const keys = this.#keys
    const top = this.#heap[1]
    const last = this.#size--
    let at = 1
    for (let child = 2; child < last; child = 2 * at) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++
      if (keys[child] >= keys[last]) break
      this.#copy(child, at)
      at = child
    }
    this.#copy(last, at)
    return top
  }

  #copy(from: number, to: number): void {
    this.#heap[to] = this.#heap[from]
    this.#keys[to] = this.#keys[from]
  }
}
