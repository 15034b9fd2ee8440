import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three/webgpu'
import { WINDOW_MAP } from '../../shaders/megacity/towers.js'
import { draw } from '../base/random.js'

/**
 * A texel for each window: how brightly it is lit in an office (r) and in a home (g), how cool its light is (b), and
 * rare lamps for roofs (a). Lit windows gather in suites, floors and zones, so that a pattern is left in every mipmap.
 */
export function createWindowMap(key: number, anisotropy: number): DataTexture {
  const data = new Uint8Array(WINDOW_MAP * WINDOW_MAP * 4)
  for (let y = 0, i = 0; y < WINDOW_MAP; y++) {
    const stagger = Math.floor(draw(key, 0, y) * 16)
    for (let x = 0; x < WINDOW_MAP; x++, i += 4) {
      const patch = (stream: number, wide: number, high: number): number =>
        draw(key, stream, ((x + (high ? 0 : stagger)) >> wide) + (y >> high) * WINDOW_MAP)
      const zone = patch(1, 4, 3) * 0.6 + patch(2, 2, 1) * 0.4
      const office = patch(3, 5, 0) < 0.1 || patch(4, 2, 0) < zone ** 2 * 0.9
      const home = patch(5, 0, 0) * 0.5 + patch(6, 1, 0) * 0.5 < 0.14 + zone * 0.42
      data[i] = office && patch(7, 0, 0) < 0.92 ? 110 + 110 * patch(8, 2, 0) + 35 * patch(9, 0, 0) : 14 * patch(8, 2, 0)
      data[i + 1] = home ? 70 + 185 * patch(10, 0, 0) : 8 * patch(10, 0, 0)
      data[i + 2] = 255 * patch(11, 2, 0)
      data[i + 3] = patch(12, 0, 0) < 0.03 ? 255 : 0
    }
  }
  return Object.assign(new DataTexture(data, WINDOW_MAP, WINDOW_MAP), {
    name: 'Backlot megacity windows',
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy,
    needsUpdate: true,
  })
}
