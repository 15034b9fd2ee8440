import { CODE, DISPLAY, FINISH, KIND } from '../../../shaders/town/buildingCodes.js'
import type { PlaceKind } from '../../plan/plan.js'
import { about, band, Face, type Span } from './face.js'
import { EMBLEMS } from './glyphs.js'
import type { Front, House } from './house.js'
import { shaded, tint, type Paint, type Quads } from './quads.js'
import { drawFlowers, IRON } from './relief.js'
import { drawGlyph, drawText, signText } from './signs.js'
import { JOINERY } from './style.js'
import { FOOTING } from './walls.js'

/** What each kind shows in its windows, and the share that have an awning. */
const TRADES: Readonly<Record<PlaceKind, { display: number; awnings: number }>> = {
  shop: { display: DISPLAY.goods, awnings: 0.55 },
  cafe: { display: DISPLAY.tables, awnings: 1 },
  restaurant: { display: DISPLAY.tables, awnings: 0.7 },
  pub: { display: DISPLAY.bar, awnings: 0 },
  venue: { display: DISPLAY.posters, awnings: 0 },
  service: { display: DISPLAY.posters, awnings: 0.15 },
  home: { display: DISPLAY.tables, awnings: 0 },
}
/** Words in a shop's name that say which of the shader's ranges of goods it has. */
const GOODS = [
  /sweet|chemist|pharma|apothe|wine|\btea|toy|hardware|iron|pottery/i,
  /book|buch|libr|print|record|music|news|station/i,
  /bake|b[aä]ck|boulang|bread|fruit|grocer|mark[te]|cheese|butcher|deli|flor|flower/i,
  /tailor|fashion|mode|boutique|outfit|cloth|wear|drape|vintage/i,
] as const
const CANVAS = ['#c4644f', '#56826a', '#557596', '#d6a656', '#9c5558'] as const
const ROOMS = ['#e8d5ae', '#d9b98c', '#c9cfae', '#e3bfa2'] as const
const [CREAM, GILT] = ['#f3e9d0', '#f0cd7e']

/** Metres. A doorway is deep enough to read as one, and shallow enough to hide someone who has walked into it. */
export const RECESS = 0.3
const SHOP = { head: 3.02, fascia: 0.66, out: 0.13, pier: 0.24, glass: -0.08, pane: 1.7 } as const
const AWNING = { out: 1.15, edge: 2.55, hem: 2.34, stripe: 0.44 } as const
const DOOR = { leaf: 2.15, fanlight: 0.48, transom: 2.27 } as const

/** A shopfront's measures and paints. */
function shopOf({ site }: House, { dice, place, index, span, door }: Front) {
  const head = Math.min(SHOP.head, Math.max(site.ground - SHOP.fascia - 0.15, site.ground * 0.75))
  const fascia: Span = [head, Math.min(head + SHOP.fascia, site.ground - 0.05)]
  const joinery = { color: tint(dice.pick('joinery', JOINERY)), seed: dice.small(), place: index }
  const pale = place.kind !== 'pub' && dice.roll('board') < 0.3
  const ink = pale ? joinery.color : tint(place.kind === 'pub' ? GILT : dice.pick('ink', [CREAM, GILT]))
  const piers: Span[] = [
    [span[0], Math.min(span[0] + SHOP.pier, door[0])],
    [Math.max(span[1] - SHOP.pier, door[1]), span[1]],
  ]
  const windows: Span[] = [
    [piers[0][1], door[0]],
    [door[1], piers[1][0]],
  ]
  const sill = Math.min(place.kind === 'pub' ? 0.9 : 0.55, head / 3)
  const awning = head > AWNING.edge + 0.2 && dice.roll('awning') < TRADES[place.kind].awnings
  const board = { ...joinery, color: pale ? tint(CREAM) : shaded(joinery.color, 0.85), second: ink }
  const named = GOODS.findIndex((words) => words.test(place.name ?? ''))
  const goods = place.kind !== 'shop' ? 0 : named >= 0 ? named : dice.pick('goods', [0, 0, 1, 2, 3])
  const room = { ...joinery, kind: KIND.display, second: tint(dice.pick('room', ROOMS)), third: goods }
  return { head, fascia, joinery, board, room, piers, windows, sill, awning }
}

/** The sides, ceiling, floor and back of a doorway. Up to `way`, its back gives way to a room that is shown. */
function drawRecess(quads: Quads, face: Face, door: Span, [way, head]: Span, lining: Paint, back: Paint): void {
  const shade = { ...lining, color: shaded(lining.color, 0.8), top: head }
  face.side(quads, door[0], [FOOTING, head], [0, -RECESS], shade)
  face.side(quads, door[1], [FOOTING, head], [-RECESS, 0], shade)
  face.shelf(quads, door, head, [-RECESS, 0], shade)
  const step = { color: tint('#b5a993') }
  face.shelf(quads, door, 0.03, [0, -RECESS], step)
  face.panel(quads, door, [FOOTING, 0.03], 0, step)
  const anchor: Span = [(door[0] + door[1]) / 2, 0]
  face.panel(quads, door, [0, way], -RECESS, { ...back, style: CODE.opens }, anchor)
  face.panel(quads, door, [way, head], -RECESS, back, anchor)
}

