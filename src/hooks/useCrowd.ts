import { useCallback, useSyncExternalStore } from 'react'
import type { CrowdSystem } from '../systems/crowd/crowd.js'
import { CrowdRegister } from '../systems/crowd/register.js'
import { useWorldFor } from './useWorld.js'

export type CrowdHandle = Pick<
  CrowdSystem,
  'person' | 'near' | 'pick' | 'follow' | 'send' | 'attract' | 'occupancyOf' | 'stats'
>

/** The handle of the world's first `<Crowd>`, or `null` while there is none. It renders again only when that changes. */
export function useCrowd(): CrowdHandle | null {
  const register = CrowdRegister.of(useWorldFor('useCrowd'))
  const subscribe = useCallback((listener: () => void) => register.changed.subscribe(listener), [register])
  const first = (): CrowdHandle | null => register.crowds[0] ?? null
  return useSyncExternalStore(subscribe, first, first)
}
