import type { ReactElement } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { MegacitySystem } from '../systems/megacity/megacity.js'
import { megacityKey, type MegacityOptions } from '../systems/megacity/options.js'

export type MegacityProps = MegacityOptions

/** An endless, seeded city of lit towers, neon and traffic, made for the night and for flying through. */
export function Megacity(props: MegacityProps): ReactElement {
  const { anchor } = useFeature(useStage('<Megacity>'), MegacitySystem, props, megacityKey(props))
  return <group ref={anchor} />
}
