import { float, If, mix, select, smoothstep, texture, vec2, vec3, vec4 } from 'three/tsl'
import type { Node, Texture } from 'three/webgpu'
import { DISPLAY, FONT } from './buildingCodes.js'
import {
  beyond,
  both,
  diceAt,
  either,
  rectangle,
  repeated,
  resolved,
  unpackColor,
  within,
  type Patch,
} from './buildingFilters.js'
import { roomAt } from './buildingWindows.js'

const SHOP_LIGHT = [1.25, 0.86, 0.46] as const
const PUB_LIGHT = [1.2, 0.6, 0.22] as const
/** How bright an open shop is, by day and by night. */
const BRIGHTNESS = [0.55, 0.85] as const
/** The share of that which a closed one leaves on. */
const NIGHT_LIGHT = 0.06
const WOOD = [0.22, 0.125, 0.07] as const
const BRASS = [0.7, 0.48, 0.14] as const
/** Metres. */
const SHOP = { depth: 3, halfHeight: 1.6, display: 0.4, lamps: 1.1 } as const
/** Half a letter's stroke in cells, and about the share of a cell that is inked. */
const INK = { half: 0.052, share: 0.25 } as const

/** Muted colours round a wheel. */
const hue = (turn: Node<'float'>): Node<'vec3'> =>
  vec3(0, 0.16, 0.36)
    .add(turn)
    .mul(6.283)
    .cos()
    .mul(vec3(0.3, 0.24, 0.18))
    .add(vec3(0.52, 0.45, 0.36))
    .pow2()

/**
 * What a shop may sell: the room for one thing (x, y), how round it is (z) and how far colours differ (w).
 * They are jars, books, loaves and fruit, and clothes on a rail.
 */
const RANGES = [
  [0.3, 0.52, 0.6, 0.6],
  [0.12, 0.42, 0.1, 1],
  [0.2, 0.34, 1, 0.22],
  [0.3, 1.3, 0.5, 1],
] as const

/** Rows of things on shelves: their colour, and how much of the pixel they cover. */
function shelvesAt(at: Node<'vec2'>, { pixel, seed }: Patch, range: Node<'vec4'>): Node<'vec4'> {
  const size = range.xy
  const cell = at.div(size).floor().toVar()
  const dice = diceAt(cell, seed)
  const local = at.sub(cell.add(vec2(0.5, 0)).mul(size)).toVar()
  const [hung, packed] = [size.y.step(1).toVar(), size.x.step(0.25).oneMinus().toVar()]
  const half = size
    .mul(dice.xy.mul(vec2(0.14, 0.17)).add(vec2(packed.max(hung).mul(0.12).add(0.24), hung.mul(0.08).add(0.2))))
    .toVar()
  const middle = vec2(0, mix(half.y, size.y.sub(half.y).sub(0.07), hung)).toVar()
  const round = half.x
    .min(half.y)
    .mul(range.z.mul(dice.z.add(0.8)).min(1))
    .toVar()
  const outside = local.sub(middle).abs().sub(half).add(round).max(0).length().sub(round)
  const item = beyond(outside.negate(), either(pixel)).mul(dice.w.step(0.08))
  const label = within(local.sub(middle), half.mul(0.25), pixel)
    .y.mul(dice.y.step(0.5))
    .mul(range.z.step(0.9).max(hung).oneMinus())
  const turn = dice.w.mul(range.w).add(cell.y.add(seed).mul(0.137).fract().sub(1).mul(range.w))
  const color = mix(hue(turn.sub(0.15)), vec3(0.8, 0.74, 0.6), label.mul(0.8))
  const board = repeated(at, vec2(0.022), size, pixel).y
  const near = vec4(mix(color.mul(local.x.div(size.x).mul(-0.7).add(1)), vec3(...WOOD), board), item.max(board))
  return mix(vec4(0.26, 0.19, 0.13, 0.6), near, resolved(pixel, size)).toVar()
}

