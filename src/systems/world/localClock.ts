import { FIXED_STEP, type Clock } from './clock.js'

/** A location's clock. It is the world's, less the whole steps for which the location has rested. */
export class LocalClock implements Pick<Clock, keyof Clock> {
  #rested = 0
  /** The last of the world's steps that it took part in, or `null` while it runs. */
  #stoppedAt: number | null

  constructor(private readonly whole: Clock) {
    this.#stoppedAt = whole.tick
  }

  get elapsed(): number {
    return this.whole.elapsed
  }

  get time(): number {
    return this.#stoppedAt === null ? this.whole.time - this.#rested * FIXED_STEP : this.tick * FIXED_STEP
  }

  get delta(): number {
    return this.#stoppedAt === null ? this.whole.delta : 0
  }

  get tick(): number {
    return (this.#stoppedAt ?? this.whole.tick) - this.#rested
  }

  get alpha(): number {
    return this.#stoppedAt === null ? this.whole.alpha : 0
  }

  get paused(): boolean {
    return this.whole.paused
  }

  get running(): boolean {
    return this.#stoppedAt === null && this.whole.running
  }

  get scale(): number {
    return this.whole.scale
  }

  set scale(scale: number) {
    this.whole.scale = scale
  }

  pause(): void {
    this.whole.pause()
  }

  resume(): void {
    this.whole.resume()
  }

  step(steps?: number): void {
    this.whole.step(steps)
  }

  advance(elapsed: number): void {
    this.whole.advance(elapsed)
  }

  takeStep(): boolean {
    return this.whole.takeStep()
  }

  /** @param done The last of the world's steps that is over. */
  run(running: boolean, done: number): void {
    if (!running) return void (this.#stoppedAt ??= done)
    this.#rested += done - (this.#stoppedAt ?? done)
    this.#stoppedAt = null
  }
}
