/** `HAVE_FUTURE_DATA`. */
export const CAN_PLAY = 3

/** Seconds. An element's time that is this far from ours has been moved. */
const LEAP = 0.3
/** Seconds. Some browsers tell the time only four times a second, so a time that stands for longer has stalled. */
const STALE = 0.4
/** Seconds of waiting that are not yet a stall: a loop or a seek makes a short wait. */
const GRACE = 0.2
/** Seconds in which a small difference falls to 1/e. */
const CATCH_UP = 0.25
/** Seconds from each end of a track within which a move from the one to the other is its loop. */
const SEAM = 1

/** A media element's time, smooth between its updates. */
export class Playhead {
  /** Seconds. It strays a little past either end at a loop, and runs on once the track has ended. */
  time = 0
  laps = 0
  /** False while paused or stalled. */
  moving = false
  /** Whether the last update found the time moved. */
  leapt = false
  #told = NaN
  /** Real seconds since `#told` changed, and since the element last had data. */
  #age = 0
  #waited = 0

  /** @param elapsed Real seconds since the last update. */
  update(element: HTMLMediaElement, elapsed: number): void {
    const { currentTime, duration, playbackRate, paused, ended } = element
    const step = elapsed * playbackRate
    const changed = currentTime !== this.#told
    const looped = element.loop && currentTime < this.#told && currentTime + duration - this.#told < SEAM + step
    const first = Number.isNaN(this.#told)
    if (looped) {
      this.laps++
      this.time -= duration
    }
    // A time that stood through the last frame changed at some moment in this one.
    const wasStanding = this.moving && this.#age > 0
    this.#age = changed || paused ? 0 : this.#age + elapsed
    this.#told = currentTime
    this.#waited = element.seeking || element.readyState < CAN_PLAY ? this.#waited + elapsed : 0
    this.moving = ended || (!paused && playbackRate > 0 && this.#waited < GRACE && this.#age < STALE)

    const running = this.moving && this.#waited === 0
    const expected = this.time + (running ? step : 0)
    const late = changed && !wasStanding ? 0 : Math.min(elapsed, STALE) / 2
    const error = currentTime + (running ? (this.#age + late) * playbackRate : 0) - expected
    this.leapt = first || (changed && Math.abs(error) > LEAP * Math.max(playbackRate, 1))
    if (this.leapt || (paused && !ended)) this.time = currentTime
    else if (ended) this.time += step
    else if (running) this.time = Math.max(expected + error * (1 - Math.exp(-elapsed / CATCH_UP)), this.time)
  }
}