/** What stands just behind a shop's glass: its colour and cover. */
function displayAt(patch: Patch, what: Node<'float'>, range: Node<'vec4'>): Node<'vec4'> {
  const { uv, slope, pixel, shape, seed } = patch
  const at = uv.add(slope.mul(SHOP.display)).toVar()
  const shown = vec4(0).toVar()
  If(what.equal(DISPLAY.goods), () => {
    const above = at.sub(vec2(0, shape.y.add(0.1))).toVar()
    const goods = shelvesAt(above, patch, range)
    const rows = float(1.5).div(range.y).floor().mul(range.y).add(0.022)
    shown.assign(vec4(goods.rgb.mul(1.25), goods.a.mul(beyond(rows.sub(above.y), pixel.y))))
  })
    .ElseIf(what.equal(DISPLAY.posters), () => {
      const dice = diceAt(vec2(at.x.div(0.9).add(0.5).floor(), 0), seed)
      const local = vec2(at.x.add(0.45).mod(0.9).sub(0.45), at.y.sub(1.55)).toVar()
      const disc = beyond(float(0.17).sub(local.distance(vec2(0, 0.12))), either(pixel))
      const words = rectangle(local, pixel, 0, -0.27, vec2(0.2, 0.04))
      const paper = mix(hue(dice.x), vec3(0.8, 0.74, 0.6), disc.max(words))
      shown.assign(vec4(paper, both(repeated(vec2(at.x, local.y), vec2(0.3, 0.44), vec2(0.9, 64), pixel))))
    })
    .ElseIf(what.lessThan(DISPLAY.posters), () => {
      const local = vec2(at.x.add(0.85).mod(1.7).sub(0.85).abs(), at.y).toVar()
      const cloth = rectangle(local, pixel, 0, 0.72, vec2(local.y.mul(-0.25).add(0.54), 0.12))
      const bottle = rectangle(
        local,
        pixel,
        0,
        0.98,
        vec2(select(local.y.greaterThan(1.02), float(0.016), float(0.042)), 0.15),
      )
      const chairs = rectangle(local, pixel, 0.62, 0.55, vec2(0.1, 0.55)).sub(
        rectangle(local, pixel, 0.62, 0.8, vec2(0.06, 0.2)),
      )
      const dark = bottle.max(chairs).max(rectangle(local, pixel, 0, 0.35, vec2(0.04, 0.35)))
      shown.assign(vec4(mix(vec3(...WOOD).mul(0.35), vec3(0.85, 0.78, 0.66), cloth), cloth.max(dark)))
    })
  return shown
}

/** A shop's window or its way in, and the room behind. */
export function drawDisplay(patch: Patch): void {
  const { uv, slope, pixel, shape, open, dark, albedo, glow } = patch
  const what = shape.w.round().toVar()
  const room = roomAt(uv.sub(vec2(0, SHOP.halfHeight)), patch, vec2(shape.x.add(1.3), SHOP.halfHeight), SHOP.depth)
  const range = RANGES.map((each, i) => vec4(each[0], each[1], each[2], each[3]).mul(patch.third.equal(i).toFloat()))
    .reduce((a, b) => a.add(b))
    .toVar()
  const stock = shelvesAt(room.xy.add(0.48), patch, range)
  const stocked = stock.a.mul(room.w).mul(within(room.xy.sub(0.2), vec2(0.68), pixel).y)
  const walls = mix(unpackColor(patch.second), vec3(...WOOD).mul(2.4), beyond(room.y.add(0.55).negate(), pixel.y))
  const seen = mix(walls, stock.rgb, stocked).mul(room.z).mul(0.75).toVar()

  const onLamps = uv.add(slope.mul(SHOP.lamps)).sub(vec2(0, 2.35)).toVar()
  const toLamp = vec2(onLamps.x.mod(1.4).sub(0.7), onLamps.y).length().toVar()
  const globe = beyond(float(0.1).sub(toLamp), either(pixel)).mul(resolved(pixel, vec2(0.35)))
  seen.addAssign(
    globe
      .mul(2.2)
      .add(smoothstep(0.1, 0.65, toLamp).oneMinus().pow2().mul(0.3))
      .mul(open),
  )
  const shown = displayAt(patch, what, range)
  seen.assign(mix(seen, shown.rgb, shown.a))

  const entrance = what.equal(DISPLAY.entrance)
  const doorway = select(entrance, open, float(0)).toVar()
  const middle = shape.y.add(shape.z).mul(0.5)
  const border = select(entrance, mix(0.14, 0.04, open), float(0.06))
  const pane = rectangle(uv, pixel, 0, middle, vec2(shape.x, shape.z.sub(middle)).sub(border))
  const transom = within(uv.sub(vec2(0, 2.3)), vec2(0.035), pixel).y
  const kickplate = select(entrance, beyond(float(0.8).sub(uv.y), pixel.y).mul(open.oneMinus()), float(0))
  const bar = what.equal(DISPLAY.bar)
  const leads = select(bar, either(repeated(uv, vec2(0.014), vec2(0.36, 0.46), pixel)), float(0))
  const glass = pane.mul(transom.max(kickplate).max(leads).oneMinus()).toVar()

  const light = select(bar, vec3(...PUB_LIGHT), vec3(...SHOP_LIGHT)).mul(
    mix(...BRIGHTNESS, dark).mul(mix(NIGHT_LIGHT, 1, open)),
  )
  albedo.assign(mix(albedo, seen.mul(shown.a.mul(0.4).add(0.08)), glass))
  glow.assign(seen.mul(light).add(patch.mirrored().mul(doorway.oneMinus()).mul(0.6)).mul(glass))
}

