import type { Ref } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useFeatureRef } from '../hooks/useFeatureRef.js'
import { useStage } from '../hooks/useStage.js'
import { FlightPathSystem } from '../systems/director/flight/flightPath.js'
import type { FlightPathOptions } from '../systems/director/flight/options.js'

export type FlightPathHandle = Pick<FlightPathSystem, 'restart'>

export interface FlightPathProps extends FlightPathOptions {
  ref?: Ref<FlightPathHandle>
}

/** Flies the default camera along a spline, or wandering from the seed, clear of the ground and of obstacles. */
export function FlightPath({ ref, ...options }: FlightPathProps): null {
  const stage = useStage('<FlightPath>')
  const { feature } = useFeature(stage, FlightPathSystem, options)
  useFeatureRef(ref, feature, stage)
  return null
}
