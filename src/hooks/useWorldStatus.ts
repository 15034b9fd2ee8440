import { useStore } from 'zustand'
import type { WorldStatus } from '../stores/status.js'
import { useWorldFor } from './useWorld.js'

/** Whether the world is ready, and its back end and quality. It renders again when the selection changes. */
export function useWorldStatus(): WorldStatus
export function useWorldStatus<T>(selector: (status: WorldStatus) => T): T
export function useWorldStatus(selector: (status: WorldStatus) => unknown = (status) => status): unknown {
  return useStore(useWorldFor('useWorldStatus').status, selector)
}
