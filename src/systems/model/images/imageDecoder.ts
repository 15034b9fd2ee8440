import { Texture, type WebGPURenderer } from 'three/webgpu'
import type { Bytes } from '../file.js'
import { inBrowser } from '../host.js'
import { startsWith } from '../sniff.js'
import type { Transcoder } from './ktx2.js'
import { decodePixels, isTga, textureOf } from './pixels.js'

/** Decodes the images of one load. */
export class ImageDecoder {
  #transcoder: Promise<Transcoder> | undefined
  #disposed = false

  constructor(readonly renderer?: WebGPURenderer) {}

  async decode(bytes: Bytes, name: string): Promise<Texture> {
    // An image may arrive after its model has failed, and must start no worker then.
    if (this.#disposed) throw new Error('the load has ended')
    if (startsWith(bytes, '\xabKTX 20')) {
      this.#transcoder ??= import('./ktx2.js').then(({ openTranscoder }) => openTranscoder(this.renderer))
      return (await this.#transcoder).transcode(bytes)
    }
    if (!inBrowser() || isTga(bytes, name)) return textureOf(await decodePixels(bytes, name))
    const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const
    const bitmap = await createImageBitmap(new Blob([bytes]), options).catch((cause: unknown) => {
      throw new Error('it is not an image that this browser reads', { cause })
    })
    return Object.assign(new Texture(bitmap), { flipY: false, needsUpdate: true })
  }

  /** Ends the workers. */
  async dispose(): Promise<void> {
    this.#disposed = true
    const transcoder = await this.#transcoder?.catch(() => null)
    transcoder?.dispose()
  }
}
