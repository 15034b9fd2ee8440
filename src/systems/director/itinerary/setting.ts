import { WEATHER_DEFAULTS, type WeatherValues } from '../../../stores/weather.js'
import { wrap } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { WorldHandle } from '../../world/world.js'
import type { FilmBeat } from './itinerary.js'

/** Gives a film's hour and weather to its world, for as long as no prop holds them. */
export class Setting {
  #weather: Partial<WeatherValues> | null = null
  #written = false
  /** What the weather turns to in the next step of a beat. It outlasts a beat that is skipped before it has one. */
  #due: Partial<WeatherValues> | null = null

  constructor(private readonly world: WorldHandle) {}

  /** As a beat is called, or starts again. */
  expect({ weather }: FilmBeat): void {
    if (weather === undefined) return
    const {
      state,
      intensity = WEATHER_DEFAULTS.intensity,
      transition = WEATHER_DEFAULTS.transition,
    } = typeof weather === 'string' ? { state: weather } : weather
    this.#due = { state, intensity, transition }
  }

  /** In each fixed step of a beat, some seconds in. */
  step({ hour, duration }: FilmBeat, seconds: number): void {
    const { climate } = this.world
    if (this.#due) [this.#weather, this.#due, this.#written] = [this.#due, null, false]
    this.keepWeather()
    if (hour === undefined || climate.held.hour) return
    const from = typeof hour === 'number' ? hour : hour[0]
    const to = typeof hour === 'number' ? hour : hour[1]
    const span = to < from ? to - from + 24 : to - from
    climate.cue(wrap(from + span * Math.min(seconds / duration, 1), 24), (span * FIXED_STEP) / duration)
  }

  /** Puts its weather back when a prop lets go. */
  keepWeather(): void {
    const { climate, weather } = this.world
    if (climate.held.weather) this.#written = false
    else if (this.#weather && !this.#written) {
      this.#written = true
      weather.getState().set(this.#weather)
      if (this.#weather.transition === 0) climate.skipAhead()
    }
  }
}
