/** A claim on something that is shared. */
export interface Lease<T> {
  readonly value: T
  release(): void
}

/** Things that are made for their first user and freed after their last. */
export class Pool<T> {
  readonly #held = new Map<unknown, { value: T; users: number }>()

  constructor(private readonly free: (value: T) => void) {}

  lease(key: unknown, make: () => T): Lease<T> {
    const held = this.#held.get(key) ?? { value: make(), users: 0 }
    this.#held.set(key, held)
    held.users++
    // StrictMode and a change of props let go and take again at once, which must not load anything twice.
    const release = (): void =>
      queueMicrotask(() => {
        if (--held.users > 0) return
        this.#held.delete(key)
        this.free(held.value)
      })
    return { value: held.value, release }
  }
}
