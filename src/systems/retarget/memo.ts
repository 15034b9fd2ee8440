/** Results kept by an owner and a key. They go with their owner, and only the latest few for each are kept. */
export class Memo<Owner extends object, Value> {
  readonly #entries = new WeakMap<Owner, Map<string, Value>>()

  constructor(private readonly limit: number) {}

  peek(owner: Owner, key: string): Value | undefined {
    return this.#entries.get(owner)?.get(key)
  }

  get(owner: Owner, key: string, make: () => Value): Value {
    const entries = this.#entries.get(owner) ?? new Map<string, Value>()
    const value = entries.get(key) ?? make()
    entries.delete(key)
    entries.set(key, value)
    if (entries.size > this.limit) entries.delete(entries.keys().next().value!)
    this.#entries.set(owner, entries)
    return value
  }
}
