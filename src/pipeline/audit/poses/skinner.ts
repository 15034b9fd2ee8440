import { Matrix4, type BufferAttribute, type InterleavedBufferAttribute, type Mesh } from 'three/webgpu'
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

/** Quantised and interleaved values as plain floats. */
function unpack(attribute: BufferAttribute | InterleavedBufferAttribute, out: Float32Array, first = 0): Float32Array {
  for (let i = 0, at = first * 3; i < attribute.count; i++) {
    out[at++] = attribute.getX(i)
    out[at++] = attribute.getY(i)
    out[at++] = attribute.getZ(i)
  }
  return out
}

/**
 * Poses every vertex of a scene: skinned, morphed or riding on a node. Attributes are unpacked once, influences with no
 * weight are dropped, and each joint's matrix is multiplied out once a pose.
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
  /** Where each vertex's influences end in `#slots` and `#weights`. */
  readonly #ends: Uint32Array
  readonly #slots: Uint32Array
  readonly #weights: Float32Array
  /** For each slot: its node, the transform from a mesh to that node, and the two multiplied. */
  readonly #nodes: number[] = []
  readonly #binds: Float64Array
  readonly #palette: Float64Array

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
    this.#ends = new Uint32Array(total)
    this.#slots = new Uint32Array(total * INFLUENCES)
    this.#weights = new Float32Array(total * INFLUENCES)
    const binds: Matrix4[] = []
    for (const surface of this.surfaces) this.#read(surface, binds)
    this.#morphed = this.#morphs.length > 0 ? this.#source.slice() : this.#source
    this.#binds = new Float64Array(binds.length * AFFINE)
    this.#palette = this.#binds.slice()
    binds.forEach((bind, slot) => putMatrix(bind, this.#binds, slot))
  }

  /** Skins the armature's present pose, or other transforms of its nodes. */
  skin(world = this.armature.world): Float32Array {
    const [palette, slots, weights, ends] = [this.#palette, this.#slots, this.#weights, this.#ends]
    for (let slot = 0; slot < this.#nodes.length; slot++)
      multiply(world, this.#nodes[slot], this.#binds, slot, palette, slot)
    const source = this.#morph()
    const out = this.positions
    for (let vertex = 0, at = 0, influence = 0; vertex < ends.length; vertex++, at += 3) {
      const x = source[at]
      const y = source[at + 1]
      const z = source[at + 2]
      let px = 0
      let py = 0
      let pz = 0
      for (const end = ends[vertex]; influence < end; influence++) {
        const m = slots[influence]
        const weight = weights[influence]
        px += weight * (palette[m] * x + palette[m + 3] * y + palette[m + 6] * z + palette[m + 9])
        py += weight * (palette[m + 1] * x + palette[m + 4] * y + palette[m + 7] * z + palette[m + 10])
        pz += weight * (palette[m + 2] * x + palette[m + 5] * y + palette[m + 8] * z + palette[m + 11])
      }
      out[at] = px
      out[at + 1] = py
      out[at + 2] = pz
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

  #read({ mesh, node, first, count }: Surface, binds: Matrix4[]): void {
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes
    unpack(position, this.#source, first)
    mesh.geometry.morphAttributes.position?.forEach((target, i) => {
      const offsets = unpack(target, new Float32Array(count * 3))
      this.#morphs.push({ first, weightAt: this.armature.morphsAt(node) + i, offsets })
    })

    const skin = isSkin(mesh) && skinIndex && skinWeight ? mesh : null
    const slots: number[] = []
    const addSlot = (joint: number): number => {
      const index = skin ? this.armature.indexOf.get(skin.skeleton.bones[joint]) : node
      if (index === undefined) throw new Error(`a vertex is bound to joint ${joint}, which is not in its scene`)
      binds.push(skin ? skin.skeleton.boneInverses[joint].clone().multiply(skin.bindMatrix) : new Matrix4())
      return this.#nodes.push(index) - 1
    }
    let end = this.#ends[first - 1] ?? 0
    for (let vertex = 0; vertex < count; vertex++) {
      for (let i = 0, most = 0; i < (skin ? INFLUENCES : 1); i++) {
        const weight = skin ? skinWeight.getComponent(vertex, i) : 1
        if (weight === 0) continue
        const joint = skin ? skinIndex.getComponent(vertex, i) : 0
        const slot = (slots[joint] ??= addSlot(joint))
        this.#slots[end] = slot * AFFINE
        this.#weights[end++] = weight
        if (weight <= most) continue
        most = weight
        this.owners[first + vertex] = this.#nodes[slot]
      }
      this.#ends[first + vertex] = end
    }
  }
}
