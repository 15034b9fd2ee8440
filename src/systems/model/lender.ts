export interface Loan<T> {
  readonly item: T
  end(): void
}

/** Lets loads that overlap share a decoder and its workers, and frees it with the last of them. */
export class Lender<T extends { dispose(): unknown }> {
  readonly #lent = new Map<string, { item: T; loans: number }>()

  borrow(key: string, make: () => T): Loan<T> {
    const entry = this.#lent.get(key) ?? { item: make(), loans: 0 }
    this.#lent.set(key, entry)
    entry.loans++
    const end = (): void => {
      if (--entry.loans > 0) return
      this.#lent.delete(key)
      entry.item.dispose()
    }
    return { item: entry.item, end }
  }
}
