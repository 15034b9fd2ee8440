import { CODE, FINISH, WINDOW } from '../../../shaders/town/buildingCodes.js'
import type { Spot } from '../../plan/plan.js'
import { about, type Face } from './face.js'
import { areaOf, covers, type Ring } from './footprint.js'
import type { House, Wall } from './house.js'
import { shaded, tint, type Paint, type Quads } from './quads.js'
import { bayAt, glazed, upperGrid } from './walls.js'
import { facesOf, type Sweep } from './wavefront.js'

/** The height at which a slope starts, and its rise over its run. */
export interface Pitch {
  foot: number
  slope: number
}

/** Metres. */
const DORMER = { half: 0.62, height: 1.4, peak: 0.42, lap: 0.12 } as const
const CHIMNEY = { half: 0.3, depth: 0.5, rise: 0.9, every: 11 } as const
const CLUTTER = { area: 45, most: 14 } as const

/** Whether a rectangle's corners all lie in a polygon. */
const holds = (rings: readonly Ring[], xs: readonly number[], ys: readonly number[]): boolean =>
  xs.every((x) => ys.every((y) => covers(rings, [x, y])))

/** A panel that is all window but for its frame. */
function drawLight(quads: Quads, house: House, face: Face, [u, y]: Spot, [half, height]: Spot, out: number): void {
  const { style, site } = house
  const paint = glazed(
    house,
    style.trim,
    [half * 2, height * 2, half * 2 - 0.3, height - 0.3],
    site.dice.small(Math.round(u * 7)),
  )
  const anchor = [u - half, y + height / 2 - height * 2 * WINDOW.middle] as const
  face.panel(quads, about(u, half), [y, y + height], out, { ...paint, style: style.windowCode % CODE.surround }, anchor)
}

export function drawDormers(quads: Quads, house: House, wall: Wall, { face, outline }: Sweep, { foot, slope }: Pitch) {
  const { site, style } = house
  const mansard = style.roof === 'mansard'
  if (!mansard && site.dice.roll('dormers') > 0.55) return
  const { half, height, peak, lap } = DORMER
  const depth = mansard ? 0.16 : 0.7
  const [sill, head] = [foot + depth * slope, foot + depth * slope + height]
  const [back, ridge] = [depth + height / slope, depth + (height + peak) / slope]
  for (const section of wall.sections) {
    for (let bay = 0; bay < (section.against > 0 ? 0 : section.bays); bay++) {
      const fromEnd = Math.min(bay, section.bays - 1 - bay)
      if (!mansard && fromEnd % 2 === (section.bays % 4 === 3 ? 0 : 1)) continue
      const u = bayAt(upperGrid(house, section), bay)
      if (!holds([outline], about(u, half + lap), [depth, ridge + 0.05])) continue
      drawLight(quads, house, face, [u, sill], [half, height], -depth)
      const [apex, front] = [face.at(u, head + peak, -depth), lap - depth]
      quads.add(face.at(u - half, head, -depth), face.at(u + half, head, -depth), apex, apex, style.trim)
      for (const side of [-1, 1]) {
        const [cheek, edge] = [u + side * half, u + side * (half + lap)]
        const low = head - (lap * peak) / half
        const corners = [face.at(cheek, sill, -depth), face.at(cheek, head, -depth), face.at(cheek, head, -back)]
        const [a, b, c] = side < 0 ? corners : corners.reverse()
        quads.add(a, b, c, c, { ...style.trim, color: shaded(style.trim.color, 0.85), top: head })
        const top = [face.at(u, head + peak, front), face.at(u, head + peak, -ridge)]
        quads.sheet(face.at(edge, low, -back), face.at(edge, low, front), top[0], top[1], style.roofing)
      }
    }
  }
}

