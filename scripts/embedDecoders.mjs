import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, join, posix } from 'node:path'

const LOADER = /\/loaders\/(DRACO|KTX2)Loader\.js$/
const DECODER_URL = /new URL\( '(\.\.\/libs\/[^']+)', import\.meta\.url \)\.toString\(\)/g
/** Draco's builds for bare .drc files. glTF has a smaller one. */
const UNUSED = /^\.\.\/libs\/draco\/[^/]+$/

const three = join(dirname(createRequire(import.meta.url).resolve('three')), '..')

/** Whether a module is one of three's two loaders that have a decoder. */
export const isDecoderLoader = (id) => LOADER.test(id)

/** Where in `dist` a module goes. npm would leave out a folder named node_modules. */
export const fileNameOf = ({ facadeModuleId }) =>
  isDecoderLoader(facadeModuleId ?? '') ? `vendor/${basename(facadeModuleId)}` : '[name].js'

function dataUrl(file) {
  const type = file.endsWith('.wasm') ? 'application/wasm' : 'text/javascript'
  return `data:${type};base64,${readFileSync(file, 'base64')}`
}

/**
 * Builds those loaders into the package with their decoders inside. As three ships them they name the decoders as
 * assets, which Vite copies into every app, 1.9 MB even where no model is loaded, and which not every bundler finds.
 */
export function embedDecoders() {
  return {
    name: 'embed-decoders',
    enforce: 'pre',
    transform(source, id) {
      if (!isDecoderLoader(id)) return null
      const code = source
        .replace(DECODER_URL, (_, path) => JSON.stringify(UNUSED.test(path) ? '' : dataUrl(join(dirname(id), path))))
        .replace(/from '(\.\.\/[^']+)'/g, (_, path) => `from '${posix.join('three/addons/loaders', path)}'`)
      if (code.includes('import.meta.url')) this.error(`${id} names a file in a new way.`)
      return { code, map: { mappings: '' } }
    },
    generateBundle() {
      const source = [
        "DRACOLoader.js and KTX2Loader.js are three.js's, with their decoders embedded.",
        readFileSync(join(three, 'LICENSE'), 'utf8'),
        'The decoders are Draco (The Draco Authors) and Basis Universal (Binomial LLC), under this licence:',
        readFileSync(join(import.meta.dirname, 'Apache-2.0.txt'), 'utf8'),
      ].join('\n\n')
      this.emitFile({ type: 'asset', fileName: 'vendor/LICENSE.txt', source })
    },
  }
}
