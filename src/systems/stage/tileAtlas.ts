import { DataArrayTexture, FloatType, RedFormat, RGBAFormat, UnsignedByteType } from 'three/webgpu'
import { ATLAS_LAYERS } from '../../shaders/atlas.js'

const FORMATS = {
  rgba32: { Data: Float32Array, channels: 4, format: RGBAFormat, type: FloatType },
  r32: { Data: Float32Array, channels: 1, format: RedFormat, type: FloatType },
  rgba8: { Data: Uint8Array, channels: 4, format: RGBAFormat, type: UnsignedByteType },
} as const

/**
 * Square tiles of data in one texture, which both back ends can read in any stage. Layers are the unit that three
 * can upload alone; past the layer limit, tiles stack within a layer. `atlasTexel` is the shader's side.
 */
export class TileAtlas {
  readonly texture: DataArrayTexture
  readonly data: Float32Array | Uint8Array
  readonly #tileLength: number
  readonly #stacked: number

  /** Texels along a layer's longer side, to check against the device before allocating. */
  static height(side: number, slots: number): number {
    return side * Math.ceil(slots / ATLAS_LAYERS)
  }

  constructor(name: string, kind: keyof typeof FORMATS, side: number, slots: number) {
    const { Data, channels, format, type } = FORMATS[kind]
    // One layer alone would be bound as a plain 2D texture.
    const layers = Math.min(Math.max(slots, 2), ATLAS_LAYERS)
    this.#stacked = Math.ceil(slots / ATLAS_LAYERS)
    this.#tileLength = side * side * channels
    this.data = new Data(this.#tileLength * this.#stacked * layers)
    this.texture = Object.assign(new DataArrayTexture(this.data, side, side * this.#stacked, layers), {
      name,
      format,
      type,
    })
    this.upload(0)
  }

  /** Where a slot's texels begin in `data`. */
  offset(slot: number): number {
    return ((slot % ATLAS_LAYERS) * this.#stacked + Math.floor(slot / ATLAS_LAYERS)) * this.#tileLength
  }

  upload(slot: number): void {
    this.texture.addLayerUpdate(slot % ATLAS_LAYERS)
    this.texture.needsUpdate = true
  }

  dispose(): void {
    this.texture.dispose()
  }
}
