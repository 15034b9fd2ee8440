import { Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import type { Curve } from '../gltf/curve.js'
import type { Limb } from './reach.js'

/** A clip's curves by limb. */
export type Curves = Partial<Record<'translation' | 'rotation' | 'scale', Curve>>[]

class Poser {
  readonly worlds: Matrix4[]
  readonly #rests: { position: Vector3; quaternion: Quaternion; scale: Vector3 }[]
  readonly #three = new Float64Array(3)
  readonly #four = new Float64Array(4)

  constructor(
    private readonly limbs: readonly Limb[],
    private readonly curves: Curves,
  ) {
    this.worlds = limbs.map(() => new Matrix4())
    this.#rests = limbs.map(({ node }) => ({
      position: new Vector3(...node.getTranslation()),
      quaternion: new Quaternion(...node.getRotation()),
      scale: new Vector3(...node.getScale()),
    }))
  }

  pose(time: number): void {
    const { limbs, worlds } = this
    for (let i = 0; i < limbs.length; i++) {
      const { position, quaternion, scale } = this.#rests[i]
      const curves = this.curves[i]
      if (curves.translation) position.fromArray(curves.translation.at(time, this.#three))
      if (curves.rotation) quaternion.fromArray(curves.rotation.at(time, this.#four))
      if (curves.scale) scale.fromArray(curves.scale.at(time, this.#three))
      worlds[i].compose(position, quaternion, scale)
      if (limbs[i].parent >= 0) worlds[i].premultiply(worlds[limbs[i].parent])
    }
  }
}

/** The furthest apart that two matrices put any point of a box, squared, or a little more. */
function gapSq({ elements: a }: Matrix4, { elements: b }: Matrix4, { box: { min, max } }: Limb): number {
  let sum = 0
  for (let row = 0; row < 3; row++) {
    const x = a[row] - b[row]
    const y = a[row + 4] - b[row + 4]
    const z = a[row + 8] - b[row + 8]
    const centre = (x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z)) / 2 + a[row + 12] - b[row + 12]
    const spread = (Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z)) / 2
    sum += (Math.abs(centre) + spread) ** 2
  }
  return sum
}

/**
 * How far any vertex can be, at these times, from where another version of a clip has it. A skinned vertex is a mean
 * of what its joints make of it, so it strays no further than the worst of their boxes does.
 */
export function driftOf(limbs: readonly Limb[], before: Curves, after: Curves, times: Iterable<number>): number {
  const [a, b] = [new Poser(limbs, before), new Poser(limbs, after)]
  let worst = 0
  for (const time of times) {
    a.pose(time)
    b.pose(time)
    for (let i = 0; i < limbs.length; i++) worst = Math.max(worst, gapSq(a.worlds[i], b.worlds[i], limbs[i]))
  }
  return Math.sqrt(worst)
}
