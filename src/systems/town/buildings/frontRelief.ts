import { FINISH, KIND } from '../../../shaders/town/buildingCodes.js'
import type { PlaceKind } from '../../plan/plan.js'
import { about, band, Face } from './face.js'
import { CREAM, doorHead, SHOP, shopOf, split } from './fronts.js'
import { EMBLEMS } from './glyphs.js'
import type { Front, House } from './house.js'
import { shaded, tint, type Paint, type Quads } from './quads.js'
import { drawFlowers, IRON } from './relief.js'
import { drawGlyph, drawText, signText } from './signs.js'
import { FOOTING } from './walls.js'

function drawLantern(quads: Quads, face: Face, u: number, y: number, place: number): void {
  const iron = { color: tint(IRON) }
  face.box(quads, about(u, 0.075), [y, y + 0.24], [0.1, 0.25], { color: tint(CREAM), kind: KIND.lamp, place })
  face.mould(
    quads,
    about(u, 0.1),
    [
      [0, y + 0.24],
      [0.28, y + 0.24],
      [0.18, y + 0.35],
      [0, y + 0.3],
    ],
    iron,
  )
  face.box(quads, about(u, 0.06), [y - 0.04, y], [0, 0.23], iron)
}

/** A board on a bracket, at right angles to the wall, with the emblem of the trade. */
function drawHangingSign(quads: Quads, face: Face, u: number, foot: number, board: Paint, kind: PlaceKind): void {
  const [size, gap] = [kind === 'pub' ? 0.86 : 0.6, 0.25]
  const iron = { color: tint(IRON) }
  face.box(quads, about(u, 0.02), [foot + size + 0.1, foot + size + 0.15], [0, gap + size + 0.1], iron)
  for (const out of [gap + 0.1, gap + size - 0.1])
    face.post(quads, about(u, 0.012), [foot + size, foot + size + 0.1], about(out, 0.012), iron)
  face.box(quads, about(u, 0.025), [foot, foot + size], [gap, gap + size], { color: board.second! })
  for (const side of [-1, 1]) {
    const [near, far] = [gap, gap + size].map((out) => face.spot(u + side * 0.025, out))
    const inner = size - 0.07
    drawGlyph(
      quads,
      side < 0 ? new Face(near, far) : new Face(far, near),
      EMBLEMS[kind],
      [size / 2, foot + size / 2],
      inner,
      inner,
      0.012,
      board,
    )
  }
}

/** What is added to a front when it is near: its name, its mouldings and its lamps. */
export function drawFrontRelief(quads: Quads, house: House, face: Face, front: Front): void {
  const { site, style } = house
  const { span, door, dice, place, index } = front
  const { head, fascia, joinery, board, piers, windows, sill } = shopOf(house, front)
  if (!front.shop) {
    const top = doorHead(house)
    const [left, right] = [Math.max(door[0] - 0.17, span[0]), Math.min(door[1] + 0.17, span[1])]
    for (const jamb of [
      [left, door[0]],
      [door[1], right],
    ] as const)
      face.post(quads, jamb, [FOOTING, top], [0, 0.06], style.trim)
    if (top + 0.45 > site.ground) return
    const named = place.kind !== 'home'
    face.box(quads, [left, right], [top, top + 0.26], [0, 0.07], named ? board : style.trim)
    if (named) drawText(quads, face, signText(place), [left, right], [top, top + 0.26], 0.085, board)
    face.mould(quads, [left - 0.08, right + 0.08], band(top + 0.26, top + 0.4, 0.24, 0.09), style.trim)
    if (dice.roll('lantern') < 0.5 && span[1] - right > 0.1) drawLantern(quads, face, right + 0.14, 2.1, index)
    return
  }

  drawText(quads, face, signText(place), [piers[0][1] + 0.1, piers[1][0] - 0.1], fascia, SHOP.out + 0.015, board)
  const cap = { color: tint('#6c6e70'), finish: FINISH.smooth }
  face.mould(quads, span, band(fascia[1] - 0.02, fascia[1] + 0.12, 0.3, 0.09), joinery, [0, 0], cap)
  for (const pier of piers) {
    face.mould(quads, pier, band(head - 0.25, fascia[1], 0.22, 0.3), joinery)
    face.box(quads, pier, [0, 0.4], [0, 0.11], joinery)
  }
  for (const [from, to] of windows) {
    for (const [i, [left, right]] of split([from, to]).entries()) {
      if (i > 0) face.post(quads, about(left, 0.03), [sill, head], [SHOP.glass, 0], joinery)
      face.box(quads, [left + 0.12, right - 0.12], [0.14, sill - 0.14], [0.02, 0.045], {
        color: shaded(joinery.color, 1.2),
      })
    }
    face.box(quads, [from, to], [sill - 0.05, sill + 0.01], [SHOP.glass, 0.08], joinery)
  }
  const pub = place.kind === 'pub'
  if (pub) for (const pier of piers) drawLantern(quads, face, (pier[0] + pier[1]) / 2, Math.min(2.3, head - 0.4), index)
  if (site.uppers === 0) return
  if (pub)
    for (const window of windows)
      if (window[1] - window[0] > 1) drawFlowers(quads, face, window, fascia[1] + 0.12, 0.1, dice.roll('blooms'))
  if (pub || dice.roll('hanging') < 0.45)
    drawHangingSign(quads, face, span[0] + 0.2, fascia[1] + 0.3, board, place.kind)
}
