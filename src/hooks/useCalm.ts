import { useStore } from 'zustand'
import { isCalm } from '../stores/settings.js'
import { useWorldFor } from './useWorld.js'

/** Whether to leave out whatever flashes or jolts. */
export function useCalm(): boolean {
  return useStore(useWorldFor('useCalm').settings, isCalm)
}
