import { GrassField, ScreenGrade, Sky, Terrain } from 'backlot'
import type { ReactElement } from 'react'
import { RollingBall } from './RollingBall.js'

export function Meadow(): ReactElement {
  return (
    <>
      <Sky />
      <Terrain />
      <GrassField flowers />
      <ScreenGrade />
      <RollingBall />
    </>
  )
}
