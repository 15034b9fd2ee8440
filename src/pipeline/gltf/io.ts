import { createRequire } from 'node:module'
import { Logger, NodeIO } from '@gltf-transform/core'
import { ALL_EXTENSIONS } from '@gltf-transform/extensions'
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer'

export const SILENT = /* @__PURE__ */ new Logger(Logger.Verbosity.SILENT)

let draco: Promise<unknown> | undefined

/** The package has no types, and starts a new WebAssembly instance at each call. */
function dracoDecoder(): Promise<unknown> {
  const require = createRequire(import.meta.url)
  return (draco ??= (require('draco3dgltf') as { createDecoderModule(): Promise<unknown> }).createDecoderModule())
}

/** Reads and writes glTF with every extension that glTF-Transform knows, Draco and meshopt among them. */
export async function createIO(): Promise<NodeIO> {
  const [decoder] = await Promise.all([dracoDecoder(), MeshoptDecoder.ready, MeshoptEncoder.ready])
  return new NodeIO().setLogger(SILENT).registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'draco3d.decoder': decoder,
    'meshopt.decoder': MeshoptDecoder,
    'meshopt.encoder': MeshoptEncoder,
  })
}
