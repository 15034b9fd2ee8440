import { createStore, type StoreApi } from 'zustand/vanilla'
import { accept, oneOf, orNull } from './refuse.js'
import { QUALITIES, type Quality } from './status.js'

/** What the person playing has chosen. */
export interface SettingsValues {
  /** Whether to leave out whatever flashes or jolts. `null` follows `reducedMotion`. */
  calm: boolean | null
  /** The system's `prefers-reduced-motion`. A mounted `<World>` is its writer. */
  reducedMotion: boolean
  /** A quality that overrides the world's own and the auto-tuner, or `null`. */
  pinnedQuality: Quality | null
}

export interface SettingsState extends SettingsValues {
  set(values: Partial<SettingsValues>): void
}

export type SettingsStore = StoreApi<SettingsState>

export function isCalm({ calm, reducedMotion }: SettingsValues): boolean {
  return calm ?? reducedMotion
}

export function createSettingsStore(): SettingsStore {
  const rules = {
    calm: oneOf([true, false, null]),
    reducedMotion: oneOf([true, false]),
    pinnedQuality: orNull(oneOf(QUALITIES)),
  }
  return createStore<SettingsState>((setState) => ({
    calm: null,
    reducedMotion: false,
    pinnedQuality: null,
    set: (values) => setState(accept<SettingsValues>('settings.set', rules, values)),
  }))
}
