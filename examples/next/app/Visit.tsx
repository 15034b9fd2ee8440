'use client'

import {
  createWorld,
  Crowd,
  ScreenGrade,
  Sky,
  Town,
  useWeather,
  useWorldStatus,
  Weather,
  WorldCanvas,
  WorldProvider,
} from 'backlot'
import { useState } from 'react'

const STATES = ['clear', 'rain', 'snow', 'fog'] as const

export function Visit() {
  // In state and not in the module, which a server would share between its visitors.
  const [world] = useState(() => createWorld({ seed: 7 }))
  const [hour, setHour] = useState(17)
  return (
    <WorldProvider world={world}>
      <div className="view">
        <WorldCanvas camera={{ position: [9, 3.2, 12], rotation: [0, 0.6, 0] }} fallback={<Progress />}>
          <Sky hour={hour} />
          <Weather />
          <Town size={200}>
            <Crowd />
          </Town>
          <ScreenGrade />
        </WorldCanvas>
      </div>
      <aside>
        <label>
          Hour <output>{hour}:00</output>
          <input type="range" max={23} value={hour} onChange={(event) => setHour(event.target.valueAsNumber)} />
        </label>
        <Forecast />
      </aside>
    </WorldProvider>
  )
}

function Progress() {
  return <progress aria-label="Building the town" value={useWorldStatus((status) => status.progress)} />
}

/** DOM beside the canvas reads and writes the same stores as the scene. */
function Forecast() {
  const current = useWeather((weather) => weather.state)
  const set = useWeather((weather) => weather.set)
  const wetness = useWeather((weather) => Math.round(weather.now.wetness * 100))
  return (
    <fieldset>
      <legend>Weather</legend>
      {STATES.map((state) => (
        <button key={state} aria-pressed={state === current} onClick={() => set({ state, transition: 2 })}>
          {state}
        </button>
      ))}
      <p>The streets are {wetness}% wet.</p>
    </fieldset>
  )
}
