import sharp from 'sharp'
import { messageOf } from '../../../systems/base/errors.js'
import type { Bytes } from '../../../systems/model/file.js'
import { decodePixels, isJpeg, isPng, isTga, type Pixels } from '../../../systems/model/images/pixels.js'

/** Along either side of an image that has to be decoded. */
const MOST_PIXELS = 8192

export type Size = Pick<Pixels, 'width' | 'height'>

/** glTF ignores an image's colour profile. */
const DECODING = { ignoreIcc: true, limitInputPixels: false } as const

function checkSize({ width, height }: Size): void {
  if (Math.max(width, height) > MOST_PIXELS) throw new Error(`it is over ${MOST_PIXELS} pixels a side`)
}

/** Throws a clause that says why it cannot, such as "it is over 8192 pixels a side". */
export async function readPixels(bytes: Uint8Array, name: string): Promise<Pixels> {
  if (isTga(bytes, name)) {
    checkSize({ width: bytes[12] + 256 * bytes[13], height: bytes[14] + 256 * bytes[15] })
    return decodePixels(bytes as Bytes, name)
  }
  const image = await Promise.resolve()
    .then(() => sharp(bytes, DECODING).metadata())
    .catch(() => null)
  if (!image) throw new Error('it is not a PNG, JPEG, WebP, TIFF or TGA image')
  checkSize(image)
  try {
    const data = await sharp(bytes, DECODING).toColourspace('srgb').ensureAlpha().raw({ depth: 'uchar' }).toBuffer()
    return { data, width: image.width, height: image.height }
  } catch (cause) {
    throw new Error(`it is damaged (${messageOf(cause).split('\n')[0]})`, { cause })
  }
}

/** Each channel by itself: a mask's colours count where its alpha is 0. */
export async function resized(pixels: Pixels, { width, height }: Size): Promise<Pixels> {
  if (pixels.width === width && pixels.height === height) return pixels
  const raw = { width: pixels.width, height: pixels.height, channels: 4 } as const
  const data = new Uint8Array(width * height * 4)
  for (const channel of [0, 1, 2, 3] as const) {
    const plane = await sharp(pixels.data, { raw }).extractChannel(channel).raw().toBuffer()
    const scaled = await sharp(plane, { raw: { ...raw, channels: 1 } })
      .resize(width, height, { fit: 'fill', kernel: 'linear' })
      .extractChannel(0)
      .raw()
      .toBuffer()
    for (let i = 0; i < scaled.length; i++) data[i * 4 + channel] = scaled[i]
  }
  return { data, width, height }
}

export async function pngOf({ data, width, height }: Pixels): Promise<Uint8Array> {
  const image = sharp(data, { raw: { width, height, channels: 4 } })
  const opaque = data.every((value, i) => i % 4 !== 3 || value === 255)
  return new Uint8Array(await (opaque ? image.removeAlpha() : image).png().toBuffer())
}

/** A PNG or JPEG as it is, and any other image as a PNG. */
export async function plainImage(
  bytes: Uint8Array,
  name: string,
): Promise<{ image: Uint8Array; type: 'png' | 'jpeg' }> {
  if (isPng(bytes) || isJpeg(bytes)) return { image: bytes, type: isPng(bytes) ? 'png' : 'jpeg' }
  return { image: await pngOf(await readPixels(bytes, name)), type: 'png' }
}
