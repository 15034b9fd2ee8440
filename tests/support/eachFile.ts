// Runs for each file of the projects whose files share modules and globals, so that none leaves anything to the next.
import { afterAll, vi } from 'vitest'
import { leftovers } from './leftovers.js'

afterAll(async () => {
  for (const cleanUp of leftovers) await cleanUp()
  leftovers.clear()
  if (typeof document !== 'undefined') {
    const { cleanup } = await import('@testing-library/react')
    cleanup()
    document.body.replaceChildren()
  }
  vi.useRealTimers()
  vi.restoreAllMocks()
  vi.unstubAllGlobals()
  vi.unstubAllEnvs()
})
