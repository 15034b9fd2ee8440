import type { EventHandlers } from '@react-three/fiber'
import type { ReactElement } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { levelsKey } from '../systems/terrain/levels.js'
import type { TerrainOptions } from '../systems/terrain/options.js'
import { TerrainSystem } from '../systems/terrain/terrain.js'

export interface TerrainProps extends TerrainOptions, EventHandlers {}

/** Endless ground from seeded hills, a height function or a heightmap. It becomes the world's ground. */
export function Terrain(props: TerrainProps): ReactElement {
  const { anchor } = useFeature(useStage('<Terrain>'), TerrainSystem, props, levelsKey(props))
  const handlers = Object.entries(props).filter(([name]) => /^on[A-Z]/.test(name) && name !== 'onError')
  return <group ref={anchor} {...Object.fromEntries(handlers)} />
}
