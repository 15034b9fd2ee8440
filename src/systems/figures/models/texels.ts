import {
  ClampToEdgeWrapping,
  Matrix3,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
  type Wrapping,
} from 'three/webgpu'
import { clamp, wrap } from '../../base/math.js'
import type { Pixels } from '../../model/images/pixels.js'
import { ATLAS_SIZE } from './model.js'

interface RawImage {
  data: ArrayBufferView & ArrayLike<number>
  width: number
  height: number
}

function fromArray({ data, width, height }: RawImage): Pixels {
  const isBytes = data.byteLength === data.length
  if (data.length !== width * height * 4 || !(isBytes || data instanceof Float32Array))
    throw new Error('it is not RGBA in bytes or floats')
  const bytes = isBytes ? data : Uint8ClampedArray.from(data, (value) => value * 255)
  return { data: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength), width, height }
}

function fromCanvas(image: ImageBitmap): Pixels {
  const [width, height] = [image.width, image.height].map((side) => Math.min(side, ATLAS_SIZE))
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.imageSmoothingQuality = 'medium'
  context.drawImage(image, 0, 0, width, height)
  return fromArray(context.getImageData(0, 0, width, height))
}

function pixelsOf(texture: Texture): Pixels {
  const image = texture.image as Partial<RawImage> | null
  if ('isCompressedTexture' in texture) throw new Error('it is compressed for the GPU')
  if (!image?.width || !image.height) throw new Error('it has not loaded')
  return image.data ? fromArray(image as RawImage) : fromCanvas(image as ImageBitmap)
}

function wrapped(at: number, size: number, mode: Wrapping): number {
  const texel = Math.floor(at * size)
  if (mode === ClampToEdgeWrapping) return clamp(texel, 0, size - 1)
  if (mode === RepeatWrapping) return wrap(texel, size)
  const folded = wrap(texel, 2 * size)
  return folded < size ? folded : 2 * size - 1 - folded
}

/** A texture's pixels, found as the GPU finds them: through its transform, its wrapping and its flip. */
export class Texels {
  readonly data: Uint8Array
  readonly srgb: boolean
  /** Whether its pixels are meant to show as squares. */
  readonly blocky: boolean
  /** Pixels in one unit of u, and of v. */
  readonly density: readonly [number, number]
  readonly #pixels: Pixels
  readonly #matrix: number[]

  /** Throws the reason if it cannot be read. */
  constructor(
    private readonly texture: Texture,
    unpacked?: Pixels,
  ) {
    const { offset, repeat, rotation, center } = texture
    const { data, width, height } = (this.#pixels = unpacked ?? pixelsOf(texture))
    const matrix = texture.matrixAutoUpdate
      ? new Matrix3().setUvTransform(offset.x, offset.y, repeat.x, repeat.y, rotation, center.x, center.y)
      : texture.matrix
    const m = (this.#matrix = matrix.elements)
    this.data = data
    this.srgb = texture.colorSpace === SRGBColorSpace
    this.blocky = texture.magFilter === NearestFilter
    this.density = [Math.hypot(m[0] * width, m[1] * height), Math.hypot(m[3] * width, m[4] * height)]
  }

  /** Where in `data` the nearest pixel starts. */
  at(u: number, v: number): number {
    const m = this.#matrix
    const { width, height } = this.#pixels
    const { wrapS, wrapT, flipY } = this.texture
    const row = wrapped(m[1] * u + m[4] * v + m[7], height, wrapT)
    return ((flipY ? height - 1 - row : row) * width + wrapped(m[0] * u + m[3] * v + m[6], width, wrapS)) * 4
  }
}
