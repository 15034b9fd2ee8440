import type { ReactElement } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { pursuitKey, type PursuitOptions } from '../systems/pursuit/options.js'
import { PursuitSystem } from '../systems/pursuit/pursuit.js'

export type PursuitProps = PursuitOptions

/** A drone gives chase and fires, and support craft come to drive it off, in waves without end. It speaks only through events. */
export function Pursuit(props: PursuitProps): ReactElement {
  const { anchor } = useFeature(useStage('<Pursuit>'), PursuitSystem, props, pursuitKey(props))
  return <group ref={anchor} />
}
