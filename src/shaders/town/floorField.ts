import { float, texture, uniform, uniformArray, vec2 } from 'three/tsl'
import { Color, Vector2, Vector4, type Node, type Texture } from 'three/webgpu'
import type { ColorUniform, Vec2Uniform } from '../uniforms.js'
import { GRASSY, MIRRORED_LAMPS, PLANE_COUNT, PLANES, TILE_APRON, TILE_SIDE } from './floorLayout.js'

export interface FloorUniforms {
  /** The pavement's height, and 1 if there is no terrain to take over where the town ends. */
  readonly ground: Vec2Uniform
  readonly color: ColorUniform
  readonly dryColor: ColorUniform
  /** The turf's dryness, and the distance at which its blades end. */
  readonly turf: Vec2Uniform
  /** The nearest lamps and shopfronts in local space, each with its strength. */
  readonly lamps: Vector4[]
  readonly lampArray: { element(index: Node<'int'>): Node<'vec4'> }
}

export function createFloorUniforms(): FloorUniforms {
  const lamps = Array.from({ length: MIRRORED_LAMPS }, () => new Vector4(0, 0, 0, 0))
  return {
    ground: uniform(new Vector2()),
    color: uniform(new Color()),
    dryColor: uniform(new Color()),
    turf: uniform(new Vector2()),
    lamps,
    lampArray: uniformArray(lamps, 'vec4') as FloorUniforms['lampArray'],
  }
}

/** The street that a point belongs to. */
export interface Frame {
  /** Metres along and across it. */
  place: Node<'vec2'>
  marking: Node<'float'>
  /** 1 where blades may grow. */
  grassy: Node<'float'>
}

/** Reads one tile at points of local space, in any stage. */
export class TileReader {
  /** @param tile Its corner in local space, its cell size and its slot. */
  constructor(
    private readonly atlas: Texture,
    private readonly tile: Node<'vec4'>,
  ) {}

  edges(xz: Node<'vec2'>): Node<'vec4'> {
    return this.#read(PLANES.edges, this.#cellsTo(xz))
  }

  grounds(xz: Node<'vec2'>): Node<'vec4'> {
    return this.#read(PLANES.grounds, this.#cellsTo(xz))
  }

  /** Frames cannot be blended, so the nearest is carried on to the point, which is exact however coarse the tile. */
  frame(xz: Node<'vec2'>): Frame {
    const cells = this.#cellsTo(xz).toVar()
    const sample = this.#read(PLANES.frames, cells.round())
    const rest = cells.sub(cells.round()).mul(this.tile.z).toVar()
    const along = vec2(sample.z.cos(), sample.z.sin()).toVar()
    const code = sample.w.round().toVar()
    return {
      place: sample.xy.add(vec2(rest.dot(along), rest.y.mul(along.x).sub(rest.x.mul(along.y)))).toVar(),
      marking: code.mod(GRASSY).toVar(),
      grassy: code.step(GRASSY).toVar(),
    }
  }

  #cellsTo(xz: Node<'vec2'>): Node<'vec2'> {
    return xz.sub(this.tile.xy).div(this.tile.z)
  }

  #read(plane: number, cells: Node<'vec2'>): Node<'vec4'> {
    const texel = cells
      .add(TILE_APRON + 0.5)
      .clamp(0.5, TILE_SIDE - 0.5)
      .add(vec2(0, plane * TILE_SIDE))
    return texture(this.atlas, texel.div(vec2(TILE_SIDE, TILE_SIDE * PLANE_COUNT)))
      .depth(this.tile.w.round().toInt())
      .level(float(0))
      .toVar()
  }
}
