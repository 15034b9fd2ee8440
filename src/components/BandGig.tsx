import { useContext, type ReactElement, type Ref } from 'react'
import { InteriorContext } from '../hooks/contexts.js'
import { useFeature } from '../hooks/useFeature.js'
import { useFeatureRef } from '../hooks/useFeatureRef.js'
import { useStage } from '../hooks/useStage.js'
import { useWorldSpace } from '../hooks/useWorldSpace.js'
import { GigSystem } from '../systems/gig/gig.js'
import type { GigOptions } from '../systems/gig/options.js'

export type GigHandle = Pick<
  GigSystem,
  'venue' | 'platform' | 'on' | 'beat' | 'queue' | 'roster' | 'admitOne' | 'players' | 'people'
>

export interface BandGigProps extends GigOptions {
  ref?: Ref<GigHandle>
}

/** A band and its audience: in a pub of the world's `<Town>`, in an `<Interior>`, or on an outdoor stage. */
export function BandGig({ ref, ...options }: BandGigProps): ReactElement {
  const stage = useStage('<BandGig>')
  const enclosing = useContext(InteriorContext)?.roomId
  const { anchor, feature } = useFeature(stage, GigSystem, { ...options, enclosing })
  useFeatureRef(ref, feature, stage)
  return <group ref={anchor} attach={useWorldSpace()} />
}
