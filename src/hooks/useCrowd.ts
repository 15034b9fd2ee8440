import { useCallback, useSyncExternalStore } from 'react'
import type { CrowdSystem } from '../systems/crowd/crowd.js'
import { crowdsOf } from '../systems/crowd/register.js'
import { useWorldFor } from './useWorld.js'

export type CrowdHandle = Pick<
  CrowdSystem,
  'person' | 'near' | 'pick' | 'follow' | 'send' | 'attract' | 'occupancyOf' | 'stats'
>

/** The handle of the first `<Crowd>` in the world or its current location, or `null` while there is none. It renders again only when that changes. */
export function useCrowd(): CrowdHandle | null {
  const register = crowdsOf(useWorldFor('useCrowd'))
  const subscribe = useCallback((listener: () => void) => register.changed.subscribe(listener), [register])
  const first = (): CrowdHandle | null => register.all[0] ?? null
  return useSyncExternalStore(subscribe, first, first)
}
