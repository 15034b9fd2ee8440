import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { FileFault } from '../file.js'
import { inBrowser } from '../host.js'
import { Lender, type Loan } from '../lender.js'

const decoders = /* @__PURE__ */ new Lender<DRACOLoader>()

export async function borrowDraco(): Promise<Loan<DRACOLoader>> {
  if (!inBrowser()) return { item: await (await import('./nodeDraco.js')).openNodeDraco(), end() {} }
  const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js')
  const loan = decoders.borrow('draco', () => new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG).preload())
  try {
    // Awaited, so that the address of the workers' script exists by the time that it is to be revoked.
    await (loan.item as { decoderPending?: Promise<void> }).decoderPending
    return loan
  } catch (cause) {
    loan.end()
    throw new FileFault("needs the Draco decoder, which would not load. Allow data: in the page's connect-src.", {
      cause,
    })
  }
}
