import { DataTexture, LinearFilter, LinearMipmapLinearFilter } from 'three/webgpu'
import type { Bytes } from '../file.js'
import { startsWith } from '../sniff.js'

/** RGBA bytes, from the top row down. */
export interface Pixels {
  data: Uint8Array
  width: number
  height: number
}

/** Along either side: what every WebGPU device takes. */
const MAX_PIXELS = 8192

export const isPng = (bytes: Uint8Array): boolean => startsWith(bytes, '\x89PNG')
export const isJpeg = (bytes: Uint8Array): boolean => startsWith(bytes, '\xff\xd8\xff')
/** TGA has no signature, but its second byte is 0 or 1, as that of no other image is. */
export const isTga = (bytes: Uint8Array, name: string): boolean => /\.tga$/i.test(name) && bytes[1] <= 1

async function decodePng(bytes: Bytes): Promise<Pixels> {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (Math.max(header.getUint32(16), header.getUint32(20)) > MAX_PIXELS)
    throw new Error(`it is over ${MAX_PIXELS} pixels a side`)
  const { data, width, height, depth, channels, palette } = (await import('fast-png')).decode(bytes)
  const [full, rowBytes] = [2 ** depth - 1, Math.ceil((width * depth) / 8)]
  const packed = (i: number): number => {
    const bit = (i % width) * depth
    return (data[Math.floor(i / width) * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & full
  }
  const sample = depth < 8 ? packed : (i: number) => data[i]
  const rgba = new Uint8Array(width * height * 4).fill(255)
  const sources = [
    [0, 0, 0],
    [0, 0, 0, 1],
    [0, 1, 2],
    [0, 1, 2, 3],
  ][channels - 1]
  for (let i = 0; i < width * height; i++) {
    if (palette && channels === 1) rgba.set(palette[sample(i)], i * 4)
    else for (let c = 0; c < sources.length; c++) rgba[i * 4 + c] = (sample(i * channels + sources[c]) * 255) / full
  }
  return { data: rgba, width, height }
}

/** Decodes PNG, JPEG and TGA with no help from a browser. */
export async function decodePixels(bytes: Bytes, name: string): Promise<Pixels> {
  if (isPng(bytes)) return decodePng(bytes)
  if (isJpeg(bytes)) return (await import('jpeg-js')).decode(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 })
  if (!isTga(bytes, name)) throw new Error('outside a browser, only PNG, JPEG, TGA and KTX2 are decoded')
  const { TGALoader } = await import('three/addons/loaders/TGALoader.js')
  return new TGALoader().parse(bytes.slice().buffer) as unknown as Pixels
}

export function textureOf({ data, width, height }: Pixels): DataTexture {
  return Object.assign(new DataTexture(data, width, height), {
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  })
}
