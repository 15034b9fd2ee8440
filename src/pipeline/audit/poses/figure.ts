import { Box3, Matrix4, Vector3 } from 'three/webgpu'
import { show } from '../../../systems/base/errors.js'
import type { Joint } from '../../../systems/rig/joint.js'
import type { Rig } from '../../../systems/rig/rig.js'
import { AFFINE, multiply, putMatrix } from './affine.js'
import { Armature, type Binding } from './armature.js'
import { Sets } from './sets.js'
import { Skinner } from './skinner.js'

/** The vertices that one node moves most. Its points are in the bind pose. */
export interface Part {
  readonly node: number
  readonly origin: Vector3
  readonly box: Box3
  readonly centre: Vector3
  vertices: number
}

/** Where the triangles of two parts meet. */
export interface Seam {
  readonly a: number
  readonly b: number
  readonly point: Vector3
  edges: number
}

/** A rig as it was modelled, sorted into its body and its props, and a pose of it. */
export class Figure {
  readonly armature: Armature
  readonly skinner: Skinner
  /** Each node's transform in the bind pose, and from there to the present pose. */
  readonly bind: Matrix4[] = []
  readonly moves: Float64Array
  /** The vertices as they were modelled, and the node of each one's part. */
  readonly modelled: Float32Array
  readonly owners: Int32Array
  readonly body: Part[]
  /** What may be thrown, hidden or left floating: parts that are no humanoid bone, and are not sewn to the body. */
  readonly props: Part[]
  readonly seams: Seam[]
  /** Pairs of vertices: the edges that cross a seam. */
  readonly stitches: Uint32Array
  /** A humanoid's height, or a creature's longest side. Limits are shares of it. */
  readonly size: number
  readonly #unbind: Float64Array

  constructor(readonly rig: Rig) {
    const armature = (this.armature = new Armature(rig.model.scene))
    this.skinner = new Skinner(armature)
    this.moves = new Float64Array(armature.nodes.length * AFFINE)
    this.#unbind = this.moves.slice()
    const bound = this.moves.slice()
    armature.nodes.forEach((node, i) => {
      const local = new Matrix4().compose(node.position, node.quaternion, node.scale)
      this.bind[i] = rig.jointOf.get(node)?.rest ?? (i > 0 ? local.premultiply(this.bind[armature.parents[i]]) : local)
      putMatrix(this.bind[i], bound, i)
      putMatrix(this.bind[i].clone().invert(), this.#unbind, i)
    })
    this.modelled = this.skinner.skin(bound).slice()
    const bones = new Set(Object.values(rig.bones).map((joint) => this.indexOf(joint)))
    this.owners = this.#findOwners(bones)
    ;[this.seams, this.stitches] = this.#findSeams()

    const parts = this.#findParts()
    const isBody = this.#tellBody(parts, bones)
    this.body = parts.filter(isBody)
    this.props = parts.filter((part) => !isBody(part))
    const box = this.body.reduce((whole, part) => whole.union(part.box), new Box3())
    this.size = (rig.humanoid ? rig.height : Math.max(...box.getSize(new Vector3()))) || 1
  }

  indexOf({ node }: Joint): number {
    return this.armature.indexOf.get(node)!
  }

  nameOf(node: number): string {
    const object = this.armature.nodes[node]
    return object.name ? show(object.name) : `node ${this.rig.model.gltfNodes?.get(object) ?? node}`
  }

  pose(binding: Binding, time: number): void {
    const { armature, moves } = this
    armature.pose(binding, time)
    for (let node = 0; node < armature.nodes.length; node++)
      multiply(armature.world, node, this.#unbind, node, moves, node)
  }

  /** A mesh that rides on a node is of the nearest node above it that can move. */
  #findOwners(bones: ReadonlySet<number>): Int32Array {
    const { armature, skinner } = this
    const moving = new Set<number | undefined>(bones)
    for (const { tracks } of this.rig.model.clips) for (const { name } of tracks) moving.add(armature.targetOf(name))
    const owners = skinner.owners.slice()
    for (const { node, first, count } of skinner.surfaces) {
      if (owners[first] !== node) continue
      let owner = node
      while (owner > 0 && !moving.has(owner)) owner = armature.parents[owner]
      owners.fill(owner || node, first, first + count)
    }
    return owners
  }

  #findSeams(): [Seam[], Uint32Array] {
    const { owners, modelled } = this
    const seams = new Map<number, Seam>()
    const stitches: number[] = []
    const point = new Vector3()
    for (const { mesh, first, count } of this.skinner.surfaces) {
      const index = mesh.geometry.index?.array
      for (let corner = 0, corners = index?.length ?? count; corner < corners; corner++) {
        const next = corner % 3 === 2 ? corner - 2 : corner + 1
        const from = first + (index ? index[corner] : corner)
        const to = first + (index ? index[next] : next)
        // The triangle on the other side has the same edge the other way round.
        if (!(owners[from] >= 0 && owners[from] < owners[to])) continue
        const key = owners[from] * this.bind.length + owners[to]
        if (!seams.has(key)) seams.set(key, { a: owners[from], b: owners[to], point: new Vector3(), edges: 0 })
        const seam = seams.get(key)!
        seam.edges++
        seam.point.add(point.fromArray(modelled, from * 3)).add(point.fromArray(modelled, to * 3))
        stitches.push(from, to)
      }
    }
    for (const seam of seams.values()) seam.point.divideScalar(2 * seam.edges)
    return [[...seams.values()], Uint32Array.from(stitches)]
  }

  /** In a file with no mesh, each joint is a part of one point. */
  #findParts(): Part[] {
    const parts: Part[] = []
    const add = (node: number, point: Vector3): void => {
      const part = (parts[node] ??= {
        node,
        origin: new Vector3().setFromMatrixPosition(this.bind[node]),
        box: new Box3(),
        centre: new Vector3(),
        vertices: 0,
      })
      part.box.expandByPoint(point)
      part.vertices++
    }
    const point = new Vector3()
    this.owners.forEach((node, vertex) => node >= 0 && add(node, point.fromArray(this.modelled, vertex * 3)))
    if (parts.length === 0)
      for (const joint of this.rig.joints) if (!joint.container) add(this.indexOf(joint), joint.position)
    return parts.filter((part) => part.box.getCenter(part.centre))
  }

  #tellBody(parts: readonly Part[], bones: ReadonlySet<number>): (part: Part) => boolean {
    const { armature, rig } = this
    const isJoint = (node: number): boolean => rig.jointOf.get(armature.nodes[node])?.container === false
    // A creature of loose pieces has nothing to tell a prop by.
    if (!rig.humanoid && this.seams.length === 0 && parts.some(({ node }) => isJoint(node)))
      return ({ node }) => isJoint(node)
    const sewn = new Sets(this.bind.length)
    for (const { a, b } of this.seams) sewn.join(a, b)
    const main = sewn.heaviest(parts.map(({ node, vertices }) => [node, vertices]))
    const cores = parts.filter(({ node }) => bones.has(node))
    const sets = new Set(cores.length > 0 ? cores.map(({ node }) => sewn.find(node)) : [main])
    const carriers = new Set<number>()
    for (const { node } of parts)
      if (sets.has(sewn.find(node))) for (let at = node; at > 0; at = armature.parents[at]) carriers.add(at)
    return ({ node }) => carriers.has(node)
  }
}
