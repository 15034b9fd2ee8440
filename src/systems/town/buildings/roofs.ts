import { FINISH } from '../../../shaders/town/buildingCodes.js'
import { lerp } from '../../base/math.js'
import type { Spot } from '../../plan/plan.js'
import { band, type Profile } from './face.js'
import { triangulate, type Ring } from './footprint.js'
import { mitresOf, openSpans, type House, type Wall } from './house.js'
import { shaded, tint, type Paint, type Point, type Quads } from './quads.js'
import { drawChimneys, drawClutter, drawDormers, drawGable, type Pitch } from './roofFittings.js'
import { advance, ringOf, type Eave, type Sweep, type Wavefront } from './wavefront.js'

/** Rise over run, and the metres inward after which a roof goes on flat. */
const PITCHED = { slope: [0.68, 0.98], depth: 5.6 } as const
const MANSARD = { slope: 2.5, depth: 1.05, upperSlope: 0.33, upperDepth: 4.5 } as const
/** Metres. */
const EAVES = { out: 0.42, cornice: 0.34 } as const
const PARAPET = { height: 0.6, thickness: 0.25 } as const
const WIDEST_GABLE = 14
/** A footprint with more corners is roofed flat, since tracing its slopes takes time as their cube. */
const MAX_CORNERS = 96
const DECKS = ['#77736c', '#857d70', '#6b6c6c'] as const

/** Party walls rise as gables. On a gabled roof, so do the short ends. */
function eavesOf(ring: Wall[], gabled: boolean): Eave[] {
  const gable = ring.map(({ party }) => party)
  const next = (i: number, by: number): number => (i + by + ring.length) % ring.length
  const square = (i: number): boolean => {
    const [a, b] = [ring[i].face, ring[next(i, 1)].face]
    return a.z * b.x - a.x * b.z > 0.8
  }
  const byLength = [...ring.keys()].sort((a, b) => ring[a].face.length - ring[b].face.length)
  for (const i of gabled ? byLength : []) {
    const end = square(i) && square(next(i, -1)) && ring[i].face.length < WIDEST_GABLE
    if (end && !gable[next(i, -1)] && !gable[next(i, 1)]) gable[i] = true
  }
  // Between gables alone a roof would have nothing to rise from.
  const hemmed = gable.every(Boolean)
  return ring.map(({ face }, i) => ({ face, speed: gable[i] && !hemmed ? 0 : 1 }))
}

function drawDeck(quads: Quads, rings: readonly Ring[], y: number, paint: Paint): void {
  const lift = ([x, z]: Spot): Point => [x, y, z]
  for (const [a, b, c] of triangulate(rings)) quads.add(lift(a), lift(b), lift(c), lift(c), paint, lift(rings[0][0]))
}

function drawSweep(quads: Quads, { face, speed, outline }: Sweep, { foot, slope }: Pitch, paint: Paint): void {
  const lift = ([u, depth]: Spot): Point => face.at(u, foot + depth * slope, -depth * speed)
  for (const [a, b, c] of triangulate([outline])) quads.add(lift(c), lift(b), lift(a), lift(a), paint, face.at(0, foot))
}

function drawSlopes(quads: Quads, { style }: House, front: Wavefront, pitch: Pitch, roofing = style.roofing): void {
  for (const sweep of front.sweeps) drawSweep(quads, sweep, pitch, sweep.speed > 0 ? roofing : style.wall)
}

function drawFlat(quads: Quads, house: House, rings: Wall[][], deck: Paint, fitted: boolean): void {
  const { site, style } = house
  const outlines = rings.map((ring) => ring.map(({ face }) => face.from))
  const top = site.eaves + (site.uppers > 0 ? PARAPET.height : PARAPET.height / 3)
  drawDeck(quads, outlines, fitted ? site.eaves : top, deck)
  for (const { face } of rings.flat()) face.panel(quads, [0, face.length], [site.eaves, top], 0, style.wall)
  if (!fitted) return

  const eaves = rings.map((ring) => ring.map(({ face }) => ({ face, speed: 1 })))
  const inner = advance(eaves.flat().length > MAX_CORNERS ? [] : eaves, PARAPET.thickness)
  for (const sweep of inner.sweeps) drawSweep(quads, sweep, { foot: top, slope: 0 }, style.trim)
  const lining = { ...style.wall, top: site.eaves }
  for (const { face } of inner.left.length > 0 ? inner.left.flat() : rings.flat())
    quads.add(
      face.at(face.length, site.eaves),
      face.at(0, site.eaves),
      face.at(0, top),
      face.at(face.length, top),
      lining,
    )
  for (const wall of rings.flat()) {
    const cornice = band(site.eaves - EAVES.cornice, site.eaves + 0.05, 0.3, 0.26)
    for (const span of openSpans(wall)) wall.face.mould(quads, span, cornice, style.trim, mitresOf(wall, span))
  }
  drawClutter(quads, house, outlines, site.eaves)
}

