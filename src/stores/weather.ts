import { createStore, type StoreApi } from 'zustand/vanilla'

/** The weather's targets. What is drawn eases toward them. */
export interface WeatherValues {
  /** Where the wind blows to, in radians about Y as for `rotation.y`: 0 is −Z and π/2 is −X. */
  windHeading: number
  /** 0 calm to 1 gusting. */
  windStrength: number
  /** 0 dry to 1 soaked. */
  wetness: number
  /** 0 none to 1 full. */
  snowCover: number
  /** Unit vector toward the sun. A mounted `<Sky>` is its writer. */
  sunDirection: readonly [number, number, number]
}

export interface WeatherState extends WeatherValues {
  /** Changes some values. One bad value refuses the whole change. */
  set(values: Partial<WeatherValues>): void
}

export type WeatherStore = StoreApi<WeatherState>

const DEFAULTS: WeatherValues = {
  windHeading: 1.1,
  windStrength: 0.45,
  wetness: 0,
  snowCover: 0,
  sunDirection: [0.6, 0.64, -0.48],
}

function refuse(name: string, value: unknown, fix: string): never {
  throw new RangeError(`weather.set: ${name} is ${String(value)}. ${fix}`)
}

function accepted(name: string, value: unknown): unknown {
  if (!Object.hasOwn(DEFAULTS, name)) refuse(name, 'unknown', `Use ${Object.keys(DEFAULTS).join(', ')}.`)
  if (name === 'sunDirection') {
    const length = Array.isArray(value) && value.length === 3 ? Math.hypot(...value) : NaN
    if (!(length > 0 && length < Infinity)) refuse(name, value, 'Give three finite numbers, not all zero.')
    return (value as number[]).map((part) => part / length)
  }
  if (typeof value !== 'number' || !Number.isFinite(value)) refuse(name, value, 'Give a finite number.')
  if (name !== 'windHeading' && (value < 0 || value > 1)) refuse(name, value, 'Give a number from 0 to 1.')
  return value
}

export function createWeatherStore(): WeatherStore {
  return createStore<WeatherState>((setState) => ({
    ...DEFAULTS,
    set(values) {
      const given = Object.entries(values).filter(([, value]) => value !== undefined)
      setState(Object.fromEntries(given.map(([name, value]) => [name, accepted(name, value)])))
    },
  }))
}
