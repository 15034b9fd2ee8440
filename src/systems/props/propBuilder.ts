import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  CylinderGeometry,
  Quaternion,
  Vector3,
  type ColorRepresentation,
} from 'three/webgpu'
import { FINISH_ATTRIBUTE } from '../../shaders/props.js'

export type Triple = readonly [x: number, y: number, z: number]

export interface Finish {
  color: ColorRepresentation
  /** Default 0.7. */
  roughness?: number
  /** From 0 to 1. */
  metal?: number
  /** The multiple of its own colour that it gives off. */
  glow?: number
}

const UP = /* @__PURE__ */ new Vector3(0, 1, 0)

/** Gathers shapes into one geometry for the props' material. */
export class PropBuilder {
  /** The moving part that further shapes belong to, in whose own space they are. See `MovingProps`. */
  part = 0
  readonly #values: Record<string, number[]> = { position: [], normal: [], color: [], [FINISH_ATTRIBUTE]: [] }
  readonly #parts: number[] = []
  readonly #indices: number[] = []

  add(shape: BufferGeometry, finish: Finish | ((point: Vector3, normal: Vector3) => Finish)): this {
    const values = this.#values
    const { position, normal: normals } = shape.attributes
    const first = this.#parts.length
    const [point, normal, paint] = [new Vector3(), new Vector3(), new Color()]
    for (let i = 0; i < position.count; i++) {
      point.fromBufferAttribute(position, i)
      normal.fromBufferAttribute(normals, i)
      const {
        color,
        roughness = 0.7,
        metal = 0,
        glow = 0,
      } = typeof finish === 'function' ? finish(point, normal) : finish
      paint.set(color)
      values.position.push(point.x, point.y, point.z)
      values.normal.push(normal.x, normal.y, normal.z)
      values.color.push(paint.r, paint.g, paint.b)
      values[FINISH_ATTRIBUTE].push(roughness, metal, glow)
      this.#parts.push(this.part)
    }
    for (let i = 0; i < (shape.index ?? position).count; i++) this.#indices.push(first + (shape.index?.getX(i) ?? i))
    return this
  }

  box(size: Triple, middle: Triple, finish: Finish): this {
    return this.add(new BoxGeometry(...size).translate(...middle), finish)
  }

  rod(from: Triple, to: Triple, radius: number, finish: Finish, sides = 8): this {
    const along = new Vector3(...to).sub(new Vector3(...from))
    const length = along.length()
    const shape = new CylinderGeometry(radius, radius, length, sides).translate(0, length / 2, 0)
    shape.applyQuaternion(new Quaternion().setFromUnitVectors(UP, along.normalize()))
    return this.add(shape.translate(...from), finish)
  }

  /** With `moving`, each vertex is skinned to its part. */
  build(moving = false): BufferGeometry {
    const geometry = new BufferGeometry().setIndex(this.#indices)
    for (const [name, values] of Object.entries(this.#values))
      geometry.setAttribute(name, new BufferAttribute(Float32Array.from(values), 3))
    if (!moving) return geometry
    const [joints, weights] = [new Uint16Array(this.#parts.length * 4), new Float32Array(this.#parts.length * 4)]
    this.#parts.forEach((part, i) => {
      joints[i * 4] = part
      weights[i * 4] = 1
    })
    return geometry
      .setAttribute('skinIndex', new BufferAttribute(joints, 4))
      .setAttribute('skinWeight', new BufferAttribute(weights, 4))
  }
}
