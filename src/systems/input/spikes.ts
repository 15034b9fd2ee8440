/** Pixels in one event, below which travel is always believed. */
const LARGE = 300
/** How many times larger than its neighbours a spike is. */
const RATIO = 16
/** Milliseconds within which two events are neighbours. */
const NEIGHBOURLY = 200

/**
 * Under a lock, browsers now and then report the cursor's warp as travel. A large jump out of nowhere is held back
 * until the next event: a flick goes on in the same direction, and a spike does not.
 */
export class SpikeFilter {
  #size = 0
  #time = -Infinity
  #heldX = 0
  #heldY = 0

  constructor(private readonly accept: (dx: number, dy: number) => void) {}

  push(dx: number, dy: number, time: number): void {
    const size = Math.hypot(dx, dy)
    const before = time - this.#time < NEIGHBOURLY ? this.#size : 0
    const holding = this.#heldX !== 0 || this.#heldY !== 0
    const continues = dx * this.#heldX + dy * this.#heldY > 0 && before > 0 && size * RATIO >= before
    if (continues) this.accept(this.#heldX, this.#heldY)
    const suspect = !continues && size > LARGE && (holding || size > before * RATIO)
    this.#heldX = suspect ? dx : 0
    this.#heldY = suspect ? dy : 0
    this.#size = size
    this.#time = time
    if (!suspect) this.accept(dx, dy)
  }
}
