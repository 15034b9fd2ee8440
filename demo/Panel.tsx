import { useThreat, useWeather, useWorld, type Look, type WeatherKind } from 'backlot'
import type { ReactElement } from 'react'
import { LOOKS, WEATHERS } from './choices.js'

const EVENTS = ['gust', 'lightning', 'impact'] as const

interface PanelProps {
  hour: number
  look: Look
  onHour(hour: number): void
  onLook(look: Look): void
}

/** Plain DOM beside the canvas, using the same hooks as the scene. */
export function Panel({ hour, look, onHour, onLook }: PanelProps): ReactElement {
  const { events, weather, threat } = useWorld()
  const state = useWeather((now) => now.state)
  const target = useThreat((now) => now.pinned ?? now.target)
  const options = (names: string[]): ReactElement[] => names.map((name) => <option key={name}>{name}</option>)
  return (
    <details>
      <summary>Change the world</summary>
      <label>
        Hour
        <input
          type="range"
          max={24}
          step={0.05}
          value={hour}
          onChange={(event) => onHour(event.target.valueAsNumber)}
        />
      </label>
      <label>
        Weather
        <select
          value={state}
          onChange={(event) => weather.getState().set({ state: event.target.value as WeatherKind })}
        >
          {options(WEATHERS)}
        </select>
      </label>
      <label>
        Look
        <select value={look} onChange={(event) => onLook(event.target.value as Look)}>
          {options(LOOKS)}
        </select>
      </label>
      <label>
        Threat
        <input
          type="range"
          max={1}
          step={0.01}
          value={target}
          onChange={(event) => threat.getState().set({ target: event.target.valueAsNumber, pinned: null })}
        />
      </label>
      {EVENTS.map((kind) => (
        <button key={kind} onClick={() => events.emit({ kind })}>
          {kind}
        </button>
      ))}
    </details>
  )
}
