import { int, ivec2, textureLoad } from 'three/tsl'
import { DataArrayTexture, FloatType, RedFormat, RGBAFormat } from 'three/webgpu'
import type { Table } from '../../shaders/figures/source.js'

/** A layer is this many bits of texels each way. */
const SIDE_BITS = 6
const SIDE = 1 << SIDE_BITS

/** Texels in a layer, which is the unit that three can upload alone. */
const SHEET_LAYER = SIDE * SIDE

/** A run of floats or vectors that WebGL2 can read in the vertex stage, and upload in part. */
export class Sheet {
  readonly data: Float32Array
  readonly read: Table
  readonly #texture: DataArrayTexture

  constructor(name: string, channels: 1 | 4, texels: number) {
    // One layer alone would be bound as a plain 2D texture.
    const layers = Math.max(Math.ceil(texels / SHEET_LAYER), 2)
    const format = channels === 4 ? RGBAFormat : RedFormat
    this.data = new Float32Array(layers * SHEET_LAYER * channels)
    this.#texture = Object.assign(new DataArrayTexture(this.data, SIDE, SIDE, layers), {
      name,
      format,
      type: FloatType,
    })
    this.#texture.needsUpdate = true
    const base = textureLoad(this.#texture)
    this.read = (address) => {
      const at = address.toVar()
      const texel = ivec2(at.bitAnd(int(SIDE - 1)), at.shiftRight(int(SIDE_BITS)).bitAnd(int(SIDE - 1)))
      return base
        .load(texel)
        .depth(at.shiftRight(int(2 * SIDE_BITS)))
        .toVar()
    }
  }

  upload(firstTexel: number, count: number): void {
    if (count === 0) return
    const last = Math.floor((firstTexel + count - 1) / SHEET_LAYER)
    for (let layer = Math.floor(firstTexel / SHEET_LAYER); layer <= last; layer++) this.#texture.addLayerUpdate(layer)
    this.#texture.needsUpdate = true
  }

  dispose(): void {
    this.#texture.dispose()
  }
}
