import { createStore, type StoreApi } from 'zustand/vanilla'
import { accept, between, oneOf, orNull, type Rule } from './refuse.js'

export const WEATHER_KINDS = ['clear', 'overcast', 'rain', 'storm', 'snow', 'fog'] as const

export type WeatherKind = (typeof WEATHER_KINDS)[number]

/** The weather's targets. */
export interface WeatherValues {
  state: WeatherKind
  /** 0 light to 1 heavy. */
  intensity: number
  /** Seconds that a change of state or intensity takes. */
  transition: number
  /** With a number, the state changes by itself, from the seed, about that many seconds apart. */
  changeEvery: number | null
  /** Where the wind blows to, in radians about Y as for `rotation.y`: 0 is −Z and π/2 is −X. */
  windHeading: number
  /** 0 calm to 1 gusting, or `null` for the state's own. */
  windStrength: number | null
  /** The least that things are wet, whatever has fallen: 0 dry to 1 soaked. */
  wetness: number
  /** The least that snow covers, whatever has fallen: 0 to 1. */
  snowCover: number
  /** Unit vector toward the sun, for a world with no `<Sky>`. */
  sunDirection: readonly [number, number, number]
}

/** The weather and the time of day as they are. */
export interface Conditions {
  /** From 0 to 24. */
  hour: number
  /** How much is falling, each from 0 to 1. */
  rain: number
  snow: number
  /** How much of the sky the weather has closed over, and how dark it is, each from 0 to 1. */
  overcast: number
  gloom: number
  /** Haze that the weather adds, in multiples of a clear day's. */
  fog: number
  /** Strikes in a second, on average. */
  lightning: number
  /** Each from 0 to 1. The wind is the base, before threat and events multiply it. */
  windStrength: number
  wetness: number
  snowCover: number
}

export interface WeatherState extends WeatherValues {
  /** The conditions, published about ten times a second while they change. `world.climate` has them for each step. */
  now: Readonly<Conditions>
  /** Changes some targets. One bad value refuses the whole change. */
  set(values: Partial<WeatherValues>): void
}

export type WeatherStore = StoreApi<WeatherState>

export const WEATHER_DEFAULTS: Readonly<WeatherValues> = {
  state: 'clear',
  intensity: 0.6,
  transition: 8,
  changeEvery: null,
  windHeading: 1.1,
  windStrength: null,
  wetness: 0,
  snowCover: 0,
  sunDirection: [0.6, 0.64, -0.48],
}

const direction: Rule = (value, no) => {
  const length = Array.isArray(value) && value.length === 3 ? Math.hypot(...value) : NaN
  return length > 0 && length < Infinity
    ? (value as number[]).map((part) => part / length)
    : no('Give three finite numbers, not all zero.')
}

export function createWeatherStore(): WeatherStore {
  const unit = between(0, 1)
  const rules: Record<keyof WeatherValues, Rule> = {
    state: oneOf(WEATHER_KINDS),
    intensity: unit,
    transition: between(0, Infinity),
    changeEvery: orNull(between(1, Infinity)),
    windHeading: between(-Infinity, Infinity),
    windStrength: orNull(unit),
    wetness: unit,
    snowCover: unit,
    sunDirection: direction,
  }
  return createStore<WeatherState>((setState) => ({
    ...WEATHER_DEFAULTS,
    now: {
      hour: 15,
      rain: 0,
      snow: 0,
      overcast: 0,
      gloom: 0,
      fog: 0,
      lightning: 0,
      windStrength: 0.45,
      wetness: 0,
      snowCover: 0,
    },
    set: (values) => setState(accept('weather.set', rules, values)),
  }))
}
