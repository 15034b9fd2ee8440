import { Color } from 'three/webgpu'
import { CODE, KIND, PAGE, type FINISH } from '../../../shaders/town/buildingCodes.js'

export type Point = readonly [x: number, y: number, z: number]

export type Finish = (typeof FINISH)[keyof typeof FINISH]

/** How a quad is drawn. Colours come from `tint`. */
export interface Paint {
  color: number
  kind?: (typeof KIND)[keyof typeof KIND]
  finish?: Finish
  second?: number
  third?: number
  /** What these mean depends on the kind. */
  shape?: readonly number[]
  /** Glazing and flags, as in `CODE`. */
  style?: number
  /** A whole number below 65,536. */
  seed?: number
  /** The index of the place whose opening lights it. */
  place?: number
  /** The height of what overhangs it, near which it darkens. */
  top?: number
}

export const QUAD_FLOATS = PAGE.texels * 4

/** Metres. Stands for the height of no overhang. */
const OPEN_SKY = -100

const pack = (a: number, b: number, c: number): number => Math.round(a) * 65536 + Math.round(b) * 256 + Math.round(c)

/** A CSS colour as one float: a byte for the square root of each linear channel. */
export function tint(css: string): number {
  const { r, g, b } = new Color(css)
  return pack(...([r, g, b].map((channel) => Math.sqrt(Math.min(channel, 1)) * 255) as [number, number, number]))
}

/** A tint made lighter or darker to the eye. */
export function shaded(color: number, factor: number): number {
  const scale = (byte: number): number => Math.min((byte & 255) * factor, 255)
  return pack(scale(color >> 16), scale(color >> 8), scale(color))
}

/** Collects the quads of one tile, as the shader reads them. Heights are from the pavement. */
export class Quads {
  data = new Float32Array(1024 * QUAD_FLOATS)
  count = 0
  #x = 0
  #z = 0

  /** Empties it. Positions are stored from (x, z), which keeps them precise. */
  begin(x: number, z: number): void {
    this.count = 0
    this.#x = x
    this.#z = z
  }

  /** Corners go anticlockwise, seen from the front. A triangle repeats its last. Patterns start at `anchor`. */
  add(a: Point, b: Point, c: Point, d: Point, paint: Paint, anchor: Point = a): void {
    const [px, py, pz, qx, qy, qz] = [c[0] - a[0], c[1] - a[1], c[2] - a[2], d[0] - b[0], d[1] - b[1], d[2] - b[2]]
    let [nx, ny, nz] = [py * qz - pz * qy, pz * qx - px * qz, px * qy - py * qx]
    const size = Math.sqrt(nx * nx + ny * ny + nz * nz)
    if (!(size > 1e-7)) return
    nx /= size
    ny /= size
    nz /= size
    const lean = Math.sqrt(nx * nx + nz * nz)
    const [tx, tz] = lean > 1e-3 ? [nz / lean, -nx / lean] : [1, 0]

    const at = this.count++ * QUAD_FLOATS
    if (at === this.data.length) {
      const grown = new Float32Array(at * 2)
      grown.set(this.data)
      this.data = grown
    }
    const { data } = this
    for (let i = 0; i < 4; i++) {
      const corner = i === 0 ? a : i === 1 ? b : i === 2 ? c : d
      const [x, y, z] = [corner[0] - anchor[0], corner[1] - anchor[1], corner[2] - anchor[2]]
      data[at + i * 4] = corner[0] - this.#x
      data[at + i * 4 + 1] = corner[1]
      data[at + i * 4 + 2] = corner[2] - this.#z
      data[at + i * 4 + 3] = x * tx + z * tz
      data[at + 16 + i] = ny * (x * tz - z * tx) + y * lean
    }
    data[at + 20] = paint.color
    data[at + 21] = paint.second ?? 0
    data[at + 22] = paint.third ?? 0
    data[at + 23] = pack(nx * 127 + 127, ny * 127 + 127, nz * 127 + 127)
    for (let i = 0; i < 4; i++) data[at + 24 + i] = paint.shape?.[i] ?? 0
    data[at + 28] = (paint.kind ?? KIND.solid) + (paint.finish ?? 0) * CODE.finish + (paint.style ?? 0)
    data[at + 29] = paint.seed ?? 0
    data[at + 30] = (paint.place ?? -1) + 1
    data[at + 31] = paint.top ?? OPEN_SKY
  }

  /** A quad that shows from both sides. */
  sheet(a: Point, b: Point, c: Point, d: Point, paint: Paint, anchor: Point = a): void {
    this.add(a, b, c, d, paint, anchor)
    this.add(b, a, d, c, paint, anchor)
  }
}
