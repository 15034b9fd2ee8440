import { GrassField, ScreenGrade, Sky, Terrain, Weather, type WeatherKind } from 'backlot'
import type { ReactElement, ReactNode } from 'react'

export interface Day {
  hour: number
  weather: WeatherKind
}

/** Land, sky and weather for a town to stand in. */
export function Outdoors({ hour, weather, children }: Day & { children: ReactNode }): ReactElement {
  return (
    <>
      <Sky hour={hour} />
      <Weather state={weather} intensity={0.7} />
      <Terrain />
      <GrassField />
      {children}
      <ScreenGrade />
    </>
  )
}