/** A coping along a gable's top, and a window in one that stands free. */
export function drawGable(quads: Quads, house: House, { face, outline }: Sweep, { foot, slope }: Pitch, free: boolean) {
  const { style } = house
  const [out, inward, above, below] = free ? [0.22, -0.1, 0.06, -0.16] : [0.01, -0.2, 0.16, 0]
  const paint = free ? style.trim : { color: shaded(style.roofing.color, 0.85) }
  for (let i = 1; i < outline.length; i++) {
    const [[u1, d1], [u0, d0]] = [outline[i - 1], outline[i]]
    if (u1 - u0 < 0.05) continue
    const cut = [
      [0, below],
      [out, below],
      [out, above],
      [inward, above],
      [inward, -0.05],
    ]
    const [left, right] = [
      [u0, d0],
      [u1, d1],
    ].map(([u, depth]) => cut.map(([o, y]) => face.at(u, foot + depth * slope + y, o)))
    for (let n = free ? 0 : 1; n < 4; n++)
      quads.add(left[n], right[n], right[n + 1], left[n + 1], n === 2 && free ? style.roofing : paint)
  }
  const middle = face.length / 2
  if (!free || !holds([outline], about(middle, 0.8), [0.1, 1.7 / slope])) return
  drawLight(quads, house, face, [middle, foot + 0.3], [0.55, 1.3], 0.06)
}

export function drawChimneys(quads: Quads, { site, style }: House, sweeps: readonly Sweep[], { foot, slope }: Pitch) {
  if (site.uppers === 0 && site.eaves < 3.8) return
  const brick: Paint = style.wall.finish ? style.wall : { color: tint('#a9765e'), finish: FINISH.brick }
  const pot = { color: tint('#c48a62') }
  const { half, rise } = CHIMNEY
  for (const { face, outline, speed } of sweeps) {
    const deepest = Math.max(...outline.map(([, depth]) => depth))
    const count = Math.ceil(face.length / CHIMNEY.every)
    for (let i = 0; i < count * speed; i++) {
      const luck = site.dice.roll('chimney', Math.round(face.length * 16 + face.x * 64) + i)
      const u = 0.6 + ((i + (luck < 0.4 ? 0 : count > 1 ? 0.5 : 1)) * (face.length - 1.2)) / count
      const depth = Math.max(deepest * (0.55 + luck * 0.25), deepest - 1.8)
      const tries = [u, (u + face.length / 2) / 2, face.length / 2]
      const at = tries.find((spot) => holds([outline], about(spot, half), about(depth, CHIMNEY.depth)))
      if (luck > 0.8 || at === undefined) continue
      const [low, top] = [foot + (depth - CHIMNEY.depth) * slope, foot + deepest * slope + rise * (0.6 + luck)]
      face.block(quads, about(at, half), [low, top], about(-depth, CHIMNEY.depth), { ...brick, top })
      face.block(
        quads,
        about(at, half + 0.05),
        [top - 0.05, top + 0.09],
        about(-depth, CHIMNEY.depth + 0.05),
        style.plinth,
      )
      for (const side of [-0.24, 0.24])
        face.block(quads, about(at, 0.1), [top, top + 0.48], about(side - depth, 0.1), pot, { color: 0 })
    }
  }
}

/** Stair heads, skylights and vents on a flat roof. */
export function drawClutter(quads: Quads, { site, style }: House, rings: readonly Ring[], y: number): void {
  const faces = facesOf(rings).flat()
  const area = rings.reduce((sum, ring) => sum + areaOf(ring), 0)
  const placed: Spot[] = []
  for (let i = 0; i < Math.min((area / CLUTTER.area) * 2 - 0.5, CLUTTER.most * 2); i++) {
    const face = site.dice.pick('clutter', faces, i)
    const [u, out] = [face.length * site.dice.roll('along', i), -2 - 5 * site.dice.roll('inward', i)]
    const spot = face.spot(u, out)
    const clear = about(u, 1.7).every((x) => about(out, 1.7).every((o) => covers(rings, face.spot(x, o))))
    if (!clear || placed.some(([x, z]) => Math.hypot(x - spot[0], z - spot[1]) < 3.2)) continue
    const metal = { color: tint('#a7a8a2'), finish: FINISH.slats }
    if (placed.push(spot) === 1 && site.uppers > 1) {
      face.block(quads, about(u, 1.1), [y, y + 2.1], about(out, 1.3), { ...style.wall, top: y + 2.1 })
      face.block(quads, about(u, 1.2), [y + 2.05, y + 2.2], about(out, 1.4), style.plinth)
    } else if (placed.length % 2 === 0) {
      face.block(quads, about(u, 0.9), [y, y + 0.3], about(out, 0.55), style.trim, {
        color: tint('#6f8896'),
        finish: FINISH.slate,
      })
    } else face.block(quads, about(u, 0.5), [y, y + 0.85], about(out, 0.4), metal, { color: metal.color })
  }
}
