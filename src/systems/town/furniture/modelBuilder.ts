import { BufferAttribute, Color, InstancedBufferGeometry, Vector3, type BufferGeometry } from 'three/webgpu'
import { TRAITS_ATTRIBUTE } from '../../../shaders/town/furniture.js'

/** What the furniture's material reads of a vertex. */
export interface Finish {
  color: Color | string
  /** Default: the part's own. */
  normal?: Vector3
  /** Metres that it leans in a full wind. */
  bend?: number
  /** A leaf's phase, above 0 and up to 1. */
  flutter?: number
  glow?: number
  foliage?: number
}

/** Gathers parts into one geometry. */
export class ModelBuilder {
  readonly #values: Record<string, number[]> = { position: [], normal: [], color: [], [TRAITS_ATTRIBUTE]: [] }
  readonly #indices: number[] = []

  add(part: BufferGeometry, finish: Finish | ((point: Vector3, vertex: number) => Finish)): this {
    const values = this.#values
    const { position, normal: normals } = part.attributes
    // A part with no index has each corner once for every face. A far tree would have five times its vertices.
    const known = new Map<string, number>()
    const numbers: number[] = []
    const [point, own, paint] = [new Vector3(), new Vector3(), new Color()]
    for (let i = 0; i < position.count; i++) {
      point.fromBufferAttribute(position, i)
      const {
        color,
        normal,
        bend = 0,
        flutter = 0,
        glow = 0,
        foliage = 0,
      } = typeof finish === 'function' ? finish(point, i) : finish
      const facing = normal ?? own.fromBufferAttribute(normals, i)
      const traits = [bend, flutter, glow, foliage]
      const key = part.index ? `${i}` : [...point, ...facing, ...paint.set(color), ...traits].join()
      if (!known.has(key)) {
        known.set(key, values.position.length / 3)
        values.position.push(...point)
        values.normal.push(...facing)
        values.color.push(...paint.set(color))
        values[TRAITS_ATTRIBUTE].push(...traits)
      }
      numbers.push(known.get(key)!)
    }
    for (let i = 0; i < (part.index ?? position).count; i++) this.#indices.push(numbers[part.index?.getX(i) ?? i])
    return this
  }

  build(): InstancedBufferGeometry {
    const geometry = new InstancedBufferGeometry().setIndex(this.#indices)
    for (const [name, values] of Object.entries(this.#values))
      geometry.setAttribute(name, new BufferAttribute(Float32Array.from(values), name === TRAITS_ATTRIBUTE ? 4 : 3))
    return geometry
  }
}
