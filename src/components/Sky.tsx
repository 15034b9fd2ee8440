import type { ReactElement } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { SkySystem, type SkyOptions } from '../systems/sky/sky.js'

export type SkyProps = SkyOptions

/** The sky at an hour of the day, with its sun, its light and its haze. */
export function Sky(props: SkyProps): ReactElement {
  const { anchor } = useFeature(useStage('<Sky>'), SkySystem, props)
  return <group ref={anchor} />
}
