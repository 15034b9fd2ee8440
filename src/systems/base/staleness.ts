/** Loads of one square after which the world no longer waits for another: it is being changed all the time. */
const PATIENCE = 3
/** Larger than any distance that is compared with it. */
const TURN = 1e7

/** How a streamed square stands in the queue to be sampled again. */
export class Staleness {
  /** The number of the earliest change that it has yet to take in, or 0 if it is up to date. */
  since = 0
  #loads = 0

  /** Whether the world is still not settled without it. */
  get awaited(): boolean {
    return this.#loads < PATIENCE
  }

  /** Lower goes first. A missing square's is its distance; stale ones follow, in turn, so none starves another. */
  urgency(distance: number): number {
    return this.since * TURN + distance
  }

  mark(change: number): void {
    this.since ||= change
  }

  /** @param again Whether the slot held the same square before. */
  loaded(again: boolean): void {
    this.since = 0
    this.#loads = again ? this.#loads + 1 : 1
  }
}
