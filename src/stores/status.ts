import { createStore, type StoreApi } from 'zustand/vanilla'

export type Backend = 'webgpu' | 'webgl2'

export const QUALITIES = ['minimal', 'low', 'medium', 'high', 'ultra'] as const

export type Quality = (typeof QUALITIES)[number]

/** How a world is being drawn. Its stage is the writer. */
export interface WorldStatus {
  /** Whether all that was mounted at the start is loaded, compiled and on screen. */
  ready: boolean
  /** How far loading has come, from 0 to 1. It never goes back while loading. */
  progress: number
  /** Why nothing can be drawn: there is no back end, or the GPU was lost for good. */
  error: Error | null
  /** `null` while the world is on no canvas. */
  backend: Backend | null
  /** `null` while the world is on no canvas. */
  quality: Quality | null
}

export type StatusStore = StoreApi<WorldStatus>

export function createStatusStore(): StatusStore {
  return createStore<WorldStatus>(() => ({ ready: false, progress: 0, error: null, backend: null, quality: null }))
}
