/** Seconds of frames that are judged together, and the fewest frames that can be. */
const WINDOW = { seconds: 1, frames: 4 } as const
/** A window's median frame in seconds: bad under about 45 frames a second, and good from about 57. */
const BAD = 1 / 45
const GOOD = 1 / 57
const BAD_WINDOWS_TO_LOWER = 2
const GOOD_WINDOWS_TO_RAISE = 12
/** Seconds. A frame this long is a stall, or a tab coming back, and says nothing about the scene. */
const STALL = 1

/** Decides from frame times how many steps below its best the quality should be. */
export class AutoTuner {
  /** Steps below the best. */
  drop = 0
  readonly #frames: number[] = []
  #elapsed = 0
  #bad = 0
  #good = 0
  /** The least drop still allowed. A step that has been tried again and has failed again is closed for good. */
  #floor = 0
  #raised = false

  /** @param steps How many steps there are below the best. */
  constructor(private readonly steps: number) {}

  /** Forgets the frames so far, as when the tab is hidden or something is loading. */
  interrupt(): void {
    this.#frames.length = this.#elapsed = this.#bad = this.#good = 0
  }

  /** Takes a frame's real time in seconds. */
  sample(seconds: number): void {
    if (seconds >= STALL) return this.interrupt()
    this.#frames.push(seconds)
    this.#elapsed += seconds
    if (this.#elapsed < WINDOW.seconds || this.#frames.length < WINDOW.frames) return

    const median = this.#frames.sort((a, b) => a - b)[this.#frames.length >> 1]
    this.#frames.length = this.#elapsed = 0
    this.#bad = median > BAD ? this.#bad + 1 : 0
    this.#good = median < GOOD ? this.#good + 1 : 0
    if (this.#bad >= BAD_WINDOWS_TO_LOWER && this.drop < this.steps) this.#move(1)
    else if (this.#good >= GOOD_WINDOWS_TO_RAISE && this.drop > this.#floor) this.#move(-1)
  }

  #move(steps: 1 | -1): void {
    this.drop += steps
    if (steps > 0 && this.#raised) this.#floor = this.drop
    this.#raised = steps < 0
    this.interrupt()
  }
}
