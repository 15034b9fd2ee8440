import { createStore, type StoreApi } from 'zustand/vanilla'

export type Backend = 'webgpu' | 'webgl2'
export type Quality = 'minimal' | 'low' | 'medium' | 'high' | 'ultra'

/** How a world is being drawn. Its stage is the writer. */
export interface WorldStatus {
  /** Whether all that was mounted at the start is loaded, compiled and on screen. */
  ready: boolean
  /** `null` while the world is on no canvas. */
  backend: Backend | null
  /** `null` while the world is on no canvas. */
  quality: Quality | null
}

export type StatusStore = StoreApi<WorldStatus>

export function createStatusStore(): StatusStore {
  return createStore<WorldStatus>(() => ({ ready: false, backend: null, quality: null }))
}
