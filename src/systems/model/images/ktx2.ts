import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import { RGBAFormat, type CompressedTexture, type Texture, type WebGPURenderer } from 'three/webgpu'
import type { Bytes } from '../file.js'
import { inBrowser, startDecoder } from '../host.js'
import { Lender } from '../lender.js'
import { quietly } from '../quietly.js'
import { textureOf } from './pixels.js'

export interface Transcoder {
  transcode(bytes: Bytes): Promise<Texture>
  dispose(): void
}

interface Basis {
  initializeBasis(): void
  KTX2File: new (bytes: Uint8Array) => {
    isValid(): boolean
    startTranscoding(): boolean
    getWidth(): number
    getHeight(): number
    transcodeImage(into: Uint8Array, ...levelLayerFaceFormatFlagsChannels: number[]): boolean
    close(): void
    delete(): void
  }
}

/** Basis Universal's number for plain RGBA. */
const RGBA32 = 13

const transcoders = /* @__PURE__ */ new Lender<KTX2Loader>()

async function openInNode(): Promise<Transcoder> {
  const basis = await startDecoder<Basis>('basis/basis_transcoder.js', 'basis/basis_transcoder.wasm')
  basis.initializeBasis()
  const transcode = async (bytes: Bytes): Promise<Texture> => {
    const file = new basis.KTX2File(bytes)
    try {
      if (!file.isValid() || !file.startTranscoding()) throw new Error('it is not a Basis Universal texture')
      const [width, height] = [file.getWidth(), file.getHeight()]
      const data = new Uint8Array(width * height * 4)
      if (!file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1)) throw new Error('it is damaged')
      return textureOf({ data, width, height })
    } finally {
      file.close()
      file.delete()
    }
  }
  return { transcode, dispose() {} }
}

async function openInBrowser(renderer?: WebGPURenderer): Promise<Transcoder> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js')
  const plain = { isWebGPURenderer: true, hasFeature: () => false } as unknown as WebGPURenderer
  const candidate = new KTX2Loader().detectSupport(renderer?.initialized ? renderer : plain)
  const { item: loader, end } = transcoders.borrow(JSON.stringify(candidate.workerConfig), () => candidate)
  const ready = quietly(() => loader.init())
  const transcode = async (bytes: Bytes): Promise<Texture> => {
    await ready
    const texture = await new Promise<CompressedTexture>((resolve, reject) =>
      loader.parse(bytes.slice().buffer, resolve, reject),
    )
    // The WebGPU back end cannot upload a CompressedTexture that holds plain pixels.
    const isPlain = texture.isCompressedTexture && (texture.format as number) === RGBAFormat
    return isPlain ? textureOf(texture.mipmaps[0] as Parameters<typeof textureOf>[0]) : texture
  }
  return { transcode, dispose: end }
}

export function openTranscoder(renderer?: WebGPURenderer): Promise<Transcoder> {
  return inBrowser() ? openInBrowser(renderer) : openInNode()
}
