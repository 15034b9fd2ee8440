import type { Ref } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useFeatureRef } from '../hooks/useFeatureRef.js'
import { useStage } from '../hooks/useStage.js'
import type { FollowCameraOptions } from '../systems/player/cameraOptions.js'
import { FollowCameraSystem } from '../systems/player/followCamera.js'

export type FollowCameraHandle = Pick<FollowCameraSystem, 'yaw' | 'pitch' | 'distance' | 'snap'>

export interface FollowCameraProps extends FollowCameraOptions {
  ref?: Ref<FollowCameraHandle>
}

/** Moves the default camera after the player, or any target. The viewer orbits and zooms it with any device. */
export function FollowCamera({ ref, ...options }: FollowCameraProps): null {
  const stage = useStage('<FollowCamera>')
  const { feature } = useFeature(stage, FollowCameraSystem, options)
  useFeatureRef(ref, feature, stage)
  return null
}
