import {
  DataArrayTexture,
  DataTexture,
  FloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  RGBAFormat,
  SRGBColorSpace,
} from 'three/webgpu'
import { TABLE_SHIFT } from '../../shaders/figures/layout.js'
import type { FigureAtlas } from './models/model.js'

export const tableRows = (table: Float32Array): number => (table.length / 4) >> TABLE_SHIFT

export function createTableTexture(table: Float32Array): DataTexture {
  const texture = new DataTexture(table, 1 << TABLE_SHIFT, tableRows(table), RGBAFormat, FloatType)
  return Object.assign(texture, { name: 'Backlot figure table', needsUpdate: true })
}

/** A layer for each atlas. They are all of one size. */
export function createAtlasTexture(atlases: readonly FigureAtlas[]): DataArrayTexture {
  const [{ size, pixels }] = atlases
  // One layer alone would be bound as a plain 2D texture.
  const layers = Math.max(atlases.length, 2)
  const data = new Uint8Array(pixels.length * layers)
  atlases.forEach((atlas, layer) => data.set(atlas.pixels, layer * pixels.length))
  return Object.assign(new DataArrayTexture(data, size, size, layers), {
    name: 'Backlot figure atlases',
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  })
}
