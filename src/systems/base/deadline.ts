/** Work that pauses whenever its deadline has passed, and goes on when it is next resumed. */
export type Slices = Generator<void, void, void>

/** The moment at which this frame's share of some work is over. */
export class Deadline {
  /** A `performance.now()`. */
  at = Infinity

  get passed(): boolean {
    return this.at !== Infinity && performance.now() >= this.at
  }
}
