import { Matrix4, Vector3, type Mesh } from 'three/webgpu'
import { matrixWithin, type Body } from './body.js'
import type { Joint } from './joint.js'
import type { Skin } from './restPose.js'

/** A body's vertices at rest in the model's frame, each with the joint that moves it most. */
export class Flesh {
  readonly #points: Float32Array
  readonly #owners: Uint16Array
  #count = 0

  /** Also writes each joint's bounds, and whether it is fleshed. */
  constructor(
    private readonly body: Body,
    skins: Skin[],
  ) {
    const meshes = [...skins, ...body.rigid].map(({ mesh }) => mesh)
    const total = meshes.reduce((sum, mesh) => sum + (mesh.geometry.attributes.position?.count ?? 0), 0)
    this.#points = new Float32Array(total * 3)
    this.#owners = new Uint16Array(total)

    for (const { mesh, owners, space } of skins) {
      const joints = mesh.skeleton.bones.map((bone) => body.jointOf.get(bone))
      this.#add(mesh, space.clone().multiply(mesh.bindMatrix), (vertex) => joints[owners[vertex]])
    }
    for (const { mesh, joint } of body.rigid) {
      this.#add(mesh, matrixWithin(mesh, joint.node).premultiply(joint.rest), () => joint)
      // On a skinned body a rigid mesh is a prop, and its bone no part of the anatomy.
      joint.weighted ||= skins.length === 0
    }
    const bare = !body.joints.some((joint) => joint.weighted)
    for (const joint of body.joints.toReversed())
      joint.fleshed = bare || joint.weighted || joint.children.some((child) => child.fleshed)
  }

  /** The least and the greatest distance along an axis of some joints' vertices, or `null` if they have none. */
  extent(joints: readonly Joint[], axis: Vector3): [number, number] | null {
    const wanted = new Uint8Array(this.body.joints.length)
    for (const { index } of joints) wanted[index] = 1
    const points = this.#points
    let least = Infinity
    let greatest = -Infinity
    for (let i = 0; i < this.#count; i++) {
      if (!wanted[this.#owners[i]]) continue
      const distance = points[i * 3] * axis.x + points[i * 3 + 1] * axis.y + points[i * 3 + 2] * axis.z
      if (distance < least) least = distance
      if (distance > greatest) greatest = distance
    }
    return least <= greatest ? [least, greatest] : null
  }

  shift({ x, y, z }: Vector3): void {
    for (let i = 0; i < this.#count * 3; i += 3)
      this.#points.set([this.#points[i] + x, this.#points[i + 1] + y, this.#points[i + 2] + z], i)
  }

  #add(mesh: Mesh, toModel: Matrix4, ownerOf: (vertex: number) => Joint | undefined): void {
    const { position } = mesh.geometry.attributes
    const toJoint: Matrix4[] = []
    const point = new Vector3()
    for (let vertex = 0; vertex < (position?.count ?? 0); vertex++) {
      const joint = ownerOf(vertex)
      point.fromBufferAttribute(position, vertex).applyMatrix4(toModel)
      if (!joint || !Number.isFinite(point.x + point.y + point.z)) continue
      point.toArray(this.#points, this.#count * 3)
      this.#owners[this.#count++] = joint.index
      joint.bounds.expandByPoint(point.applyMatrix4((toJoint[joint.index] ??= joint.rest.clone().invert())))
    }
  }
}
