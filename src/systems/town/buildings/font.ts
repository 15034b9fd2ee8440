import { DataTexture, LinearFilter, RedFormat } from 'three/webgpu'
import { FONT } from '../../../shaders/town/buildingCodes.js'
import type { Spot } from '../../plan/plan.js'
import { GLYPHS } from './glyphs.js'

/** Units of the glyphs' grid along a cell of the font, and up a capital. */
export const EM = { cell: 12, capital: 8 } as const
const CURVE_STEPS = 5

/** A glyph's strokes as lines through points of the grid. */
function strokesOf(glyph: string): Spot[][] {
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

/** Lowers the texels of one cell, which starts at `first`, to their distance from a line. */
function drawLine(data: Uint8Array, first: number, x0: number, y0: number, x1: number, y1: number): void {
  const { columns, texels, range } = FONT
  const reach = range * texels
  const [dx, dy] = [x1 - x0, y1 - y0]
  const squared = dx * dx + dy * dy || 1
  const [left, right] = [Math.max(Math.ceil(Math.min(x0, x1) - reach), 0), Math.min(Math.max(x0, x1) + reach, texels)]
  const [low, high] = [Math.max(Math.ceil(Math.min(y0, y1) - reach), 0), Math.min(Math.max(y0, y1) + reach, texels)]
  for (let y = low; y < high; y++) {
    for (let x = left; x < right; x++) {
      const t = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / squared, 0), 1)
      const value = (Math.sqrt((x - x0 - dx * t) ** 2 + (y - y0 - dy * t) ** 2) / reach) * 255
      const at = first + y * texels * columns + x
      if (value < data[at]) data[at] = value
    }
  }
}

/** Each glyph in the middle of its cell, as the distance to its nearest stroke. */
export function createFontTexture(): DataTexture {
  const { columns, rows, texels } = FONT
  const data = new Uint8Array(columns * rows * texels * texels).fill(255)
  const toTexel = (units: number): number => (units / EM.cell + 0.5) * texels - 0.5
  for (const glyph of Object.keys(GLYPHS)) {
    const [[column, row], width] = [cellOf(glyph), widthOf(glyph)]
    const first = (row * texels * columns + column) * texels
    for (const stroke of strokesOf(glyph)) {
      const [xs, ys] = [stroke.map(([x]) => toTexel(x - width / 2)), stroke.map(([, y]) => toTexel(y - EM.capital / 2))]
      for (let i = 1; i < stroke.length; i++) drawLine(data, first, xs[i - 1], ys[i - 1], xs[i], ys[i])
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
