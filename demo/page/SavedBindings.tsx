import { PLAYER_ACTIONS, useActions } from 'backlot'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import type { SettingsStore } from '../settings/store.js'

/** Gives the player the bindings that the settings hold. */
export function SavedBindings({ store }: { store: SettingsStore }): null {
  const { bindings } = useActions(PLAYER_ACTIONS)
  const saved = useStore(store, (state) => state.settings.bindings)
  useEffect(() => {
    try {
      if (saved) bindings.load(saved)
      else bindings.reset()
    } catch (error) {
      store.getState().complain((error as Error).message)
    }
  }, [bindings, saved, store])
  return null
}
