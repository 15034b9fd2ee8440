import { useStore } from 'zustand'
import type { ThreatState } from '../stores/threat.js'
import { useWorldFor } from './useWorld.js'

/** The threat's level and settings, or a selection of them. It renders again when that changes. */
export function useThreat(): ThreatState
export function useThreat<T>(selector: (threat: ThreatState) => T): T
export function useThreat(selector: (threat: ThreatState) => unknown = (threat) => threat): unknown {
  return useStore(useWorldFor('useThreat').threat, selector)
}
