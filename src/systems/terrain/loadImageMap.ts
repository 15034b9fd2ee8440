import { BacklotError, messageOf, show } from '../base/errors.js'
import { fetchOrThrow } from '../base/loading.js'
import { ImageMap, type ImagePixels } from './imageMap.js'

/** An image's address, or the bytes of its file. */
export type ImageSource = string | URL | Blob | ArrayBuffer | Uint8Array

const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47]
/** Along either side. One channel of the largest takes 256 MB as floats. */
const MAX_PIXELS = 8193

async function readBytes(source: ImageSource, signal?: AbortSignal): Promise<Uint8Array> {
  if (typeof source === 'string' || source instanceof URL) {
    const response = await fetchOrThrow(source, signal)
    return new Uint8Array(await response.arrayBuffer())
  }
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer())
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return new Uint8Array(source)
  throw new Error('it is not a URL, a Blob or bytes')
}

function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > MAX_PIXELS)
    throw new Error(`it is ${width} × ${height} pixels, and ${MAX_PIXELS} a side is the most`)
}

/** Spreads grey of 1, 2 or 4 bits over whole bytes. */
function unpackGrey(packed: ImagePixels['data'], width: number, height: number, depth: number): Uint8Array {
  const [rowBytes, full] = [Math.ceil((width * depth) / 8), 2 ** depth - 1]
  return Uint8Array.from({ length: width * height }, (_, i) => {
    const bit = (i % width) * depth
    return (((packed[Math.floor(i / width) * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & full) * 255) / full
  })
}

/** A canvas would cut 16 bits to 8 and multiply by alpha, so PNG is decoded here. */
async function decodePng(bytes: Uint8Array): Promise<ImagePixels> {
  const header = new DataView(bytes.buffer, bytes.byteOffset)
  if (bytes.length >= 24) checkSize(header.getUint32(16), header.getUint32(20))
  const { decode, convertIndexedToRgb } = await import('fast-png')
  const png = decode(bytes)
  const { width, height, depth } = png
  if (png.palette && png.channels === 1) return { width, height, data: convertIndexedToRgb(png) }
  return { width, height, data: depth < 8 ? unpackGrey(png.data, width, height, depth) : png.data }
}

async function decodeInBrowser(bytes: Uint8Array): Promise<ImagePixels> {
  if (typeof createImageBitmap === 'undefined')
    throw new Error('it is not a PNG, and only a browser decodes other formats')
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), {
    colorSpaceConversion: 'none',
    premultiplyAlpha: 'none',
  })
  try {
    checkSize(bitmap.width, bitmap.height)
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')!
    context.drawImage(bitmap, 0, 0)
    return context.getImageData(0, 0, bitmap.width, bitmap.height)
  } finally {
    bitmap.close()
  }
}

/** @internal */
export async function loadMapFor(
  owner: string,
  name: string,
  source: ImageSource,
  signal?: AbortSignal,
): Promise<ImageMap> {
  try {
    const bytes = await readBytes(source, signal)
    const isPng = PNG_SIGNATURE.every((byte, i) => bytes[i] === byte)
    return new ImageMap(await (isPng ? decodePng(bytes) : decodeInBrowser(bytes)))
  } catch (cause) {
    const shown = show(source instanceof URL ? source.href : source).slice(0, 200)
    throw new BacklotError(
      owner,
      `${name} ${shown} would not load: ${messageOf(cause)}. Check that it is there, and is an image.`,
      { cause },
    )
  }
}

/** Loads an image to read heights or a mask from: any PNG, or in a browser any format that it shows. */
export function loadImageMap(source: ImageSource): Promise<ImageMap> {
  return loadMapFor('loadImageMap', 'the image', source)
}
