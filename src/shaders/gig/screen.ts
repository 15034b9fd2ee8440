import { mix, smoothstep, uniform, uv, vec2 } from 'three/tsl'
import { Color, MeshBasicNodeMaterial, Vector2, type Node } from 'three/webgpu'
import { precise } from '../precise.js'
import type { ColorUniform, FloatUniform, Vec2Uniform } from '../uniforms.js'

export interface ScreenUniforms {
  /** Metres. */
  readonly size: Vec2Uniform
  readonly colors: readonly [ColorUniform, ColorUniform]
  /** Each from 0 to 1. */
  readonly level: FloatUniform
  readonly flash: FloatUniform
  /** Moves the picture, which repeats after 32. */
  readonly turn: FloatUniform
}

/** Metres between its diodes. */
const PITCH = 0.11
/** The width of a meter's bar, as a share of the screen's height. */
const COLUMN = 0.095

export const createScreenUniforms = (): ScreenUniforms => ({
  size: uniform(new Vector2()),
  colors: [uniform(new Color()), uniform(new Color())],
  level: uniform(0),
  flash: uniform(0),
  turn: uniform(0),
})

/** The wall of diodes behind a band: a meter's bars that leap on the beat, before rings that spread. */
export function createScreenMaterial({ size, colors, level, flash, turn }: ScreenUniforms): MeshBasicNodeMaterial {
  const material = precise(new MeshBasicNodeMaterial({ name: 'Backlot screen' }))
  const cells = uv().sub(0.5).mul(size).div(PITCH)
  const blur = cells.x.fwidth().add(cells.y.fwidth())
  // From afar the diodes would shimmer, so they merge.
  const near = smoothstep(0.35, 0.9, blur).oneMinus()
  const diode = mix(1, smoothstep(0.2, 0.55, cells.fract().sub(0.5).length()).oneMinus().mul(2), near)
  const point = mix(cells, cells.floor().add(0.5), near).mul(PITCH).div(size.y)
  const height = point.y.add(0.5)
  const column = point.x.abs().div(COLUMN)
  const wave = (rate: number, spacing: number): Node<'float'> =>
    column
      .floor()
      .mul(spacing)
      .sub(turn.mul((rate * Math.PI) / 16))
      .sin()
  const top = wave(7, 0.9).mul(0.13).add(wave(-11, 2.3).mul(0.08)).add(flash.mul(0.1)).add(level.mul(0.2)).add(0.16)
  const bar = smoothstep(0.33, 0.4, column.fract().sub(0.5).abs())
    .max(smoothstep(top, top.add(0.02), height))
    .oneMinus()
  const radius = vec2(point.x, height).length()
  const rings = smoothstep(
    0.2,
    0.9,
    radius
      .mul(24)
      .sub(turn.mul(Math.PI / 2))
      .sin(),
  )
  const sky = colors[1].mul(rings.mul(0.5).add(0.1)).mul(radius.mul(-1.2).exp())
  const bars = colors[0].mul(height.div(top).pow2().mul(0.8).add(0.12))
  material.colorNode = mix(sky, bars, bar).mul(diode).mul(level.mul(0.6)).add(0.004)
  return material
}
