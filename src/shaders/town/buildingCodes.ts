/** Quads in a page, texels in a quad, and texels along a page's side. */
export const PAGE = { quads: 32, texels: 8, side: 16 } as const

/** Each instance draws one page: its tile's corner in local space, and its slot. */
export const PAGE_ATTRIBUTE = 'buildingPage'

/** Texels along a row of the table that says which places are open. */
export const PLACE_ROW = 256

/**
 * What the shader draws on a quad, and what the four numbers of its shape mean. Lengths are in metres.
 * - `windows`: a bay's width, a storey's height, a window's width and height.
 * - `display`: half the width, the sill's and the head's heights, and one of `DISPLAY`. In place of a third colour it
 *   has its range of goods, 0 to 3.
 * - `door`: half the width, and the leaf's height.
 * - `letter`: the glyph's column and row in the font, and the side of its cell.
 * - `stripes`: their period.
 */
export const KIND = { solid: 0, windows: 1, display: 2, door: 3, letter: 4, stripes: 5, flowers: 6, lamp: 7 } as const

export const DISPLAY = { goods: 0, tables: 1, bar: 2, posters: 3, entrance: 4 } as const

export const FINISH = { smooth: 0, brick: 1, stone: 2, tile: 3, slate: 4, slats: 5, sheet: 6, banded: 7 } as const

/** For each finish: a unit's width and height in metres, the tone of its joints, and how much units differ. */
export const COURSES = [
  [1, 1, 1, 0],
  [0.3, 0.11, 1.55, 0.42],
  [0.85, 0.38, 0.74, 0.16],
  [0.26, 0.32, 0.45, 0.4],
  [0.34, 0.26, 0.55, 0.34],
  [64, 0.09, 0.5, 0],
  [0.9, 3.2, 0.8, 0.14],
  [64, 0.42, 0.66, 0.04],
] as const

/** A quad's code is its kind, plus these times its finish and its glazing (0 to 3), plus its flags. */
export const CODE = { finish: 8, glazing: 64, surround: 256, shutters: 512, opens: 1024 } as const

/** How far up a storey the middle of its windows is, and the metres of trim round one. */
export const WINDOW = { middle: 0.53, surround: 0.12 } as const

/** The font's texture: cells across and down, texels in a cell, and the distance that it holds, in cells. */
export const FONT = { columns: 16, rows: 4, texels: 40, range: 0.14 } as const
