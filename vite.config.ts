import { chmod } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import { defineConfig } from 'vite'
import { embedDecoders, fileNameOf, isDecoderLoader } from './scripts/embedDecoders.mjs'
import { bin, entries, filmProcess, worker } from './scripts/entries.mjs'

export default defineConfig({
  // The published code must not depend on React's development runtime, whatever NODE_ENV the build runs under.
  oxc: { jsx: { development: false } },
  plugins: [
    embedDecoders(),
    { name: 'executable-bin', writeBundle: ({ dir }) => chmod(join(dir!, 'pipeline/bin.js'), 0o755) },
  ],
  build: {
    target: 'es2022',
    minify: false,
    sourcemap: true,
    lib: { entry: [...Object.values(entries), bin, worker, filmProcess], formats: ['es'] },
    rolldownOptions: {
      external: (id) => !id.startsWith('.') && !isAbsolute(id) && !isDecoderLoader(id),
      // One output file for each source file, so that an app's bundler can drop whole features.
      output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: fileNameOf },
    },
  },
})
