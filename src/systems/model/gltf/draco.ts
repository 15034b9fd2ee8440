import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { FileFault } from '../file.js'
import { inBrowser } from '../host.js'

/** A Draco decoder for one load. Its `dispose` ends its workers. */
export async function openDraco(): Promise<DRACOLoader> {
  if (!inBrowser()) return (await import('./nodeDraco.js')).openNodeDraco()
  // three names its decoder by `new URL(…, import.meta.url)`, so the app's bundler ships it.
  const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js')
  const loader = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG)
  await checkServed('Draco', DRACO_GLTF_CONFIG.wasm)
  return loader
}

/** A worker that is handed a server's fallback page in place of its decoder never answers. */
async function checkServed(decoder: string, url: string): Promise<void> {
  const response = await fetch(url).catch(() => null)
  if (response?.ok && WebAssembly.validate(await response.arrayBuffer())) return
  throw new FileFault(
    `needs three's ${decoder} decoder, which the app does not serve at ${url}. Before Vite 8, list three in optimizeDeps.exclude.`,
  )
}