/** A cornice, and the foot of the slope that reaches out over it. */
function drawEaves(quads: Quads, { site, style }: House, wall: Wall, before: Eave, after: Eave): void {
  const y = site.eaves
  const profile: Profile = [
    [0, y - EAVES.cornice - 0.1],
    [EAVES.out * 0.6, y - 0.22],
    [EAVES.out * 0.6, y - 0.15],
    [0, y - 0.15],
  ]
  const overhang: Profile = [
    [0, y - 0.2],
    [EAVES.out, y - 0.22],
    [EAVES.out, y - 0.12],
    [0, y + 0.04],
  ]
  const gutter = { color: shaded(style.roofing.color, 0.7) }
  for (const span of openSpans(wall)) {
    const [left, right] = mitresOf(wall, span)
    const mitres = [left * before.speed, right * after.speed] as const
    wall.face.mould(quads, span, profile, style.trim, mitres)
    wall.face.mould(quads, span, overhang, gutter, mitres, style.roofing)
  }
}

/** Closes one piece of a house from above. With `fitted` it has eaves, dormers and chimneys. */
export function drawRoof(quads: Quads, house: House, rings: Wall[][], fitted: boolean): void {
  const { site, style } = house
  const walls = rings.flat()
  const deck = { color: tint(site.dice.pick('deck', DECKS)), finish: FINISH.sheet, seed: site.dice.small() }
  if (style.roof === 'flat' || walls.length > MAX_CORNERS) return drawFlat(quads, house, rings, deck, fitted)
  const mansard = style.roof === 'mansard'
  const eaves = rings.map((ring) => eavesOf(ring, style.roof === 'gabled'))
  const lower = advance(eaves, mansard ? MANSARD.depth : Math.min(PITCHED.depth, site.eaves * 0.75))
  if (lower.left.length > 0 && lower.depth < 0.3) return drawFlat(quads, house, rings, deck, fitted)

  const pitch = { foot: site.eaves, slope: mansard ? MANSARD.slope : lerp(...PITCHED.slope, site.dice.roll('slope')) }
  drawSlopes(quads, house, lower, pitch)
  let first = 0
  for (const ring of fitted ? rings : []) {
    const sweeps = lower.sweeps.slice(first, (first += ring.length))
    ring.forEach((wall, i) => {
      if (sweeps[i].speed === 0) return drawGable(quads, house, sweeps[i], pitch, !wall.party && !mansard)
      drawEaves(quads, house, wall, sweeps.at(i - 1)!, sweeps[(i + 1) % ring.length])
      drawDormers(quads, house, wall, sweeps[i], pitch)
    })
  }

  let [last, top] = [lower, pitch]
  if (mansard && lower.left.length > 0) {
    top = { foot: pitch.foot + lower.depth * pitch.slope, slope: MANSARD.upperSlope }
    last = advance(lower.left, MANSARD.upperDepth)
    drawSlopes(quads, house, last, top, { ...deck, color: shaded(style.roofing.color, 1.15) })
    const roll = band(top.foot - 0.1, top.foot + 0.03, 0.1)
    for (const { face, speed } of lower.left.flat())
      if (fitted && speed > 0) face.mould(quads, [0, face.length], roll, deck)
  }
  if (fitted) drawChimneys(quads, house, last.sweeps, top)
  if (last.left.length === 0) return
  drawDeck(quads, last.left.map(ringOf), top.foot + last.depth * top.slope, deck)
  if (fitted) drawClutter(quads, house, last.left.map(ringOf), top.foot + last.depth * top.slope)
}
