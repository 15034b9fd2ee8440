/** A list of listeners. */
export class Signal<T = void> {
  readonly #listeners = new Set<(value: T) => void>()

  /** Adds a listener, and returns the function that removes it. */
  subscribe(listener: (value: T) => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  emit(value: T): void {
    for (const listener of this.#listeners) listener(value)
  }
}
