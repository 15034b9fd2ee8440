import { BufferAttribute, BufferGeometry, type Color, type Vector3 } from 'three/webgpu'
import { FINISH_ATTRIBUTE } from '../../../shaders/props.js'

const ATTRIBUTES = ['position', 'normal', 'color', FINISH_ATTRIBUTE] as const
/** The numbers that each list has room for at first: enough for a pub. */
const ROOM = 3 * 2 ** 16

function doubled<T extends Float32Array | Uint32Array>(list: T): T {
  const larger = new (list.constructor as new (length: number) => T)(2 * list.length)
  larger.set(list)
  return larger
}

/** A growing geometry, with the attributes of the props' material. */
export class Vertices {
  count = 0
  #lists = ATTRIBUTES.map(() => new Float32Array(ROOM))
  #indices = new Uint32Array(ROOM)
  #corners = 0

  add(point: Vector3, normal: Vector3, color: Color, roughness: number, metal: number, glow: number): void {
    const at = 3 * this.count++
    if (at === this.#lists[0].length) this.#lists = this.#lists.map(doubled)
    const lists = this.#lists
    point.toArray(lists[0], at)
    normal.toArray(lists[1], at)
    color.toArray(lists[2], at)
    lists[3][at] = roughness
    lists[3][at + 1] = metal
    lists[3][at + 2] = glow
  }

  triangle(a: number, b: number, c: number): void {
    if (this.#corners === this.#indices.length) this.#indices = doubled(this.#indices)
    this.#indices[this.#corners++] = a
    this.#indices[this.#corners++] = b
    this.#indices[this.#corners++] = c
  }

  build(): BufferGeometry {
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(this.#indices.slice(0, this.#corners), 1))
    ATTRIBUTES.forEach((name, i) =>
      geometry.setAttribute(name, new BufferAttribute(this.#lists[i].slice(0, 3 * this.count), 3)),
    )
    return geometry
  }
}
