import { createStatusStore, type StatusStore } from '../../stores/status.js'
import { createWeatherStore, type WeatherStore } from '../../stores/weather.js'
import { Check } from '../base/check.js'
import { createStream, type RandomStream } from '../base/random.js'
import { Signal } from '../base/signal.js'
import { Clock } from './clock.js'
import { Scheduler } from './scheduler.js'
import { Scope } from './scope.js'

export type Seed = number | string

export interface WorldOptions {
  /** The same seed gives the same world. `7` and `"7"` are the same seed. Default 1. */
  seed?: Seed
}

/** A world's state. It is inert until a `<World>` or a `Stage` drives it. */
export interface WorldHandle {
  readonly seed: Seed
  readonly clock: Clock
  readonly scheduler: Scheduler
  readonly weather: WeatherStore
  readonly status: StatusStore
  /** The default scope, with the ground, the bodies and the focus. */
  readonly scope: Scope
  /** A new stream at the start of the sequence that this seed and name always give. */
  random(name: string): RandomStream
  /** Asks for a frame on a canvas that draws on demand. */
  invalidate(): void
  /** @internal Fires when a frame is wanted. */
  readonly wanted: Signal
}

export const DEFAULT_SEED = 1

/** Makes a world. It touches no DOM and no GPU, and shares nothing with any other world. */
export function createWorld({ seed = DEFAULT_SEED }: WorldOptions = {}): WorldHandle {
  if (typeof seed !== 'string' && !Number.isFinite(seed)) {
    new Check('createWorld').refuse('seed', seed, 'Give a finite number or a string.')
  }
  const wanted = new Signal()
  const invalidate = (): void => wanted.emit()
  const clock = new Clock(invalidate)
  const weather = createWeatherStore()
  weather.subscribe(invalidate)
  return {
    seed,
    clock,
    weather,
    wanted,
    invalidate,
    scheduler: new Scheduler(clock),
    status: createStatusStore(),
    scope: new Scope(),
    random: (name) => createStream(seed, name),
  }
}
