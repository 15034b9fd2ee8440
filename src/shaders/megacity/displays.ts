import { float, mix, smoothstep, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import type { WorldUniforms } from '../uniforms.js'
import { cycles, line, stripes } from './filters.js'
import { accentOf, type CityUniforms } from './uniforms.js'

/** A lit panel. All but `own` and `accent` are in metres, from its middle. */
export interface Panel {
  readonly at: Node<'vec2'>
  readonly half: Node<'vec2'>
  readonly blur: Node<'vec2'>
  readonly own: Node<'float'>
  readonly accent: Node<'float'>
}

const TAU = Math.PI * 2
/** Hertz. No point of a screen changes faster. */
const SCREEN_RATE = 0.16

/** A giant screen: a setting sun, ripples, chevrons or a chart, in two of the palette's lights. */
export function screenLight(world: WorldUniforms, city: CityUniforms, panel: Panel): Node<'vec3'> {
  const { half, own, accent } = panel
  const size = half.x.min(half.y)
  const at = panel.at.div(size).toVar()
  const blur = panel.blur.x.max(panel.blur.y).div(size).toVar()
  const phase = cycles(world, SCREEN_RATE).fract().mul(city.lively).add(own.mul(17)).toVar()
  const rise = panel.at.y.div(half.y).mul(0.5).add(0.5).toVar()
  const radius = at.length().toVar()

  const sun = line(radius, 0.76, blur).mul(
    stripes(at.y.mul(5).add(phase), at.y.mul(0.75).add(0.95).clamp(), blur.mul(5)),
  )
  const ripples = stripes(radius.mul(2.2).sub(phase), radius.mul(-0.3).add(0.62).max(0.06), blur.mul(2.2))
  const chevrons = stripes(at.y.add(at.x.abs()).mul(1.1).sub(phase), rise.mul(0.5).add(0.08), blur.mul(1.6))
  const swing = at.y.mul(2).add(phase.mul(TAU)).sin().mul(0.55)
  const strands = stripes(at.y.mul(4), 0.55, blur.mul(4)).mul(
    line(at.x.sub(swing.mul(0.5)), swing.abs().mul(0.7).add(0.2), blur),
  )
  const figure = mix(mix(sun, ripples, own.step(0.3)), mix(chevrons, strands, own.step(0.72)), own.step(0.52))

  const first = accentOf(city, accent).toVar()
  const second = mix(city.neon[1].rgb, city.neon[0].rgb, accent.step(0.6))
  const ink = mix(first, mix(first, vec3(1, 0.85, 0.65), 0.3), rise).mul(2)
  const paper = mix(second.mul(0.42), city.glow.rgb.mul(0.07), smoothstep(0, 0.8, rise))
  const rows = stripes(panel.at.y.div(0.6), 0.85, panel.blur.y.div(0.6)).div(0.85)
  const inside = line(panel.at.x, half.x.sub(0.8), panel.blur.x).mul(line(panel.at.y, half.y.sub(0.8), panel.blur.y))
  return mix(paper, ink, figure).mul(rows.mul(inside))
}

/** An upright neon sign: a column of characters from no alphabet, each made of some of eight strokes. */
export function signLight(city: CityUniforms, { at, half, blur, own, accent }: Panel): Node<'vec3'> {
  const pitch = half.y.div(half.y.div(half.x).round().max(1)).mul(2)
  const row = at.y.add(half.y).div(pitch).toVar()
  const place = vec2(at.x.div(half.x.mul(2)), row.fract().sub(0.5)).toVar()
  const soft = blur.div(pitch).toVar()
  const bits = scramble(row.floor().max(0).add(own.mul(4096).floor()).toUint())
  const [level, upright] = [fractions(bits).step(0.42), fractions(scramble(bits)).step(0.5)]
  const stroke = (x: number, y: number, wide: number, high: number): Node<'float'> =>
    line(place.x.sub(x), wide, soft.x).mul(line(place.y.sub(y), high, soft.y))
  const strokes = [
    stroke(0, 0.28, 0.28, 0.04).mul(level.x),
    stroke(0, 0.02, 0.28, 0.04).mul(level.y),
    stroke(0, -0.28, 0.28, 0.04).mul(level.z),
    stroke(-0.24, 0, 0.04, 0.3).mul(upright.x),
    stroke(0, 0.1, 0.04, 0.24).mul(upright.y.max(upright.x.oneMinus())),
    stroke(0.24, -0.12, 0.04, 0.18).mul(upright.z),
  ].reduce((a, b) => a.max(b))
  const border = line(at.x.abs().sub(half.x.mul(0.92)), half.x.mul(0.04), blur.x)
  const tubes = mix(strokes.max(border), float(0.24), smoothstep(0.15, 0.5, soft.x.max(soft.y)))
  return accentOf(city, accent).mul(tubes.mul(3).add(0.1))
}
