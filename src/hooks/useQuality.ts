import { useCallback } from 'react'
import { useStore } from 'zustand'
import type { Quality } from '../stores/status.js'
import { useWorldFor } from './useWorld.js'

export interface QualityHandle {
  /** The quality in use, or `null` while the world is on no canvas. */
  quality: Quality | null
  pinned: Quality | null
  /** Holds a quality, over the `quality` prop and the auto-tuner. `null` lets go. */
  pin(quality: Quality | null): void
}

/** Reads and pins the quality. */
export function useQuality(): QualityHandle {
  const { status, settings } = useWorldFor('useQuality')
  const quality = useStore(status, (state) => state.quality)
  const pinned = useStore(settings, (state) => state.pinnedQuality)
  const pin = useCallback((pinnedQuality: Quality | null) => settings.getState().set({ pinnedQuality }), [settings])
  return { quality, pinned, pin }
}
