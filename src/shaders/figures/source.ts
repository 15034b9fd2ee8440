import { int, ivec2, textureLoad } from 'three/tsl'
import type { Node, Texture, UniformNode, Vector3, Vector4 } from 'three/webgpu'
import type { FloatUniform, Vec3Uniform, WorldUniforms } from '../uniforms.js'
import { TABLE_SHIFT } from './layout.js'

export type Int = Node<'int'>
export type Float = Node<'float'>
export type Vec3 = Node<'vec3'>
export type Vec4 = Node<'vec4'>

/** Reads the vector at an address. */
export type Table = (address: Int) => Vec4

/** Where a vertex shader finds its figure. */
export interface FigureSource {
  /** The slot of the instance that is being drawn from a list. */
  slot(list: Int): Int
  /** The records of this frame and of the last. */
  readonly records: Table
}

export interface FigureUniforms {
  /** The addresses of this frame's records and the last's. */
  readonly now: UniformNode<'int', number>
  readonly before: UniformNode<'int', number>
  /** From the last frame's local space to this one's. */
  readonly shift: UniformNode<'vec3', Vector3>
  /** Unit vector toward the light that casts shadows. */
  readonly toLight: Vec3Uniform
  /** From a figure's feet to the tip of its shadow, in heights. */
  readonly shadow: Vec3Uniform
  /** The share of the light on level ground that a shadow takes away. */
  readonly shadowDepth: FloatUniform
  /** 1 where that light casts shadows, otherwise 0. */
  readonly casting: FloatUniform
  /** Pixels of height from which each mesh tier is used, and the radius in heights that holds any pose. */
  readonly edges: UniformNode<'vec4', Vector4>
}

/** All that the shaders of some figures read. */
export interface FigureContext {
  readonly world: WorldUniforms
  readonly uniforms: FigureUniforms
  readonly source: FigureSource
  /** Models, vertices, bones and palettes. */
  readonly table: Table
  /** A layer for each textured model. */
  readonly atlas: Texture | null
  /** Whether motion vectors are wanted. */
  readonly moving: boolean
}

export function tableOf(data: Texture): Table {
  const base = textureLoad(data)
  return (address) => {
    const at = address.toVar()
    return base.load(ivec2(at.bitAnd(int((1 << TABLE_SHIFT) - 1)), at.shiftRight(int(TABLE_SHIFT)))).toVar()
  }
}

/** One float of some that are packed four to a vector. */
export function floatAt(table: Table, start: Int, index: Int): Float {
  return componentOf(table(start.add(index.shiftRight(int(2)))), index.bitAnd(int(3))).toVar()
}

export function componentOf(vector: Vec4, index: Int): Float {
  return (vector as unknown as { element(index: Int): Float }).element(index)
}
