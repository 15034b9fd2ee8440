import { useStore } from 'zustand'
import type { WeatherState } from '../stores/weather.js'
import { useWorldFor } from './useWorld.js'

/** The weather's targets, or a selection of them. It renders again when that changes. */
export function useWeather(): WeatherState
export function useWeather<T>(selector: (weather: WeatherState) => T): T
export function useWeather(selector: (weather: WeatherState) => unknown = (weather) => weather): unknown {
  return useStore(useWorldFor('useWeather').weather, selector)
}
