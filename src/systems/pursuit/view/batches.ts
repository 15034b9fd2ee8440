import {
  BufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type BufferGeometry,
  type Material,
  type Quaternion,
  type Vector3,
} from 'three/webgpu'
import { HULL_ATTRIBUTES } from '../../../shaders/pursuit/hull.js'
import { SHAPE, SPRITE_ATTRIBUTES } from '../../../shaders/pursuit/sprites.js'
import { InstanceList } from '../../stage/instanceList.js'
import type { Brush } from './brush.js'

/** Floats in an instance of either kind. */
const STRIDE = 16

/** One draw, whose instances are written anew in each frame. Those past its capacity are left out. */
class Batch {
  readonly mesh: Mesh
  protected readonly data: Float32Array
  readonly #list: InstanceList
  #count = 0

  /** @param origin The view's, which world positions are written relative to. */
  constructor(
    model: BufferGeometry,
    material: Material,
    attributes: readonly string[],
    private readonly capacity: number,
    private readonly origin: Vector3,
  ) {
    const geometry = new InstancedBufferGeometry().copy(model as InstancedBufferGeometry)
    this.#list = new InstanceList(geometry, attributes, capacity)
    this.data = this.#list.data
    this.mesh = new Mesh(geometry, material)
  }

  /** Draws what has been added since the last call, and returns how many that is. */
  commit(): number {
    const count = this.#count
    this.#list.commit(count)
    this.#count = 0
    return count
  }

  /** The first float of a new instance, or −1. */
  protected next(): number {
    return this.#count < this.capacity ? this.#count++ * STRIDE : -1
  }

  protected place(at: number, { x, y, z }: Vector3): void {
    this.data[at] = x - this.origin.x
    this.data[at + 1] = y
    this.data[at + 2] = z - this.origin.z
  }
}

type Turn = Pick<Quaternion, 'x' | 'y' | 'z' | 'w'>

/** A solid thing in this frame and the last, in world space. */
export interface Solid {
  readonly position: Vector3
  readonly turn: Turn
  readonly was: Vector3
  readonly turnWas: Turn
  size: number
  /** From 0 to 1, how brightly its bare faces glow. */
  heat: number
}

export class HullBatch extends Batch {
  constructor(model: BufferGeometry, material: Material, capacity: number, origin: Vector3) {
    super(model, material, HULL_ATTRIBUTES, capacity, origin)
  }

  add(solid: Solid): void {
    const { data } = this
    const at = this.next()
    if (at < 0) return
    this.place(at, solid.position)
    data[at + 3] = solid.size
    this.#turn(at + 4, solid.turn)
    this.place(at + 8, solid.was)
    data[at + 11] = solid.heat
    this.#turn(at + 12, solid.turnWas)
  }

  #turn(at: number, { x, y, z, w }: Turn): void {
    this.data[at] = x
    this.data[at + 1] = y
    this.data[at + 2] = z
    this.data[at + 3] = w
  }
}

export class SpriteBatch extends Batch {
  constructor(material: Material, capacity: number, origin: Vector3) {
    super(createCapsule(), material, SPRITE_ATTRIBUTES, capacity, origin)
  }

  add(brush: Brush): void {
    const { data } = this
    const { tail, color, strength, radius } = brush
    const at = this.next()
    if (at < 0) return
    this.place(at, brush.head)
    data[at + 3] = radius
    data[at + 4] = tail.x
    data[at + 5] = tail.y
    data[at + 6] = tail.z
    data[at + 7] = radius * brush.taper
    data[at + 8] = brush.shape === SHAPE.puff ? brush.heat : color.r * strength
    data[at + 9] = brush.shape === SHAPE.puff ? brush.pale : color.g * strength
    data[at + 10] = color.b * strength
    data[at + 11] = brush.cover
    data[at + 12] = brush.shape
    data[at + 13] = brush.tailStrength
    data[at + 14] = brush.own
    data[at + 15] = brush.age
  }
}

/** The head's cap, the body and the tail's cap. */
function createCapsule(): BufferGeometry {
  const rows = [-1, 0, 0, 1].flatMap((along, row) => [-1, along, row >> 1, 1, along, row >> 1])
  return new InstancedBufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(rows), 3))
    .setIndex([0, 2, 4].flatMap((first) => [0, 1, 2, 2, 1, 3].map((corner) => first + corner)))
}