/** A panelled door under a fanlight. */
export function drawDoor({ uv, pixel, shape, albedo, glow, dark, seed, mirrored }: Patch): void {
  const folded = vec2(uv.x.abs(), uv.y.sub(shape.y.mul(0.45)).abs()).toVar()
  const half = vec2(shape.x.mul(0.27), shape.y.mul(0.16)).toVar()
  const panel = (inset: number): Node<'float'> =>
    rectangle(folded, pixel, shape.x.mul(0.45), shape.y.mul(0.21), half.sub(inset))
  albedo.mulAssign(panel(0).mul(-0.5).add(panel(0.035).mul(0.6)).add(1))
  const knob = rectangle(uv, pixel, shape.x.mul(0.8), 1, vec2(0.03))
  albedo.assign(mix(albedo, vec3(...BRASS), knob.max(rectangle(uv, pixel, 0, shape.y.mul(0.45), vec2(0.13, 0.025)))))

  const over = uv.sub(vec2(0, shape.y.add(0.06))).toVar()
  const spokes = within(vec2(over.x.abs().sub(over.y), over.x), vec2(0.02, 0.014), pixel)
  const fan = beyond(float(1).sub(over.div(vec2(shape.x.sub(0.07), 0.34)).length()), either(pixel).mul(3))
    .mul(beyond(over.y, pixel.y))
    .mul(either(spokes).oneMinus())
    .toVar()
  albedo.assign(mix(albedo, vec3(0.72, 0.68, 0.6).mul(fan.mul(-0.95).add(1)), beyond(uv.y.sub(shape.y), pixel.y)))
  glow.assign(
    mirrored()
      .add(vec3(...PUB_LIGHT).mul(dark.mul(seed.mod(3).min(1)).mul(0.7)))
      .mul(fan),
  )
}

/** One letter on its piece of a sign's board. At night an open place's letters shine. */
export function drawLetter({ uv, pixel, shape, second, albedo, glow, dark, open }: Patch, font: Texture): void {
  const inCell = uv.div(shape.z).add(0.5).clamp(0.02, 0.98)
  const texel = texture(font, inCell.add(shape.xy).div(vec2(FONT.columns, FONT.rows))).level(float(0))
  const blur = pixel.x.add(pixel.y).div(shape.z.mul(2)).toVar()
  const stroke = within(vec2(texel.x.mul(FONT.range)), vec2(INK.half), vec2(blur.min(2 * (FONT.range - INK.half)))).x
  const ink = mix(stroke, INK.share, smoothstep(0.24, 0.55, blur)).toVar()
  const color = unpackColor(second).toVar()
  albedo.assign(mix(albedo, color, ink))
  glow.assign(color.mul(vec3(...SHOP_LIGHT)).mul(ink.mul(dark).mul(open)))
}
