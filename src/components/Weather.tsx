import type { ReactElement } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { WeatherSystem, type WeatherOptions } from '../systems/weather/weather.js'

export type WeatherProps = WeatherOptions

/** Sets the world's weather, and draws its rain, snow and lightning. */
export function Weather(props: WeatherProps): ReactElement {
  const { anchor } = useFeature(useStage('<Weather>'), WeatherSystem, props)
  return <group ref={anchor} />
}
