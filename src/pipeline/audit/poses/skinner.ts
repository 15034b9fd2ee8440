import { MathUtils, Matrix4, type BufferAttribute, type InterleavedBufferAttribute, type Mesh } from 'three/webgpu'
import { isSkin } from '../../../systems/rig/body.js'
import { AFFINE, multiply, putMatrix } from './affine.js'
import type { Armature } from './armature.js'

const INFLUENCES = 4

/** One mesh's vertices among all. */
export interface Surface {
  readonly mesh: Mesh
  readonly node: number
  readonly first: number
  readonly count: number
}

/** One joint of one mesh, with the vertices that it pulls and how hard. */
interface Pull {
  readonly node: number
  /** From the mesh to the node. */
  readonly bind: Float64Array
  /** Where each vertex starts among the positions. */
  readonly offsets: Int32Array
  readonly weights: Float32Array
  count: number
}

/** Quantised and interleaved values as plain floats. */
function unpack(attribute: BufferAttribute | InterleavedBufferAttribute, size: number): Float32Array {
  const { array, count, normalized } = attribute
  const [stride, offset] = 'data' in attribute ? [attribute.data.stride, attribute.offset] : [attribute.itemSize, 0]
  const unit = normalized ? MathUtils.denormalize(1, array as Uint8Array) : 1
  const least = normalized ? -1 : -Infinity
  // Copied whole first, so that the loop sees one kind of array.
  const packed = new Float32Array(array)
  if (!normalized && stride === size && offset === 0) return packed.subarray(0, count * size)
  const out = new Float32Array(count * size)
  for (let i = 0, at = 0; i < count; i++)
    for (let k = 0; k < size; k++) out[at++] = Math.max(packed[offset + i * stride + k] * unit, least)
  return out
}

/** Adds one joint's share to its vertices. */
function addPull({ offsets, weights, count }: Pull, m: Float64Array, source: Float32Array, out: Float32Array): void {
  // prettier-ignore
  const m0 = m[0], m1 = m[1], m2 = m[2], m3 = m[3], m4 = m[4], m5 = m[5],
    m6 = m[6], m7 = m[7], m8 = m[8], m9 = m[9], m10 = m[10], m11 = m[11]
  for (let i = 0; i < count; i++) {
    const at = offsets[i]
    const weight = weights[i]
    const x = source[at]
    const y = source[at + 1]
    const z = source[at + 2]
    out[at] += weight * (m0 * x + m3 * y + m6 * z + m9)
    out[at + 1] += weight * (m1 * x + m4 * y + m7 * z + m10)
    out[at + 2] += weight * (m2 * x + m5 * y + m8 * z + m11)
  }
}

/**
 * Poses every vertex of a scene: skinned, morphed or riding on a node. It goes joint by joint, so that each matrix is
 * multiplied out and loaded once a pose. Attributes are unpacked once, and influences with no weight are dropped.
 */
export class Skinner {
  readonly surfaces: Surface[] = []
  readonly count: number
  /** In the scene's frame, in the order of `surfaces`. Each pose overwrites them. */
  readonly positions: Float32Array
  /** For each vertex, the node that moves it most, or −1 if none does. */
  readonly owners: Int32Array
  readonly #source: Float32Array
  readonly #morphed: Float32Array
  readonly #morphs: { first: number; weightAt: number; offsets: Float32Array }[] = []
  readonly #pulls: Pull[] = []
  readonly #matrix = new Float64Array(AFFINE)

  constructor(private readonly armature: Armature) {
    let total = 0
    armature.nodes.forEach((object, node) => {
      const count = (object as Mesh).isMesh ? (object as Mesh).geometry.attributes.position?.count : 0
      if (count) this.surfaces.push({ mesh: object as Mesh, node, first: (total += count) - count, count })
    })
    this.count = total
    this.positions = new Float32Array(total * 3)
    this.owners = new Int32Array(total).fill(-1)
    this.#source = new Float32Array(total * 3)
    for (const surface of this.surfaces) {
      this.#readShape(surface)
      this.#readPulls(surface)
    }
    this.#morphed = new Float32Array(this.#morphs.length > 0 ? total * 3 : 0)
  }

  /** Skins the armature's present pose, or other transforms of its nodes. */
  skin(world = this.armature.world): Float32Array {
    const source = this.#morph()
    const out = this.positions.fill(0)
    for (const pull of this.#pulls) {
      multiply(world, pull.node, pull.bind, 0, this.#matrix, 0)
      addPull(pull, this.#matrix, source, out)
    }
    return out
  }

  #morph(): Float32Array {
    const { values } = this.armature
    if (this.#morphs.every(({ weightAt }) => values[weightAt] === 0)) return this.#source
    const morphed = this.#morphed
    morphed.set(this.#source)
    for (const { first, weightAt, offsets } of this.#morphs) {
      const weight = values[weightAt]
      if (weight !== 0) for (let i = 0; i < offsets.length; i++) morphed[first * 3 + i] += weight * offsets[i]
    }
    return morphed
  }

  #readShape({ mesh: { geometry }, node, first }: Surface): void {
    this.#source.set(unpack(geometry.attributes.position, 3), first * 3)
    geometry.morphAttributes.position?.forEach((target, i) =>
      this.#morphs.push({ first, weightAt: this.armature.morphsAt(node) + i, offsets: unpack(target, 3) }),
    )
  }

  #readPulls({ mesh, node, first, count }: Surface): void {
    const { skinIndex, skinWeight } = mesh.geometry.attributes
    const skin = isSkin(mesh) && skinIndex && skinWeight ? mesh : null
    const influences = skin ? INFLUENCES : 1
    const joints = skin ? new Int32Array(unpack(skinIndex, influences)) : new Int32Array(count)
    const weights = skin ? unpack(skinWeight, influences) : new Float32Array(count).fill(1)
    const sizes = new Int32Array(skin?.skeleton.bones.length ?? 1)
    for (let i = 0; i < weights.length; i++) {
      if (weights[i] === 0) continue
      if (joints[i] >= sizes.length) throw new Error(`A vertex is bound to joint ${joints[i]}, of ${sizes.length}.`)
      sizes[joints[i]]++
    }

    const matrix = new Matrix4()
    const [offsets, shares] = [new Int32Array(weights.length), new Float32Array(weights.length)]
    const binds = new Float64Array(sizes.length * AFFINE)
    let end = 0
    const pulls = Array.from(sizes, (size, joint): Pull | undefined => {
      if (size === 0) return undefined
      const index = skin ? this.armature.indexOf.get(skin.skeleton.bones[joint]) : node
      if (index === undefined) throw new Error(`A vertex is bound to joint ${joint}, which is not in the scene.`)
      putMatrix(
        skin ? matrix.multiplyMatrices(skin.skeleton.boneInverses[joint], skin.bindMatrix) : matrix,
        binds,
        joint,
      )
      const bind = binds.subarray(joint * AFFINE)
      end += size
      return {
        node: index,
        bind,
        offsets: offsets.subarray(end - size),
        weights: shares.subarray(end - size),
        count: 0,
      }
    })
    for (let vertex = 0; vertex < count; vertex++) {
      for (let i = vertex * influences, most = 0; i < (vertex + 1) * influences; i++) {
        if (weights[i] === 0) continue
        const pull = pulls[joints[i]]!
        pull.offsets[pull.count] = (first + vertex) * 3
        pull.weights[pull.count++] = weights[i]
        if (weights[i] <= most) continue
        most = weights[i]
        this.owners[first + vertex] = pull.node
      }
    }
    for (const pull of pulls) if (pull) this.#pulls.push(pull)
  }
}