function drawAwning(quads: Quads, face: Face, [left, right]: Span, top: number, { dice, index }: Front): void {
  const color = tint(dice.pick('canvas', CANVAS))
  const period = (right - left) / (Math.max(Math.round((right - left) / AWNING.stripe), 1) + 0.5)
  const second = dice.roll('stripes') < 0.65 ? tint(CREAM) : color
  const paint = { color: second, second: color, kind: KIND.stripes, shape: [period], place: index }
  const { out, edge, hem } = AWNING
  const start = face.at(left + period / 4, top)
  quads.sheet(
    face.at(left, edge, out),
    face.at(right, edge, out),
    face.at(right, top),
    face.at(left, top),
    paint,
    start,
  )
  quads.sheet(
    face.at(left, hem, out),
    face.at(right, hem, out),
    face.at(right, edge, out),
    face.at(left, edge, out),
    paint,
    start,
  )
  for (const u of [left, right])
    quads.sheet(face.at(u, edge), face.at(u, edge, out), face.at(u, top), face.at(u, top), { ...paint, color })
}

const doorHead = ({ site }: House): number => Math.min(DOOR.leaf + DOOR.fanlight, site.ground - 0.1)

/** The height of a front's way in. */
export function doorwayOf(house: House, front: Front): number {
  const head = front.shop ? shopOf(house, front).head - 0.01 : doorHead(house)
  return Math.min(head, front.place.kind === 'home' ? DOOR.leaf : DOOR.transom)
}

function split([from, to]: Span): Span[] {
  const panes = Math.round((to - from) / SHOP.pane)
  const edge = (i: number): number => from + (i * (to - from)) / panes
  return Array.from({ length: panes }, (_, i) => [edge(i), edge(i + 1)])
}

/** The glass of a shopfront. */
export function panesOf(house: House, front: Front): { span: Span; sill: number; head: number }[] {
  const { windows, sill, head } = shopOf(house, front)
  return front.shop ? windows.flatMap(split).map((span) => ({ span, sill, head })) : []
}

/** A front from far off: flat, but a shop is still lit. */
export function drawBareFront(quads: Quads, house: House, face: Face, front: Front): void {
  const { site, style } = house
  const { span, shop, place } = front
  const { fascia, room, sill, head } = shopOf(house, front)
  face.panel(quads, span, [shop ? fascia[1] : FOOTING, site.ground], 0, style.base)
  if (!shop) return
  const shape = [(span[1] - span[0]) / 2 - SHOP.pier, sill, head, TRADES[place.kind].display]
  face.panel(quads, span, [FOOTING, fascia[1]], 0, { ...room, shape }, [(span[0] + span[1]) / 2, 0])
}

/** A place's door and shopfront. They fill their span of the ground floor. */
export function drawFront(quads: Quads, house: House, face: Face, front: Front): void {
  const { site, style } = house
  const { span, door, dice, place, index } = front
  const half = (door[1] - door[0]) / 2
  const { head, fascia, joinery, board, piers, windows, sill, awning, room } = shopOf(house, front)

  if (!front.shop) {
    const top = doorHead(house)
    const leaf = { ...joinery, kind: KIND.door, shape: [half, DOOR.leaf], place: index }
    for (const side of [
      [span[0], door[0]],
      [door[1], span[1]],
    ] as const)
      face.panel(quads, side, [FOOTING, site.ground], 0, style.base)
    face.panel(quads, door, [top, site.ground], 0, style.base)
    drawRecess(
      quads,
      face,
      door,
      [doorwayOf(house, front), top],
      style.trim,
      place.kind === 'home' ? leaf : { ...room, shape: [half, 0, top, DISPLAY.entrance] },
    )
    return
  }
  face.panel(quads, span, [fascia[1], site.ground], 0, style.base)
  face.box(quads, span, fascia, [-RECESS, SHOP.out], board)
  for (const pier of piers) face.post(quads, pier, [FOOTING, head], [SHOP.glass, 0.07], joinery)
  const entrance = { ...room, shape: [half, 0, head, DISPLAY.entrance] }
  drawRecess(quads, face, door, [doorwayOf(house, front), head - 0.01], joinery, entrance)
  windows.forEach((window, i) => {
    const shape = [(window[1] - window[0]) / 2, sill, head, TRADES[place.kind].display]
    if (shape[0] < 1e-3) return
    const paint = { ...room, shape, seed: dice.small(i), top: awning ? head : undefined }
    face.panel(quads, window, [sill, head], SHOP.glass, paint, [(window[0] + window[1]) / 2, 0])
    face.box(quads, window, [FOOTING, sill], [SHOP.glass, 0.02], joinery)
    face.post(quads, about(door[i] + (i - 0.5) * 0.1, 0.05), [sill, head], [SHOP.glass, 0.02], joinery)
  })
  if (awning) drawAwning(quads, face, [span[0] + 0.12, span[1] - 0.12], head, front)
}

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
