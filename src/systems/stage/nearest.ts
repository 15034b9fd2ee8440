/** Keeps the nearest few of what it is offered, nearest first, and makes no garbage. */
export class Nearest<T> {
  /** Only the first `count` are kept. */
  readonly items: (T | null)[]
  count = 0
  readonly #distances: Float64Array

  constructor(capacity: number) {
    this.items = Array.from({ length: capacity }, () => null)
    this.#distances = new Float64Array(capacity)
  }

  clear(): void {
    this.items.fill(null)
    this.count = 0
  }

  offer(item: T, distance: number): void {
    const { items } = this
    const distances = this.#distances
    if (this.count === items.length && distance >= distances[this.count - 1]) return
    this.count = Math.min(this.count + 1, items.length)
    let at = this.count - 1
    for (; at > 0 && distances[at - 1] > distance; at--) {
      items[at] = items[at - 1]
      distances[at] = distances[at - 1]
    }
    items[at] = item
    distances[at] = distance
  }
}
