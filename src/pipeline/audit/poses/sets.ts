/** Numbers below a count, in sets that can be joined. */
export class Sets {
  readonly #parents: Int32Array

  constructor(count: number) {
    this.#parents = Int32Array.from({ length: count }, (_, i) => i)
  }

  find(item: number): number {
    const parents = this.#parents
    while (parents[item] !== item) item = parents[item] = parents[parents[item]]
    return item
  }

  join(a: number, b: number): void {
    this.#parents[this.find(a)] = this.find(b)
  }

  /** The set whose members weigh most. */
  heaviest(members: Iterable<readonly [item: number, weight: number]>): number {
    const totals = new Float64Array(this.#parents.length)
    let best = 0
    for (const [item, weight] of members) {
      const set = this.find(item)
      totals[set] += weight
      if (totals[set] > totals[best]) best = set
    }
    return best
  }
}
