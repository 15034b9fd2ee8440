import { FINISH, KIND, WINDOW } from '../../../shaders/town/buildingCodes.js'
import { about, band, Face, type Span } from './face.js'
import { mitresOf, openSpans, without, type House, type Wall } from './house.js'
import { shaded, tint, type Paint, type Quads } from './quads.js'
import { bayAt, featuredBay, FOOTING, groundGrids, upperGrid, type Grid } from './walls.js'

export const IRON = '#414347'
const LEAVES = '#62864a'
const BLOOMS = ['#d8433a', '#e87f9a', '#f2e3c0', '#e8a33a'] as const
/** Metres. */
const PLINTH = { height: 0.55, out: 0.05 } as const
const BALCONY = { half: 1.05, out: 0.8, rail: 0.95, spacing: 0.17, bar: 0.016 } as const
const QUOIN = { height: 0.38, long: 0.42, short: 0.26 } as const
/** Floors above this many have no relief, which could not be made out. */
const MAX_ROWS = 10

/** A trough of flowers whose foot is at `y`. */
export function drawFlowers(quads: Quads, face: Face, u: Span, y: number, out: number, luck: number): void {
  const blooms = { color: tint(LEAVES), second: tint(BLOOMS[Math.floor(luck * 997) % BLOOMS.length]) }
  const paint = { ...blooms, kind: KIND.flowers, seed: Math.floor(luck * 4096) }
  face.box(quads, u, [y, y + 0.17], [out, out + 0.2], { color: tint('#96684e') })
  const clumps = Math.max(Math.round((u[1] - u[0]) / 0.36), 1)
  const width = (u[1] - u[0]) / clumps
  for (let i = 0; i < clumps; i++) {
    const [middle, size] = [u[0] + (i + 0.5) * width, (luck * 31 * (i + 1)) % 1]
    const [low, high] = [y + 0.12 - size * 0.1, y + 0.32 + size * 0.12]
    const [left, right] = about(middle, width * 0.66)
    face.mould(
      quads,
      [left, right],
      [
        [out, y + 0.17],
        [out + 0.27 + size * 0.04, low],
        [out + 0.2, high],
        [out, high - 0.06],
      ],
      paint,
    )
  }
}

function drawBalcony(quads: Quads, { style }: House, face: Face, middle: number, floor: number, luck: number): void {
  const { half, out, rail, spacing, bar } = BALCONY
  const iron = { color: tint(IRON) }
  face.mould(quads, about(middle, half), band(floor - 0.16, floor, out), style.trim)
  for (const side of [-0.75, 0.75])
    face.mould(quads, about(middle + side, 0.07), band(floor - 0.55, floor - 0.16, out * 0.7, 0.3), style.trim)
  const [reach, front] = [half - 0.05, out - 0.05]
  const corners = [
    [-reach, 0],
    [-reach, front],
    [reach, front],
    [reach, 0],
  ].map(([u, o]) => face.spot(middle + u, o))
  for (let i = 0; i < 3; i++) {
    const side = new Face(corners[i], corners[i + 1])
    const strip = ([u0, u1]: Span, y0: number, y1: number): void =>
      quads.sheet(side.at(u0, y0), side.at(u1, y0), side.at(u1, y1), side.at(u0, y1), iron)
    const bars = Math.round(side.length / spacing)
    for (let n = 0; n < bars; n++) strip(about((n * side.length) / bars, bar), floor, floor + rail)
    strip([0, side.length], floor + rail, floor + rail + 0.06)
    strip([0, side.length], floor + 0.1, floor + 0.14)
  }
  if (luck < 0.55) drawFlowers(quads, face, about(middle, 0.6), floor + rail - 0.2, out - 0.04, luck)
}

function drawHead(quads: Quads, { style }: House, face: Face, middle: number, half: number, y: number, grand: boolean) {
  const { trim, heads } = style
  if (heads === 'lintel') return face.box(quads, about(middle, half + 0.12), [y, y + 0.22], [0, 0.035], trim)
  const [foot, top] = [y + WINDOW.surround, y + WINDOW.surround + 0.14]
  const [left, right] = about(middle, half + 0.22)
  face.mould(quads, [left, right], band(foot, top, 0.14, 0.09), trim)
  if (heads !== 'pediment' || !grand) return
  const peak = (out: number) => face.at(middle, top + 0.27, out)
  quads.add(face.at(left, top, 0.1), face.at(right, top, 0.1), peak(0.1), peak(0.1), trim)
  quads.add(face.at(left, top), face.at(left, top, 0.1), peak(0.1), peak(0), trim)
  quads.add(face.at(right, top, 0.1), face.at(right, top), peak(0), peak(0.1), trim)
}

