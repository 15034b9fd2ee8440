import { resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { alias } from '../../scripts/entries.mjs'

const PEERS = /^(react|three|@react-three)/
const SMALL_DEPENDENCIES = /^(zustand|pure-rand)/
const ENTRY = resolve('app.js')

/** Bundles the sources as an app would. `first` is what a page loads at once, and `later` only on demand. */
async function bundle(names, external) {
  const app = {
    name: 'app',
    resolveId: (id) => (id === ENTRY ? id : null),
    load: (id) => (id === ENTRY ? `export { ${names} } from 'backlot'` : null),
  }
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    plugins: [app],
    oxc: { jsx: { development: false } },
    build: {
      write: false,
      target: 'es2022',
      rolldownOptions: { input: ENTRY, preserveEntrySignatures: 'strict', external },
    },
  })
  const loaded = new Set([output[0].fileName])
  for (const name of loaded)
    for (const next of output.find(({ fileName }) => fileName === name)?.imports ?? []) loaded.add(next)
  const part = (files) => ({
    modules: files.flatMap((file) => file.moduleIds ?? [file.fileName]),
    bytes: files.reduce((sum, file) => sum + gzipSync(file.code ?? file.source, { level: 9 }).length, 0),
  })
  return {
    first: part(output.filter(({ fileName }) => loaded.has(fileName))),
    later: part(output.filter(({ fileName }) => !loaded.has(fileName))),
  }
}

const foldersOf = (modules) =>
  [...new Set(modules.map((id) => /\/src\/(systems\/\w+|\w+)\//.exec(id)?.[1]))].filter(Boolean).sort()

test('an app with only grass loads no other feature, no input and no loader', async () => {
  const { first, later } = await bundle('WorldCanvas, GrassField', [PEERS, SMALL_DEPENDENCIES])
  const systems = ['base', 'grass', 'ground', 'renderer', 'stage', 'world'].map((name) => `systems/${name}`)
  expect(foldersOf(first.modules)).toEqual(['components', 'hooks', 'shaders', 'stores', ...systems])
  expect(foldersOf(later.modules)).toEqual(['stores', 'systems/input'])
  expect([...first.modules, ...later.modules].filter((id) => id.includes('node_modules'))).toEqual([])
  // The aim is 40 kB. This keeps it from growing meanwhile.
  expect(first.bytes).toBeLessThan(48_500)
})

test('an app that can reach input loads it at once', async () => {
  const { first } = await bundle('WorldCanvas, useWorld', [PEERS, SMALL_DEPENDENCIES])
  expect(foldersOf(first.modules)).toContain('systems/input')
})
