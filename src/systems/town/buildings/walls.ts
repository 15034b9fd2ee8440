import { CODE, KIND } from '../../../shaders/town/buildingCodes.js'
import { band, Face, type Span } from './face.js'
import { mitresOf, openSpans, without, type House, type Section, type Wall } from './house.js'
import { shaded, type Paint, type Quads } from './quads.js'

/** A rectangle of wall that holds a whole number of windows. The shader draws them, and relief is fitted round them. */
export interface Grid {
  span: Span
  bays: number
  /** The height of its lowest floor, the height of each, and how many there are. */
  floor: number
  storey: number
  rows: number
  /** A window's width and height. */
  window: Span
}

/** Metres that walls go below the pavement, to meet a road or ground that lies lower. */
export const FOOTING = -0.4
/** Metres. */
const WINDOW = { tallest: 2.1, share: 0.58, lowestStorey: 2 } as const
const ORIEL = { out: 0.65, splay: 0.5, corbel: 0.55, mitre: 0.49 } as const

function gridOf({ style }: House, span: Span, bays: number, floor: number, storey: number, rows: number): Grid {
  const width = Math.min(style.window, ((span[1] - span[0]) / Math.max(bays, 1)) * 0.5)
  const window: Span = [width, Math.min(storey * WINDOW.share, WINDOW.tallest)]
  return { span, bays: storey < WINDOW.lowestStorey || rows === 0 ? 0 : bays, floor, storey, rows, window }
}

export function upperGrid(house: House, { span, bays }: Section): Grid {
  const { ground, upper, uppers } = house.site
  return gridOf(house, span, bays, ground, upper, uppers)
}

/** What the fronts leave of a section's ground floor. */
export function groundGrids(house: House, wall: Wall, section: Section): Grid[] {
  const taken = wall.fronts.map(({ span }) => span)
  const bay = (section.span[1] - section.span[0]) / section.bays
  return without(section.span, taken).map((span) => {
    const grid = gridOf(house, span, Math.floor((span[1] - span[0]) / bay + 0.35), 0, house.site.ground, 1)
    return { ...grid, window: [grid.window[0], grid.window[1] * 0.9] }
  })
}

/** The middle of a grid's bay. */
export const bayAt = ({ span, bays }: Grid, bay: number): number => span[0] + ((bay + 0.5) * (span[1] - span[0])) / bays

/** The bay of a section that carries the house's balconies or oriel, or −1. */
export function featuredBay({ site, style }: House, wall: Wall, { bays, span, against }: Section): number {
  const index = Math.round(span[0])
  if (style.feature === 'none' || against > 0 || site.uppers === 0 || bays < 3 || site.ground < 3) return -1
  if (wall.dice.roll('featured', index) > 0.8) return -1
  return bays % 2 === 1 ? (bays - 1) / 2 : bays / 2 - Math.round(wall.dice.roll('side', index))
}

/** A wall's paint with windows in it. */
export function glazed({ style }: House, wall: Paint, shape: readonly number[], seed: number): Paint {
  const colors = { second: style.trim.color, third: style.shutters ?? 0 }
  return { ...wall, ...colors, kind: KIND.windows, shape, style: style.windowCode, seed }
}

function paintOf({ site, style }: House, { sections, dice }: Wall, { span }: Section): Paint {
  // The parts of a long wall were not all painted in the same year.
  const age = sections.length > 1 ? 0.95 + 0.08 * dice.roll('age', Math.round(span[0])) : 1
  return { ...style.wall, color: shaded(style.wall.color, age), top: site.eaves - 0.2 }
}

function drawGrid(quads: Quads, house: House, { face, dice }: Wall, grid: Grid, y: Span, paint: Paint): void {
  const { span, bays, storey, floor, window } = grid
  const shape = [(span[1] - span[0]) / bays, storey, ...window]
  const seed = dice.small(Math.round(span[0] + floor * 100))
  face.panel(quads, span, y, 0, bays > 0 ? glazed(house, paint, shape, seed) : paint, [span[0], floor])
}

/** A bay window that runs up the upper floors. */
function drawOriel(quads: Quads, house: House, { face, dice }: Wall, grid: Grid, bay: number, wall: Paint): void {
  const { trim, roofing } = house.style
  const middle = bayAt(grid, bay)
  const half = (grid.span[1] - grid.span[0]) / grid.bays / 2 - 0.05
  const [foot, top] = [grid.floor + 0.45, grid.floor + grid.storey * Math.max(grid.rows - 1, 1) - 0.15]
  const plan: Span[] = [
    [-half, 0],
    [ORIEL.splay - half, ORIEL.out],
    [half - ORIEL.splay, ORIEL.out],
    [half, 0],
  ]
  for (let i = 0; i < 3; i++) {
    const [[u0, o0], [u1, o1]] = [plan[i], plan[i + 1]]
    const side = new Face(face.spot(middle + u0, o0), face.spot(middle + u1, o1))
    const shape = [side.length, grid.storey, side.length - 0.3, grid.window[1]]
    const paint = {
      ...glazed(house, { ...wall, top }, shape, dice.small(bay)),
      style: CODE.surround + (i === 1 ? CODE.glazing : 0),
    }
    const all: Span = [0, side.length]
    const mitres: Span = [i > 0 ? ORIEL.mitre : 0, i < 2 ? ORIEL.mitre : 0]
    side.panel(quads, all, [foot, top], 0, paint, [0, grid.floor])
    for (let y = foot; y < top - 1; y += grid.storey) side.mould(quads, all, band(y, y + 0.16, 0.05), trim, mitres)
    side.mould(quads, all, band(top - 0.2, top, 0.12, 0.12), trim, mitres)
    const [peak, root] = [top + 0.45, foot - ORIEL.corbel].map((y) => [u0, u1].map((u) => face.at(middle + u * 0.5, y)))
    quads.add(side.at(0, top), side.at(side.length, top), peak[1], peak[0], roofing)
    quads.add(root[0], root[1], side.at(side.length, foot), side.at(0, foot), trim)
  }
}

/** The flat of a wall, but for its fronts. */
export function drawBareWall(quads: Quads, house: House, wall: Wall): void {
  const { site, style } = house
  for (const section of wall.sections) {
    const { span, against } = section
    if (against > 0) {
      wall.face.panel(quads, span, [FOOTING, site.eaves], 0, style.wall)
      continue
    }
    const paint = paintOf(house, wall, section)
    drawGrid(quads, house, wall, upperGrid(house, section), [site.ground, site.eaves], paint)
    for (const low of groundGrids(house, wall, section))
      drawGrid(quads, house, wall, low, [FOOTING, site.ground], { ...style.base, top: paint.top })
  }
}

/** A wall with its oriels, and the course above its ground floor. */
export function drawWall(quads: Quads, house: House, wall: Wall): void {
  const { site, style } = house
  drawBareWall(quads, house, wall)
  if (site.uppers === 0) return
  for (const section of style.feature === 'oriels' ? wall.sections : []) {
    const bay = featuredBay(house, wall, section)
    if (bay >= 0) drawOriel(quads, house, wall, upperGrid(house, section), bay, paintOf(house, wall, section))
  }
  const course = band(site.ground - 0.06, site.ground + 0.18, 0.09, 0.08)
  for (const span of openSpans(wall)) wall.face.mould(quads, span, course, style.trim, mitresOf(wall, span))
}
