/** Bytes. */
const CACHE_LINE = 64

interface ArrayKind<T> {
  new (buffer: ArrayBuffer, offset: number, length: number): T
  readonly BYTES_PER_ELEMENT: number
}

/** Rows of state as one typed array to a column. */
export class Table {
  #columns = 0

  constructor(readonly capacity: number) {}

  /** Large buffers all begin at the same place in a page, where their rows would evict each other from the cache. */
  protected column<T>(Kind: ArrayKind<T>): T {
    const offset = CACHE_LINE * this.#columns++
    return new Kind(new ArrayBuffer(offset + this.capacity * Kind.BYTES_PER_ELEMENT), offset, this.capacity)
  }
}
