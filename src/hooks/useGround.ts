import { useSyncExternalStore } from 'react'
import type { Ground } from '../systems/ground/ground.js'
import { useWorldFor } from './useWorld.js'

/** The world's ground. It renders again when the ground changes; put `ground.version` in a memo's dependencies. */
export function useGround(): Ground {
  const { ground } = useWorldFor('useGround').scope
  const version = (): number => ground.version
  useSyncExternalStore(ground.subscribe, version, version)
  return ground
}
