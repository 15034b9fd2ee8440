import { CODE, DISPLAY, KIND } from '../../../shaders/town/buildingCodes.js'
import type { PlaceKind } from '../../plan/plan.js'
import { about, Face, type Span } from './face.js'
import type { Front, House } from './house.js'
import { shaded, tint, type Paint, type Quads } from './quads.js'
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
export const CREAM = '#f3e9d0'
const GILT = '#f0cd7e'

/** Metres. A doorway is deep enough to read as one, and shallow enough to hide someone who has walked into it. */
export const RECESS = 0.3
export const SHOP = { head: 3.02, fascia: 0.66, out: 0.13, pier: 0.24, glass: -0.08, pane: 1.7 } as const
const AWNING = { out: 1.15, edge: 2.55, hem: 2.34, stripe: 0.44 } as const
const DOOR = { leaf: 2.15, fanlight: 0.48, transom: 2.27 } as const

/** A shopfront's measures and paints. */
export function shopOf({ site }: House, { dice, place, index, span, door }: Front) {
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

export const doorHead = ({ site }: House): number => Math.min(DOOR.leaf + DOOR.fanlight, site.ground - 0.1)

/** The height of a front's way in. */
export function doorwayOf(house: House, front: Front): number {
  const head = front.shop ? shopOf(house, front).head - 0.01 : doorHead(house)
  return Math.min(head, front.place.kind === 'home' ? DOOR.leaf : DOOR.transom)
}

export function split([from, to]: Span): Span[] {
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