function drawWindowRelief(quads: Quads, house: House, { face, dice }: Wall, grid: Grid, featured: number): void {
  const { style, site } = house
  const [half, halfHeight] = [grid.window[0] / 2, grid.window[1] / 2]
  const shutter: Paint | null = style.shutters === null ? null : { color: style.shutters, finish: FINISH.slats }
  for (let row = 0; row < Math.min(grid.rows, MAX_ROWS); row++) {
    const [sill, head] = about(grid.floor + (row + WINDOW.middle) * grid.storey, halfHeight)
    const upstairs = grid.floor > 0
    for (let bay = 0; bay < grid.bays; bay++) {
      if (bay === featured && style.feature === 'oriels' && row < Math.max(grid.rows - 1, 1)) continue
      const middle = bayAt(grid, bay)
      const luck = dice.roll('window', Math.round(middle * 2 + sill * 512))
      const balcony = bay === featured && style.feature === 'balconies'
      if (balcony) drawBalcony(quads, house, face, middle, sill - 0.1, luck)
      else face.box(quads, about(middle, half + 0.16), [sill - 0.11, sill], [0, 0.11], style.trim)
      if (head + 0.3 < site.eaves) drawHead(quads, house, face, middle, half, head, upstairs && row === 0)
      if (!balcony && upstairs && luck < style.flowers)
        drawFlowers(quads, face, about(middle, half - 0.02), sill - 0.1, 0.11, luck)
      if (!shutter) continue
      for (const side of [-1, 1])
        face.post(quads, about(middle + side * half * 1.46, half * 0.45), [sill, head], [0, 0.045], shutter)
    }
  }
}

/** Quoins or a pilaster, from `u` toward one side. */
function drawCorner(quads: Quads, { site, style }: House, face: Face, u: number, toward: number): void {
  const span = (width: number): Span => about(u + (toward * width) / 2, width / 2)
  const [foot, top] = [site.ground + 0.18, site.eaves - 0.3]
  if (style.corners === 'pilasters') {
    face.post(quads, span(0.34), [foot, top], [0, 0.07], style.trim)
    face.mould(quads, span(0.38), band(top - 0.3, top, 0.14, 0.15), style.trim)
  }
  if (style.corners !== 'quoins') return
  const count = Math.min(Math.round((top - foot) / QUOIN.height), MAX_ROWS * 8)
  for (let i = 0; i < count; i++) {
    const y = foot + i * QUOIN.height
    const long = (i % 2 === 0) === toward > 0
    face.post(quads, span(long ? QUOIN.long : QUOIN.short), [y, y + QUOIN.height - 0.025], [0, 0.03], style.trim)
  }
}

function drawDrainpipe(quads: Quads, { site, style }: House, { face, fronts }: Wall, u: number): void {
  const paint = { color: style.wall.finish === FINISH.brick ? tint(IRON) : shaded(style.wall.color, 0.55) }
  const blocked = fronts.some(({ span }) => u > span[0] - 0.1 && u < span[1] + 0.1)
  face.post(quads, about(u, 0.045), [blocked ? site.ground : 0, site.eaves - 0.5], [0, 0.15], paint)
  face.mould(quads, about(u, 0.11), band(site.eaves - 0.72, site.eaves - 0.4, 0.24, 0.16), paint)
}

/** All that stands out a little from a wall, and is added to it when it is near. */
export function drawRelief(quads: Quads, house: House, wall: Wall): void {
  const { site, style } = house
  const { face, sections, fronts, dice } = wall
  const taken = fronts.map(({ span }) => span)
  sections.forEach((section, i) => {
    if (section.against > 0) return
    drawWindowRelief(quads, house, wall, upperGrid(house, section), featuredBay(house, wall, section))
    for (const grid of groundGrids(house, wall, section)) drawWindowRelief(quads, house, wall, grid, -1)
    if (section.bays < 2) return
    const [from, to] = section.span
    if (site.uppers > 0)
      for (const [u, toward] of [
        [from, 1],
        [to, -1],
      ])
        drawCorner(quads, house, face, u, toward)
    if (i > 0 || dice.roll('drain') < 0.6) drawDrainpipe(quads, house, wall, i > 0 ? from : from + 0.12)
  })

  for (const open of openSpans(wall)) {
    for (const span of without(open, taken))
      face.mould(
        quads,
        span,
        band(FOOTING, Math.min(PLINTH.height, site.eaves / 4), PLINTH.out),
        style.plinth,
        mitresOf(wall, span),
      )
    if (site.uppers > 2) {
      const y = site.ground + (site.uppers - 1) * site.upper
      face.mould(quads, open, band(y + 0.12, y + 0.26, 0.06), style.trim, mitresOf(wall, open))
    }
    if (style.heads !== 'pediment' || site.uppers === 0) continue
    const brackets = Math.round((open[1] - open[0]) / 0.7)
    for (let i = 0; i < brackets; i++) {
      const u = open[0] + ((i + 0.5) * (open[1] - open[0])) / brackets
      face.mould(quads, about(u, 0.07), band(site.eaves - 0.55, site.eaves - 0.25, 0.27, 0.2), style.trim)
    }
  }
}
