import { useContext } from 'react'
import { BacklotError } from '../systems/base/errors.js'
import type { Stage } from '../systems/stage/stage.js'
import { StageContext } from './contexts.js'

export function useStage(owner: string): Stage {
  const stage = useContext(StageContext)
  if (stage) return stage
  throw new BacklotError(
    owner,
    'it draws, so it must be inside <WorldCanvas>, or inside a <World> in your own <Canvas>.',
  )
}
