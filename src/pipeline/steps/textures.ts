import { Material, type Document, type Texture } from '@gltf-transform/core'
import { EXTTextureWebP } from '@gltf-transform/extensions'
import type { Sharp } from 'sharp'
import { messageOf, show } from '../../systems/base/errors.js'
import type { Bytes } from '../../systems/model/file.js'
import { decodePixels, isTga, type Pixels } from '../../systems/model/images/pixels.js'
import { dropTexture } from '../gltf/dropTexture.js'
import { mimeTypeOf } from '../gltf/openDraft.js'
import type { OptimiseOptions } from '../recipe/recipe.js'
import type { Reporting } from './report.js'

type Format = 'png' | 'jpeg' | 'webp'

const QUALITY = 90
/** Along either side of a source. */
const MOST_PIXELS = 16_384
/** A PNG's chunks for animation, colour profiles and oblong pixels. The validator warns of them. */
const ODD_CHUNKS = /^(acTL|iCCP|gAMA|cHRM|pHYs)$/

function pngChunks(bytes: Bytes): { type: string; start: number; end: number }[] | null {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const chunks = []
  for (let start = 8; start + 12 <= buffer.length;) {
    const [type, end] = [buffer.toString('latin1', start + 4, start + 8), start + 12 + buffer.readUInt32BE(start)]
    chunks.push({ type, start, end })
    if (type === 'IEND') return chunks
    start = end
  }
  return null
}

/** glTF says to ignore such chunks, so the picture stays as it was. */
function plainPng(bytes: Bytes): Bytes {
  const chunks = pngChunks(bytes)
  if (!chunks) throw new Error('it is cut short')
  const kept = chunks.filter(({ type }) => !ODD_CHUNKS.test(type))
  if (kept.length === chunks.length) return bytes
  return new Uint8Array(
    Buffer.concat([bytes.subarray(0, 8), ...kept.map(({ start, end }) => bytes.subarray(start, end))]),
  )
}

async function decodeKtx2(bytes: Bytes): Promise<Pixels> {
  const { openTranscoder } = await import('../../systems/model/images/ktx2.js')
  return (await (await openTranscoder()).transcode(bytes)).image as Pixels
}

async function open(bytes: Bytes, mimeType: string): Promise<Sharp> {
  const { default: sharp } = await import('sharp')
  const name = mimeType.replace('/', '.')
  const pixels =
    mimeType === 'image/ktx2' ? await decodeKtx2(bytes) : isTga(bytes, name) && (await decodePixels(bytes, name))
  if (pixels) return sharp(pixels.data, { raw: { width: pixels.width, height: pixels.height, channels: 4 } })
  if (!mimeTypeOf(bytes)) throw new Error('it is not a PNG, JPEG, WebP, AVIF, KTX2 or TGA image')
  return sharp(bytes, { limitInputPixels: MOST_PIXELS ** 2, ignoreIcc: true })
}

/** Whether anything reads its alpha. An extension might. */
function needsAlpha(document: Document, texture: Texture): boolean {
  return texture
    .listParents()
    .some((user) =>
      user instanceof Material
        ? user.getBaseColorTexture() === texture && user.getAlphaMode() !== 'OPAQUE'
        : user !== document.getRoot(),
    )
}

function sizeOf(texture: Texture): number {
  try {
    return Math.max(...(texture.getSize() ?? [Infinity]))
  } catch {
    return Infinity
  }
}

async function convert(document: Document, texture: Texture, size: number, wanted: Format | 'keep'): Promise<void> {
  let bytes = texture.getImage() as Bytes
  const mimeType = mimeTypeOf(bytes) ?? texture.getMimeType()
  if (mimeType === 'image/png') bytes = plainPng(bytes)
  texture.setImage(bytes).setMimeType(mimeType)
  const own = (['png', 'jpeg', 'webp'] as const).find((format) => mimeTypeOf(bytes) === `image/${format}`)
  let format = wanted === 'keep' ? (own ?? 'png') : wanted
  if (format === own && sizeOf(texture) <= size) return
  let image = await open(bytes, mimeType)
  const translucent = needsAlpha(document, texture) && !(await image.stats()).isOpaque
  if (format === 'jpeg' && translucent) format = 'png'
  // Resizing weighs colours by alpha, which would blacken what an opaque material shows there. It comes first in a chain.
  if (!translucent && (await image.metadata()).hasAlpha)
    image = await open(new Uint8Array(await image.removeAlpha().png({ compressionLevel: 0 }).toBuffer()), 'image/png')
  image = image.resize(size, size, { fit: 'inside', withoutEnlargement: true })
  const settings = {
    png: {},
    jpeg: { quality: QUALITY, chromaSubsampling: '4:4:4' },
    webp: { quality: QUALITY, smartSubsample: true },
  }
  const encoded = new Uint8Array(await image.toFormat(format, settings[format]).toBuffer())
  texture
    .setImage(format === 'png' ? plainPng(encoded) : encoded)
    .setMimeType(`image/${format}`)
    .setURI('')
}

/** Brings textures to a size and a format that the validator knows. One that cannot be decoded is dropped, with a warning. */
export async function fitTextures(
  document: Document,
  { textureSize = Infinity, textureFormat = 'keep', onWarning }: OptimiseOptions & Reporting,
): Promise<void> {
  for (const [index, texture] of document.getRoot().listTextures().entries()) {
    try {
      await convert(document, texture, Math.min(textureSize, MOST_PIXELS), textureFormat)
      if (texture.getMimeType() === 'image/webp') document.createExtension(EXTTextureWebP).setRequired(true)
    } catch (error) {
      const name = show(texture.getName() || texture.getURI() || `image ${index}`)
      onWarning?.(`The texture ${name} is left out: ${messageOf(error).split('\n')[0]}.`)
      dropTexture(document, texture)
    }
  }
}
