import { fileURLToPath } from 'node:url'

const source = (path) => fileURLToPath(new URL(`../src/${path}`, import.meta.url))

/** The package's entries, from import specifier to source file. */
export const entries = {
  backlot: source('index.ts'),
  'backlot/systems': source('systems/index.ts'),
  'backlot/shaders': source('shaders/index.ts'),
  'backlot/testing': source('testing/index.ts'),
  'backlot/headless': source('headless/index.ts'),
  'backlot/pipeline': source('pipeline/index.ts'),
}

/** The source of the `backlot` command. */
export const bin = source('pipeline/bin.ts')

/** The source of the thread that builds actors. */
export const worker = source('pipeline/build/worker.ts')

/** The source of the process that draws a film. */
export const filmProcess = source('headless/film/serve.ts')

/** Vite aliases that let the demo, stories, benchmarks and tests import the sources as a user imports the package. */
export const alias = Object.entries(entries).map(([name, file]) => ({
  find: new RegExp(`^${name}$`),
  replacement: file,
}))
