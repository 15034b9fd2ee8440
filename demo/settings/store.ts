import { createStore, type StoreApi } from 'zustand/vanilla'
import { fromQuery, fromText, toQuery, toText } from './format.js'
import { DEFAULTS, type Settings } from './settings.js'

export const STORAGE_KEY = 'backlot-showcase'
/** Milliseconds for which the address waits for a slider to rest. Safari refuses more than 100 changes in 10 s. */
const ADDRESS_DELAY = 200

export interface SettingsState {
  settings: Settings
  problems: string[]
  change(changes: Partial<Settings>): void
  complain(problem: string): void
  /** The address that shows someone else the same world. */
  link(): string
}

export type SettingsStore = StoreApi<SettingsState>

/** A browser may refuse storage, as in a private window or a sandboxed frame. The page works without it. */
function withStorage<T>(page: Window, work: (storage: Storage) => T): T | undefined {
  try {
    return work(page.localStorage)
  } catch {
    return undefined
  }
}

/** A link's settings take the place of the saved ones, but for personal ones that it lacks. Nothing is saved until a change. */
export function createSettingsStore(page: Window): SettingsStore {
  const text = withStorage(page, (storage) => storage.getItem(STORAGE_KEY))
  const saved = text ? fromText(text) : { settings: {}, problems: [] }
  const linked = fromQuery(page.location.search)
  // The next change would overwrite what could not be read.
  if (saved.problems.length > 0) withStorage(page, (storage) => storage.setItem(`${STORAGE_KEY}-unread`, text!))
  const { bindings = null, calm = null, quality = null }: Partial<Settings> = saved.settings
  let timer: number | undefined

  return createStore((set, get) => ({
    settings: { ...DEFAULTS, bindings, calm, quality, ...(linked ?? saved).settings },
    problems: [...saved.problems, ...(linked?.problems ?? [])],
    change(changes) {
      const settings = { ...get().settings, ...changes }
      set({ settings, problems: [] })
      withStorage(page, (storage) => storage.setItem(STORAGE_KEY, toText(settings)))
      page.clearTimeout(timer)
      timer = page.setTimeout(() => page.history.replaceState(null, '', get().link()), ADDRESS_DELAY)
    },
    complain: (problem) => set({ problems: [...new Set([...get().problems, problem])] }),
    link: () => new URL(toQuery(get().settings, page.location.search), page.location.href).href,
  }))
}
