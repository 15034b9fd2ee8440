import { GrassField, Terrain } from 'backlot'
import type { ReactElement } from 'react'
import { Rocks } from '../../demo/scenery/Rocks.js'
import { Trees } from '../../demo/scenery/Trees.js'

export const MEADOW_VIEW = { position: [0, 1.7, 6], target: [0, 1.55, 0] } as const

/** Ground, grass, a track, trees and rocks, for stories that are about something else. */
export function Meadow(): ReactElement {
  return (
    <>
      <Terrain />
      <GrassField
        flowers={0.15}
        accept={(x, z) => Math.abs(x - 1.2 - Math.sin(z / 8) * 2.2) > 1.05 || Math.abs(z) > 70}
      />
      <Trees />
      <Rocks />
    </>
  )
}
