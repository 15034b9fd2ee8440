import { int, ivec2, vec2, vec3, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { CELL, DIRECTIONS, RING_STEP } from './layout.js'
import type { Float, Int, Vec3, Vec4 } from './source.js'

// A texel is 32 bits: five for each of red, green, blue and the palette slot, and twelve for the normal in
// Lambert's azimuthal projection, which keeps those that face away, as many do on a simple mesh.
// Texels are never filtered, since a mean of two slots is no slot. A slot's code is one more, so that 0 is empty.

/** The code of a colour of 1. Colours are stored as their square roots. */
const WHITE = 26
/** The code of a normal's 0, and its steps to ±1. */
const NORMAL_STEPS = 31

export interface Texel {
  readonly color: Vec3
  /** −1 where the cell is empty. */
  readonly slot: Float
  /** Across the cell, up it and out of it. */
  readonly normal: Vec3
}

export function encodeTexel({ color, slot, normal }: Texel): Vec4 {
  const fives = vec4(color.max(0).sqrt().mul(WHITE), slot.add(1)).round().min(31)
  const onDisc = normal.xy.div(normal.z.add(1).mul(2).max(1e-4).sqrt())
  const sixes = onDisc.add(1).mul(NORMAL_STEPS).round().toVar()
  const high = sixes.div(8).floor().toVar()
  return fives
    .mul(8)
    .add(vec4(high, sixes.sub(high.mul(8))))
    .div(255)
}

export function decodeTexel(stored: Vec4): Texel {
  const bytes = stored.mul(255).round().toVar()
  const fives = bytes.div(8).floor().toVar()
  const threes = bytes.sub(fives.mul(8)).toVar()
  const onDisc = threes.xy.mul(8).add(threes.zw).div(NORMAL_STEPS).sub(1).toVar()
  const rest = onDisc.dot(onDisc).oneMinus().max(0).toVar()
  return {
    color: fives.xyz.div(WHITE).pow2(),
    slot: fives.w.sub(1),
    normal: vec3(onDisc.mul(rest.sqrt().mul(2)), rest.mul(2).sub(1)),
  }
}

/** The top left texel of a cell. */
export function cellCorner(cell: Int, columns: number): Node<'vec2'> {
  const row = cell.div(int(columns)).toVar()
  return vec2(ivec2(cell.sub(row.mul(int(columns))), row)).mul(vec2(CELL.width, CELL.height))
}

export function elevationOf(view: Float): Float {
  return view.add(0.5).div(DIRECTIONS).floor().mul(RING_STEP)
}

/** The axes of a view in a model's space. The first of each ring looks from +Z. */
export function viewAxes(view: Float, elevation: Float): { right: Vec3; up: Vec3; toward: Vec3 } {
  const azimuth = view.mul((2 * Math.PI) / DIRECTIONS).toVar()
  const right = vec3(azimuth.cos(), 0, azimuth.sin().negate()).toVar()
  const level = elevation.cos().toVar()
  const toward = vec3(right.z.negate().mul(level), elevation.sin(), right.x.mul(level)).toVar()
  return { right, up: toward.cross(right).toVar(), toward }
}
