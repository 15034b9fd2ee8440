// Bundles a TypeScript program with the library's sources and runs it: node scripts/run.mjs <file> [arguments].
// Bundling, unlike a module runner, leaves imports as cheap as they are in an app, which benchmarks need.
import { basename, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'
import { alias } from './entries.mjs'

const [entry] = process.argv.splice(2, 1)
const outDir = resolve(import.meta.dirname, '../node_modules/.cache/run', basename(entry))

await build({
  configFile: false,
  logLevel: 'error',
  resolve: { alias },
  build: {
    ssr: entry,
    outDir,
    emptyOutDir: true,
    sourcemap: true,
    rolldownOptions: { output: { entryFileNames: 'main.mjs' } },
  },
})
process.setSourceMapsEnabled(true)
await import(pathToFileURL(resolve(outDir, 'main.mjs')).href)
