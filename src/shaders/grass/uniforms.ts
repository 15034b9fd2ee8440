import { uniform } from 'three/tsl'
import { Color, Vector2, Vector3, Vector4, type Texture, type UniformNode } from 'three/webgpu'
import type { ColorUniform, FloatUniform, Vec2Uniform, Vec3Uniform } from '../uniforms.js'

export type Vec4Uniform = UniformNode<'vec4', Vector4>

/** How a field's blades look and move. */
export interface BladeUniforms {
  /** The shortest and tallest clump, in metres. */
  readonly height: Vec2Uniform
  readonly width: FloatUniform
  /** Radians that a typical tip leans at rest. */
  readonly lean: FloatUniform
  /** 0 for a leaf, 1 for a stalk with an ear. */
  readonly ears: FloatUniform
  readonly color: ColorUniform
  readonly dryColor: ColorUniform
  readonly dryness: FloatUniform
  readonly flowerColors: readonly ColorUniform[]
  /** The distances at which the field starts to dissolve, and is gone. */
  readonly dissolve: Vec2Uniform
}

/** Where a field's blades stand, and which are drawn. */
export interface FieldUniforms {
  readonly seed: UniformNode<'uint', number>
  /** The tile's size, the grid's spacing and the jitter, in metres. */
  readonly grid: Vec3Uniform
  /** In local space, as (minX, minZ, maxX, maxZ). */
  readonly bounds: Vec4Uniform
  /** The gradient of the steepest ground that grows anything. */
  readonly maxGradient: FloatUniform
  /** Metres within which every blade is drawn. */
  readonly detail: FloatUniform
  /** The focus in local space, as (x, z). */
  readonly focus: Vec2Uniform
  readonly flowers: FloatUniform
}

export interface TrampleUniforms {
  /** The map's middle in local space (x, z), and the texel under the local origin (x, z). */
  readonly window: Vec4Uniform
  /** The time in the map's units, or −1 while nothing is pressed. */
  readonly now: FloatUniform
  /** For each texel: the direction pressed to, how hard, and when in two bytes. */
  readonly map: Texture
}

export interface FieldTextures {
  /** For each sample of a tile: height, gradient (x, z) and density. */
  readonly samples: Texture
  /** For each clump of a refined tile: its height, or `BARE`. */
  readonly roots: Texture
  /** A patch's cells (x, z), ordered so that any first few are spread evenly. */
  readonly order: Texture
}

export const FLOWER_KINDS = 3

export function createBladeUniforms(): BladeUniforms {
  return {
    height: uniform(new Vector2()),
    width: uniform(0),
    lean: uniform(0),
    ears: uniform(0),
    color: uniform(new Color()),
    dryColor: uniform(new Color()),
    dryness: uniform(0),
    flowerColors: Array.from({ length: FLOWER_KINDS }, () => uniform(new Color())),
    dissolve: uniform(new Vector2()),
  }
}

export function createFieldUniforms(seed: number): FieldUniforms {
  return {
    seed: uniform(seed, 'uint') as FieldUniforms['seed'],
    grid: uniform(new Vector3()),
    bounds: uniform(new Vector4()),
    maxGradient: uniform(0),
    detail: uniform(1),
    focus: uniform(new Vector2()),
    flowers: uniform(0),
  }
}

export function createTrampleUniforms(map: Texture): TrampleUniforms {
  return { window: uniform(new Vector4()), now: uniform(-1), map }
}
