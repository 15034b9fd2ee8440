import { float, If, mix, select, smoothstep, vec2, vec3, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { CODE, WINDOW } from './buildingCodes.js'
import {
  beyond,
  both,
  diceAt,
  digit,
  either,
  rectangle,
  repeated,
  resolved,
  unpackColor,
  within,
  type Patch,
} from './buildingFilters.js'

/** Metres behind the wall's face. */
const DEPTH = { glass: 0.15, curtain: 0.26, room: 3.2 } as const
const FRAME = { width: 0.065, bar: 0.018, pale: [0.78, 0.75, 0.68] } as const
const LAMPS = { amber: [0.85, 0.38, 0.11], pale: [0.8, 0.53, 0.25] } as const
const CURTAINS = { cream: [0.62, 0.56, 0.45], red: [0.36, 0.13, 0.09] } as const
/** How much darker the wall is just under a sill. */
const SILL_SHADE = 0.26
/** The share of the wall's light that a room gives back. */
const ROOM_BY_DAY = [0.05, 0.045, 0.042] as const

/**
 * Follows the line of sight from `at` into a room about 0. Returns where it ends (x, y), how bright that surface is (z),
 * and how much of the pixel is the back wall (w).
 */
export function roomAt(at: Node<'vec2'>, { slope, pixel }: Patch, half: Node<'vec2'>, depth: number): Node<'vec4'> {
  const toSide = half.sub(at.mul(slope.sign())).div(slope.abs().max(1e-3)).toVar()
  const reach = toSide.x.min(toSide.y).min(depth).toVar()
  const soft = either(pixel).mul(3).add(0.08).toVar()
  const back = beyond(toSide.x.min(toSide.y).sub(depth), soft).toVar()
  const level = select(slope.y.greaterThan(0), float(1.15), float(0.35))
  const tone = mix(mix(level, 0.62, beyond(toSide.y.sub(toSide.x), soft)), 0.85, back)
  return vec4(at.add(slope.mul(reach)), tone.mul(reach.mul(-0.3 / depth).add(1)), back).toVar()
}

/** One window, `at` metres from its middle: reveal, frame, glass, curtains and room. */
function drawPane(patch: Patch, at: Node<'vec2'>, dice: Node<'vec4'>, reveal: Node<'vec3'>, light: Node<'vec3'>) {
  const { pixel, slope, shape, code } = patch
  const half = shape.zw.mul(0.5).toVar()
  const onGlass = at.add(slope.mul(DEPTH.glass)).toVar()
  const inside = within(onGlass, half, pixel)

  // Glazing 0 is a sash, 1 a cross, 2 small panes and 3 a casement.
  const glazing = digit(code, CODE.glazing, 4).toVar()
  const small = glazing.equal(2)
  const period = select(small, shape.zw.div(vec2(3, 4)), vec2(64))
  const offset = vec2(
    select(small, period.x.mul(0.5), select(glazing.equal(0), float(32), float(0))),
    select(glazing.equal(1), half.y.mul(0.4), select(glazing.equal(3), float(32), float(0))),
  )
  const bars = repeated(onGlass.sub(offset), vec2(select(small, FRAME.bar * 0.8, FRAME.bar * 1.7)), period, pixel)
  const glass = both(within(onGlass, half.sub(FRAME.width), pixel))
    .mul(both(bars.oneMinus()))
    .toVar()

  const onCurtain = at.add(slope.mul(DEPTH.curtain)).toVar()
  const gap = half.x.mul(dice.y.mul(0.75).add(0.4)).sub(smoothstep(-0.4, 0.9, onCurtain.y).mul(0.16))
  const drapes = beyond(onCurtain.x.abs().sub(gap), pixel.x)
  const blind = beyond(onCurtain.y.sub(half.y.mul(dice.y)), pixel.y)
  const hung = dice.z.lessThan(0.72)
  const curtain = select(hung, drapes, blind).toVar()
  const folds = select(
    hung,
    onCurtain.x
      .mul(55)
      .sin()
      .mul(resolved(pixel, vec2(0.08))),
    float(0),
  )
  const cloth = mix(vec3(...CURTAINS.cream), vec3(...CURTAINS.red), smoothstep(0.7, 0.95, dice.w))
    .mul(folds.mul(0.16).add(0.84))
    .toVar()

  const room = roomAt(at, patch, vec2(1.5, 1.35), DEPTH.room)
  const picture = rectangle(room.xy, pixel.add(0.03), dice.w.sub(0.5).mul(1.6), 0.35, vec2(0.4, 0.3))
  const cupboard = rectangle(room.xy, pixel.add(0.03), dice.y.sub(0.5).mul(-2), -0.9, vec2(0.55, dice.z.add(0.4)))
  const tone = room.z.mul(picture.max(cupboard).mul(room.w).mul(-0.6).add(1)).toVar()

  const sides = reveal.mul(mix(select(onGlass.y.greaterThan(0), float(0.36), float(0.9)), 0.62, inside.y))
  const shadowed = smoothstep(0, 0.45, half.y.sub(onGlass.y)).mul(0.4).add(0.6)
  const behind = mix(vec3(...ROOM_BY_DAY).mul(tone), cloth.mul(0.55), curtain)
  const albedo = mix(sides, mix(vec3(...FRAME.pale), behind, glass).mul(shadowed), both(inside))
  const lit = light.mul(mix(vec3(tone), cloth.mul(0.9), curtain))
  const spilt = light.mul(albedo).mul(0.16)
  return { albedo, glow: mix(spilt, lit.add(patch.mirrored().mul(dice.w.mul(0.5).add(0.7))), glass) }
}

/** A wall's rows of windows. `litShare` of them are lit after dark. */
export function drawWindows(patch: Patch, litShare: Node<'float'>): void {
  const { uv, pixel, shape, code, albedo, glow, dark } = patch
  const period = shape.xy
  const cell = uv.div(period).floor().toVar()
  const at = uv.sub(cell.add(vec2(0.5, WINDOW.middle)).mul(period)).toVar()
  const half = shape.zw.mul(0.5).toVar()
  const opening = repeated(at, half, period, pixel)
  const around = repeated(at, half.add(WINDOW.surround), period, pixel)
  const trim = unpackColor(patch.second).toVar()
  const surround = digit(code, CODE.surround, 2).toVar()
  const reveal = mix(albedo, trim, surround.mul(0.6).add(0.4)).toVar()
  const underSill = at.y.add(half.y).negate().toVar()
  const streak = smoothstep(0.1, 0.6, underSill).oneMinus().mul(underSill.step(0)).mul(around.x)
  albedo.mulAssign(
    streak
      .mul(resolved(pixel, vec2(0.5)))
      .mul(-SILL_SHADE)
      .add(1),
  )
  albedo.assign(mix(albedo, trim, both(around).mul(surround)))
  If(code.greaterThanEqual(CODE.shutters), () => {
    const leaves = repeated(at, half.mul(vec2(1.9, 1)), period, pixel)
    albedo.assign(mix(albedo, unpackColor(patch.third).mul(0.85), both(leaves)))
  })

  If(both(opening).greaterThan(0.001), () => {
    const dice = diceAt(cell, patch.seed)
    // Lamps come on one by one as it gets dark.
    const share = litShare.mul(dark).toVar()
    const on = mix(share, beyond(share.sub(dice.x), float(0.004)), resolved(pixel, period.mul(1.3)))
    const light = mix(vec3(...LAMPS.amber), vec3(...LAMPS.pale), dice.z.mul(dice.w))
      .mul(on.mul(dice.y.mul(0.5).add(0.6)))
      .toVar()
    // Far off a window is its mean, which costs less and cannot sparkle.
    const pane = vec3(0.17, 0.16, 0.145).toVar()
    const shine = patch.mirrored().mul(0.6).add(light.mul(0.6)).toVar()
    const detail = resolved(pixel, vec2(0.55)).toVar()
    If(detail.greaterThan(0), () => {
      const near = drawPane(patch, at, dice, reveal, light)
      pane.assign(mix(pane, near.albedo, detail))
      shine.assign(mix(shine, near.glow, detail))
    })
    albedo.assign(mix(albedo, pane, both(opening)))
    glow.assign(shine.mul(both(opening)))
  })
}
