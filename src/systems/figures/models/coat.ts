import type { Work } from '../../base/work.js'
import { linearTable } from './atlas.js'
import { ATLAS_CUTOFF, type FigureAtlas } from './model.js'
import type { Surface } from './tier.js'

/** The weights of a triangle's first two corners, at the places where its texture is read. */
// prettier-ignore
const SAMPLES = [1 / 3, 1 / 3, 0.74, 0.13, 0.13, 0.74, 0.13, 0.13, 0.45, 0.45, 0.45, 0.1, 0.1, 0.45]
const TRIANGLES_A_STEP = 1024

/** For each triangle: its mean linear RGB before the palette's, and the share of it that is not holes. */
export function* coatOf({ indices, colors, paint, uvs }: Surface, atlas: FigureAtlas | null): Work<Float32Array> {
  const coat = new Float32Array((indices.length / 3) * 4).fill(1)
  const linear = atlas && linearTable()
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const a = indices[triangle * 3]
    const b = indices[triangle * 3 + 1]
    const c = indices[triangle * 3 + 2]
    const at = triangle * 4
    if (atlas && linear) {
      const { size, pixels } = atlas
      coat.fill(0, at, at + 4)
      for (let i = 0; i < SAMPLES.length; i += 2) {
        const rest = 1 - SAMPLES[i] - SAMPLES[i + 1]
        const u = uvs[a * 2] * SAMPLES[i] + uvs[b * 2] * SAMPLES[i + 1] + uvs[c * 2] * rest
        const v = uvs[a * 2 + 1] * SAMPLES[i] + uvs[b * 2 + 1] * SAMPLES[i + 1] + uvs[c * 2 + 1] * rest
        const pixel = (Math.floor(v * size) * size + Math.floor(u * size)) * 4
        if (!(pixels[pixel + 3] >= ATLAS_CUTOFF * 255)) continue
        for (let k = 0; k < 3; k++) coat[at + k] += linear[pixels[pixel + k]]
        coat[at + 3]++
      }
      for (let k = 0; k < 3; k++) coat[at + k] /= coat[at + 3] || 1
      coat[at + 3] /= SAMPLES.length / 2
    }
    for (let k = 0; k < 3; k++)
      coat[at + k] *=
        (colors[a * 3 + k] * paint[a * 2 + 1] +
          colors[b * 3 + k] * paint[b * 2 + 1] +
          colors[c * 3 + k] * paint[c * 2 + 1]) /
        3
    if (triangle % TRIANGLES_A_STEP === 0) yield
  }
  return coat
}
