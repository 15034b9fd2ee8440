import { useThree } from '@react-three/fiber'
import { useImperativeHandle, type Ref } from 'react'
import { useDirectedHost } from '../hooks/useDirectedHost.js'
import { useDirector, type DirectorHandle } from '../hooks/useDirector.js'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { FlightDirectorSystem, type FlightDirectorOptions } from '../systems/director/flightDirector.js'

export interface FlightDirectorProps extends Omit<FlightDirectorOptions, 'pointer'> {
  ref?: Ref<DirectorHandle>
}

/** Adds what just happened to any camera: manoeuvres on events, shake and parallax. With `autopilot` it flies too. */
export function FlightDirector({ ref, ...options }: FlightDirectorProps): null {
  const stage = useStage('<FlightDirector>')
  const director = useDirector()
  const pointer = useThree((state) => state.pointer)
  useDirectedHost(stage)
  useFeature(stage, FlightDirectorSystem, { ...options, pointer })
  useImperativeHandle(ref, () => director, [director])
  return null
}
