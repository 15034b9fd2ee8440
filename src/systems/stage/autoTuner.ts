/** Seconds of frames that are judged together, and the fewest frames that can be. */
const WINDOW = { seconds: 1, frames: 4 } as const
/** A window's median frame in seconds: bad under about 45 frames a second, and good from about 57. */
const BAD = 1 / 45
const GOOD = 1 / 57
const BAD_WINDOWS_TO_LOWER = 2
const GOOD_WINDOWS_TO_RAISE = 12
const TRIAL_WINDOWS = 120
/** A frame that still takes this share of its time has gained nothing. */
const NO_GAIN = 0.92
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
  /** Windows left in which a fall counts against the last rise. */
  #onTrial = 0
  /** The median frame above which a window is bad, and the one that last took it from its best. */
  #limit = BAD
  #atBest = Infinity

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
    this.#bad = median > this.#limit ? this.#bad + 1 : 0
    this.#good = median < Math.max(GOOD, this.#limit * (GOOD / BAD)) ? this.#good + 1 : 0
    this.#onTrial = Math.max(this.#onTrial - 1, 0)
    if (this.#bad >= BAD_WINDOWS_TO_LOWER) this.#lower(median)
    else if (this.#good >= GOOD_WINDOWS_TO_RAISE && this.drop > this.#floor) {
      this.drop--
      this.#onTrial = TRIAL_WINDOWS
      this.interrupt()
    }
  }

  #lower(median: number): void {
    if (this.drop === 0) this.#atBest = median
    if (this.drop < this.steps) {
      this.drop++
      if (this.#onTrial > 0) this.#floor = this.drop
    } else if (median > this.#atBest * NO_GAIN) {
      // The least quality is no faster than the best: the display is capped, or the time goes elsewhere.
      this.drop = this.#floor = 0
      this.#limit = Math.max(median, this.#atBest) * (BAD / GOOD)
    }
    this.#onTrial = 0
    this.interrupt()
  }
}
