import { float, mix, select, smoothstep, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { diceAt, repeated, resolved, unpackColor, type Patch } from './buildingFilters.js'

/** Metres across a flower, and about how much of a plant its flowers cover. */
const BLOOM = { size: 0.075, share: 0.3 } as const
/** The colour of light that has come through canvas. */
const THROUGH_CANVAS = [1.2, 0.85, 0.5] as const

/** Bricks, stones, tiles or slats, as a factor of their colour. */
export function coursesAt({ uv, pixel, seed }: Patch, course: Node<'vec4'>): Node<'float'> {
  const size = course.xy
  const row = uv.y.div(size.y).floor().toVar()
  const at = vec2(uv.x.add(row.mul(0.5).add(0.25).mul(size.x)), uv.y).toVar()
  const joints = repeated(at, vec2(size.y.min(0.3).mul(0.04).add(0.004)), size, pixel)
  const sharp = resolved(pixel, size).toVar()
  const unit = diceAt(vec2(at.x.div(size.x).floor(), row), seed).x.sub(0.5)
  // Where joints are darkest the units overlap, and each lies in the shade of the one above.
  const lap = float(0.5).sub(uv.y.div(size.y).fract()).mul(float(0.72).sub(course.z).max(0).mul(2.2))
  const face = unit.mul(course.w).add(lap).mul(sharp).add(1)
  return mix(face, course.z, joints.y.max(joints.x.mul(sharp).mul(0.7)))
}

/** An awning. It lets the day through from above, and catches the shop's light from below. */
export function drawCanvas(patch: Patch, upright: Node<'float'>, daylight: Node<'float'>): void {
  const { uv, pixel, shape, second, albedo, glow, dark, open } = patch
  const period = vec2(shape.x)
  albedo.assign(mix(albedo, unpackColor(second), repeated(uv, period.mul(0.25), period, pixel).x))
  const under = select(upright.lessThan(0.1), daylight.mul(0.25).add(dark.mul(open).mul(0.4)), 0)
  glow.assign(albedo.mul(vec3(...THROUGH_CANVAS)).mul(under))
}

export function drawFlowers({ uv, pixel, second, seed, albedo }: Patch): void {
  // Turned and bent, so that they do not stand in rows.
  const cells = vec2(uv.x.add(uv.y.mul(0.6)), uv.y.sub(uv.x.mul(0.6)))
    .add(uv.yx.mul(31).sin().mul(0.02))
    .div(BLOOM.size)
    .toVar()
  const dice = diceAt(cells.floor(), seed)
  const petal = smoothstep(0.36, 0.5, cells.fract().distance(0.5)).oneMinus().mul(dice.x.step(0.5))
  const sharp = resolved(pixel, vec2(BLOOM.size)).toVar()
  const leaf = albedo.mul(dice.y.sub(0.5).mul(sharp).add(1))
  albedo.assign(mix(leaf, unpackColor(second), mix(BLOOM.share, petal, sharp)))
}
