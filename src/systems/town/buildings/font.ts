import { DataTexture, LinearFilter, RedFormat } from 'three/webgpu'
import { FONT } from '../../../shaders/town/buildingCodes.js'
import type { Spot } from '../../plan/plan.js'
import { GLYPHS } from './glyphs.js'

/** Units of the glyphs' grid along a cell of the font, and up a capital. */
export const EM = { cell: 12, capital: 8 } as const
const CURVE_STEPS = 5

/** A glyph's strokes as lines through points of the grid. */
export function strokesOf(glyph: string): Spot[][] {
  return GLYPHS[glyph].split(' ').map((stroke) => {
    const points: Spot[] = []
    for (const [, bend, end] of stroke.matchAll(/(?:~(\d\d))?(\d\d)/g)) {
      const from = points.at(-1)!
      for (let step = bend ? 1 : CURVE_STEPS; step <= CURVE_STEPS; step++) {
        const t = step / CURVE_STEPS
        const at = (axis: number): number =>
          bend ? (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * +bend[axis] + t * t * +end[axis] : +end[axis]
        points.push([at(0), at(1)])
      }
    }
    return points
  })
}

/** Units of the grid. */
export const widthOf = (glyph: string): number => Math.max(...strokesOf(glyph).flatMap((line) => line.map(([x]) => x)))

/** A glyph's column and row in the font's texture. */
export function cellOf(glyph: string): Spot {
  const index = Object.keys(GLYPHS).indexOf(glyph)
  return [index % FONT.columns, Math.floor(index / FONT.columns)]
}

/** Each glyph in the middle of its cell, as the distance to its nearest stroke. */
export function createFontTexture(): DataTexture {
  const { columns, rows, texels, range } = FONT
  const data = new Uint8Array(columns * rows * texels * texels).fill(255)
  const [scale, reach] = [texels / EM.cell, range * texels]
  for (const glyph of Object.keys(GLYPHS)) {
    const [[column, row], width] = [cellOf(glyph), widthOf(glyph)]
    const first = (row * texels * columns + column) * texels
    for (const stroke of strokesOf(glyph)) {
      const line = stroke.map(([x, y]) =>
        [(x - width / 2) * scale, (y - EM.capital / 2) * scale].map((v) => v + texels / 2 - 0.5),
      )
      for (let i = 1; i < line.length; i++) {
        const [[x0, y0], [x1, y1]] = [line[i - 1], line[i]]
        const [dx, dy] = [x1 - x0, y1 - y0]
        for (
          let y = Math.max(Math.ceil(Math.min(y0, y1) - reach), 0);
          y < Math.min(Math.max(y0, y1) + reach, texels);
          y++
        ) {
          for (
            let x = Math.max(Math.ceil(Math.min(x0, x1) - reach), 0);
            x < Math.min(Math.max(x0, x1) + reach, texels);
            x++
          ) {
            const t = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0), 1)
            const distance = Math.sqrt((x - x0 - dx * t) ** 2 + (y - y0 - dy * t) ** 2)
            const at = first + y * texels * columns + x
            data[at] = Math.min(data[at], Math.round((distance / reach) * 255))
          }
        }
      }
    }
  }
  const font = new DataTexture(data, columns * texels, rows * texels, RedFormat)
  return Object.assign(font, {
    name: 'Backlot signs',
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  })
}
