import { smoothstep, uint, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'

type Float = Node<'float'>
type Vec2 = Node<'vec2'>

/** What the parts of the buildings' shader know of a pixel, and the two colours that they work on. */
export interface Patch {
  /** Metres to the right and up, along the surface. */
  uv: Vec2
  /** How much of `uv` one pixel covers. */
  pixel: Vec2
  /** How far the line of sight moves in `uv` for each metre that it goes behind the surface. */
  slope: Vec2
  shape: Node<'vec4'>
  /** The two colours after the first, as `unpackColor` takes them. */
  second: Float
  third: Float
  code: Float
  seed: Float
  /** 1 if the quad's place is open. */
  open: Float
  /** 0 by day and 1 by night. */
  dark: Float
  /** What glass here mirrors. Build it inside the branch that needs it. */
  mirrored: () => Node<'vec3'>
  albedo: Node<'vec3'>
  glow: Node<'vec3'>
}

/** Three bytes of a float, each from 0 to 1. */
export function unpackBytes(packed: Float): Node<'vec3'> {
  const shifted = vec3(packed)
    .mul(vec3(1 / 65536, 1 / 256, 1))
    .floor()
    .toVar()
  return shifted.sub(vec3(0, shifted.x, shifted.y).mul(256)).div(255)
}

export const unpackColor = (packed: Float): Node<'vec3'> => unpackBytes(packed).pow2()

/** The digit of a code that counts in `unit`s and has `values` values. */
export const digit = (code: Float, unit: number, values: number): Float => code.div(unit).floor().mod(values)

/** For each axis, the share of a pixel at `at` that lies within `half` of 0. */
export function within(at: Vec2, half: Vec2, pixel: Vec2): Vec2 {
  const reach = pixel.mul(0.5)
  return at.add(reach).min(half).sub(at.sub(reach).max(half.negate())).max(0).div(pixel).toVar()
}

/** As `within`, repeated every `period`. It is exact for any size of pixel, so far off it settles on the mean. */
export function repeated(at: Vec2, half: Vec2, period: Vec2, pixel: Vec2): Vec2 {
  const total = (to: Vec2): Vec2 => {
    const turns = to.div(period).add(0.5).floor().toVar()
    return turns
      .mul(half)
      .mul(2)
      .add(to.sub(turns.mul(period)).max(half.negate()).min(half))
  }
  return total(at.add(pixel.mul(0.5)))
    .sub(total(at.sub(pixel.mul(0.5))))
    .div(pixel)
    .toVar()
}

export const both = (share: Vec2): Float => share.x.mul(share.y)
export const either = (share: Vec2): Float => share.x.max(share.y)

/** The share of a pixel that lies in a rectangle. */
export function rectangle(at: Vec2, pixel: Vec2, x: Float | number, y: Float | number, half: Vec2): Float {
  return both(within(at.sub(vec2(x, y)), half, pixel))
}

/** The share of a pixel on the positive side of an edge. */
export const beyond = (distance: Float, pixel: Float): Float => distance.div(pixel).add(0.5).saturate()

/** 1 while cells of a size can be told apart, and 0 once they cannot. */
export const resolved = (pixel: Vec2, size: Vec2): Float => smoothstep(0.3, 0.9, either(pixel.div(size))).oneMinus()

/** Four random fractions for a cell of a grid. */
export function diceAt(cell: Vec2, seed: Float): Node<'vec4'> {
  const index = cell.x.add(cell.y.mul(1021)).add(1 << 20)
  return fractions(scramble(index.toUint().add(seed.toUint().mul(uint(0x9e3779b1)))))
}
