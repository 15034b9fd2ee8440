import { useEffect } from 'react'
import { Check, UNIT } from '../systems/base/check.js'
import type { WorldHandle } from '../systems/world/world.js'

const check = new Check('<World>')

/** Hands a `<World>`'s `calm` and `threat` props to its stores, and follows the system's wish for less motion. */
export function useWorldSettings(
  { settings, threat: store }: WorldHandle,
  calm: boolean | undefined,
  threat: number | undefined,
): void {
  check.number('threat', threat ?? 0, UNIT)
  check.flag('calm', calm ?? false)
  useEffect(() => {
    const query = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)')
    if (!query) return
    const follow = (): void => settings.getState().set({ reducedMotion: query.matches })
    follow()
    query.addEventListener('change', follow)
    return () => query.removeEventListener('change', follow)
  }, [settings])

  useEffect(() => {
    if (calm === undefined) return
    settings.getState().set({ calm })
    return () => settings.getState().set({ calm: null })
  }, [settings, calm])

  useEffect(() => {
    if (threat === undefined) return
    store.getState().set({ pinned: threat })
    return () => store.getState().set({ pinned: null })
  }, [store, threat])
}
