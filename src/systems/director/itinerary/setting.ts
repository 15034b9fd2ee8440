import { WEATHER_DEFAULTS, type WeatherValues } from '../../../stores/weather.js'
import { wrap } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { WorldHandle } from '../../world/world.js'
import type { FilmBeat } from './itinerary.js'

/** Gives a film's hour and weather to its world, for as long as no prop holds them. */
export class Setting {
  #weather: Partial<WeatherValues> | null = null
  #written = false
  #opened = false

  constructor(private readonly world: WorldHandle) {}

  /** Has the next step open its beat. */
  rewind(): void {
    this.#opened = false
  }

  #open({ weather }: FilmBeat): void {
    this.#opened = true
    if (weather === undefined) return
    const {
      state,
      intensity = WEATHER_DEFAULTS.intensity,
      transition = WEATHER_DEFAULTS.transition,
    } = typeof weather === 'string' ? { state: weather } : weather
    this.#weather = { state, intensity, transition }
    this.#written = false
  }

  /** In each fixed step of a beat, some seconds in. */
  step(beat: FilmBeat, seconds: number): void {
    const { hour, duration } = beat
    const { climate, weather } = this.world
    if (!this.#opened) this.#open(beat)
    if (climate.held.weather) this.#written = false
    else if (this.#weather && !this.#written) {
      this.#written = true
      weather.getState().set(this.#weather)
      if (this.#weather.transition === 0) climate.skipAhead()
    }
    if (hour === undefined || climate.held.hour) return
    const from = typeof hour === 'number' ? hour : hour[0]
    const span = typeof hour === 'number' ? 0 : wrap(hour[1] - from, 24)
    climate.cue(wrap(from + span * Math.min(seconds / duration, 1), 24), (span * FIXED_STEP) / duration)
  }
}
