import { Check, POSITIVE } from '../base/check.js'
import { clamp, lerp, wrap } from '../base/math.js'

export type Channel = 'r' | 'g' | 'b' | 'a'

/** Pixels row by row from the top, as in an `ImageData`. */
export interface ImagePixels {
  width: number
  height: number
  /** Bytes run to 255, 16-bit words to 65535, and floats to 1. One to four channels: grey, grey and alpha, RGB or RGBA. */
  data: Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array
}

export interface SamplerOptions {
  /** Metres that the image's width spans. It is centred on the origin, with its top toward −Z. */
  size: number
  /** Default `'r'`. */
  channel?: Channel
  /** Smooths away the terraces of an 8-bit image, moving no value by more than half a step. Default false. */
  smooth?: boolean
}

const CHANNELS: readonly Channel[] = ['r', 'g', 'b', 'a']
const SMOOTHING_PASSES = 12
const check: Check = new Check('ImageMap')

/** Beyond its edges an image repeats mirrored, which never makes a cliff. */
function mirror(coordinate: number, last: number): number {
  return last === 0 ? 0 : last - Math.abs(wrap(coordinate, 2 * last) - last)
}

/** Relaxes values toward their neighbours, each within the range that would round to what it was. */
function dequantise(original: Float32Array, width: number, height: number): Float32Array {
  const values = original.slice()
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    for (let y = 1; y < height - 1; y++) {
      for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
        const mean = (values[i - 1] + values[i + 1] + values[i - width] + values[i + width]) / 4
        values[i] = clamp(mean, original[i] - 0.5 / 255, original[i] + 0.5 / 255)
      }
    }
  }
  return values
}

/** An image laid on the ground, to be read as heights or as a mask. */
export class ImageMap {
  readonly width: number
  readonly height: number
  readonly #data: ImagePixels['data']
  readonly #planes = new Map<string, Float32Array>()

  constructor({ width, height, data }: ImagePixels) {
    this.width = check.number('width', width, { min: 1, integer: true })
    this.height = check.number('height', height, { min: 1, integer: true })
    if (![1, 2, 3, 4].includes(data?.length / (width * height))) {
      check.refuse('data.length', data?.length, `Give one to four values for each of the ${width} × ${height} pixels.`)
    }
    this.#data = data
  }

  /** A function from world (x, z) to one channel's value, from 0 to 1. It suits `heightAt` and `accept`. */
  sampler({ size, channel = 'r', smooth = false }: SamplerOptions): (x: number, z: number) => number {
    const { width, height } = this
    const perMetre = Math.max(width - 1, 1) / check.number('size', size, POSITIVE)
    const values = this.#plane(check.oneOf('channel', channel, CHANNELS), smooth)
    return (x, z) => {
      const u = mirror(x * perMetre + (width - 1) / 2, width - 1)
      const v = mirror(z * perMetre + (height - 1) / 2, height - 1)
      const i = Math.floor(v) * width + Math.floor(u)
      const right = u < width - 1 ? 1 : 0
      const below = v < height - 1 ? width : 0
      return lerp(
        lerp(values[i], values[i + right], u % 1),
        lerp(values[i + below], values[i + below + right], u % 1),
        v % 1,
      )
    }
  }

  #plane(channel: Channel, smooth: boolean): Float32Array {
    const key = `${channel} ${smooth}`
    const cached = this.#planes.get(key)
    if (cached) return cached

    const data = this.#data
    const count = data.length / (this.width * this.height)
    const full = data.BYTES_PER_ELEMENT === 4 ? 1 : 256 ** data.BYTES_PER_ELEMENT - 1
    const offset = channel === 'a' ? count - 1 : count < 3 ? 0 : CHANNELS.indexOf(channel)
    let plane: Float32Array = new Float32Array(this.width * this.height).fill(1)
    if (channel !== 'a' || count % 2 === 0)
      for (let i = 0; i < plane.length; i++) plane[i] = data[i * count + offset] / full
    if (smooth && full === 255) plane = dequantise(plane, this.width, this.height)
    this.#planes.set(key, plane)
    return plane
  }
}
