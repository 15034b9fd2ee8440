import { lerp, smoothstep } from '../base/math.js'
import type { RandomStream } from '../base/random.js'

/** A seeded course of threat: a lull, a long build-up, a peak and a quick release, then another that differs. */
export class ThreatArc {
  #progress = 1
  #pace = 1
  #peak = 1
  #peakAt = 0.7

  constructor(private readonly random: RandomStream) {}

  /** Moves on by a share of a typical arc, and gives the level there. */
  advance(share: number): number {
    this.#progress += share * this.#pace
    if (this.#progress >= 1) {
      this.#progress = 0
      this.#pace = this.random.range(0.8, 1.25)
      this.#peak = this.random.range(0.6, 1)
      this.#peakAt = this.random.range(0.6, 0.75)
    }
    const rise = smoothstep(0.12, this.#peakAt, this.#progress)
    return lerp(0, this.#peak, rise * (1 - smoothstep(this.#peakAt + 0.08, 1, this.#progress)))
  }
}
