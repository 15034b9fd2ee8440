import { defineConfig } from 'vitest/config'
import { alias } from './scripts/entries.mjs'

const MINUTE = 60_000

export default defineConfig(({ mode }) => {
  const project = (name: string, settings: object) => ({
    resolve: { alias },
    test: {
      name,
      include: [`tests/${name}/**/*.test.{ts,tsx}`],
      env: { BACKLOT_SOAK: mode === 'soak' ? '1' : '' },
      // fiber's Node build requires three, which warns about it.
      execArgv: ['--disable-warning=THREE_CJS_DEPRECATED'],
      ...settings,
    },
  })
  // A software driver takes every core, and browsers must run one at a time.
  const slow = {
    maxWorkers: 1,
    sequence: { groupOrder: 1 },
    testTimeout: (mode === 'soak' ? 30 : 6) * MINUTE,
    hookTimeout: 6 * MINUTE,
  }
  // Importing the library costs more than most files' tests, so a worker keeps its modules from file to file.
  const quick = {
    maxWorkers: 2,
    isolate: false,
    setupFiles: ['tests/support/eachFile.ts'],
    testTimeout: (mode === 'soak' ? 30 : 1) * MINUTE,
  }
  return {
    test: {
      onConsoleLog: (text: string) => !text.includes('THREE.Clock'),
      projects: [
        project('unit', quick),
        project('react', { ...quick, environment: 'happy-dom' }),
        project('gpu', slow),
        project('browser', slow),
        project('package', { ...slow, globalSetup: 'tests/package/freshApp.ts' }),
      ],
    },
  }
})
