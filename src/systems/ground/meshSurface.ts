import {
  Box3,
  Matrix4,
  Vector3,
  type BufferAttribute,
  type InstancedMesh,
  type InterleavedBufferAttribute,
  type SkinnedMesh,
  type Mesh,
  type Object3D,
} from 'three/webgpu'
import { clamp } from '../base/math.js'

/** In barycentric units. Lets a point on a shared edge belong to both triangles, so that seams have no gaps. */
const EDGE_SLACK = 1e-7

/** The triangles under an object in world space, nine numbers each. */
function collectTriangles(root: Object3D): Float64Array {
  const corners: number[] = []
  const [point, matrix] = [new Vector3(), new Matrix4()]
  root.updateWorldMatrix(true, true)
  root.traverse((object) => {
    const mesh = object as Mesh
    if (!mesh.isMesh || mesh.userData.backlot || !mesh.geometry.attributes.position) return
    const { index, attributes } = mesh.geometry
    const count = Math.floor((index ?? attributes.position).count / 3) * 3
    const instanced = (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : null
    for (let instance = 0; instance < (instanced?.count ?? 1); instance++) {
      if (instanced) instanced.getMatrixAt(instance, matrix)
      else matrix.identity()
      matrix.premultiply(mesh.matrixWorld)
      for (let i = 0; i < count; i++) {
        mesh.getVertexPosition(index ? index.getX(i) : i, point).applyMatrix4(matrix)
        corners.push(point.x, point.y, point.z)
      }
    }
  })
  return Float64Array.from(corners)
}

/** Differs whenever the triangles under an object may. It is far cheaper than reading them. */
export function signatureOf(root: Object3D): string {
  const parts: unknown[] = []
  root.updateWorldMatrix(true, true)
  root.traverse((object) => {
    const { isMesh, geometry, instanceMatrix, count, morphTargetInfluences, skeleton } = object as InstancedMesh &
      SkinnedMesh
    if (!isMesh || object.userData.backlot) return
    const position = geometry.attributes.position as BufferAttribute & Partial<InterleavedBufferAttribute>
    const versions = [position?.version, position?.data?.version, geometry.index?.version, instanceMatrix?.version]
    parts.push(
      geometry.id,
      position?.id,
      versions,
      count,
      morphTargetInfluences,
      object.matrixWorld.elements,
      skeleton?.boneMatrices,
    )
  })
  return parts.join()
}

/**
 * The top of any meshes, as a height function. Every query is a vertical line, so a flat grid of triangle lists
 * answers it in a few tests.
 */
export class MeshSurface {
  readonly signature: string
  readonly #corners: Float64Array
  readonly #box: Box3
  readonly #side: number
  /** Cell `c` lists `#members[#starts[c]]` up to `#members[#starts[c + 1]]`, each an offset into `#corners`. */
  readonly #starts: Uint32Array
  readonly #members: Uint32Array

  constructor(root: Object3D) {
    this.signature = signatureOf(root)
    this.#corners = collectTriangles(root)
    this.#box = new Box3().setFromArray(this.#corners)
    this.#side = clamp(Math.ceil(Math.sqrt(this.triangles / 2)), 1, 1024)
    const starts = (this.#starts = new Uint32Array(this.#side ** 2 + 1))
    this.#forEachMembership((cell) => starts[cell]++)
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1]
    this.#members = new Uint32Array(starts[starts.length - 1])
    this.#forEachMembership((cell, offset) => (this.#members[--starts[cell]] = offset))
  }

  get triangles(): number {
    return this.#corners.length / 9
  }

  /** The highest point of the surface over (x, z), or NaN where there is none. */
  readonly heightAt = (x: number, z: number): number => {
    const { min, max } = this.#box
    if (!(x >= min.x && x <= max.x && z >= min.z && z <= max.z)) return NaN
    const c = this.#corners
    const cell = this.#cellOn('z', z) * this.#side + this.#cellOn('x', x)
    let top = -Infinity
    for (let member = this.#starts[cell]; member < this.#starts[cell + 1]; member++) {
      const i = this.#members[member]
      const abX = c[i + 3] - c[i]
      const abZ = c[i + 5] - c[i + 2]
      const acX = c[i + 6] - c[i]
      const acZ = c[i + 8] - c[i + 2]
      const area = abX * acZ - acX * abZ
      const u = ((x - c[i]) * acZ - (z - c[i + 2]) * acX) / area
      const v = ((z - c[i + 2]) * abX - (x - c[i]) * abZ) / area
      if (!(u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK)) continue
      top = Math.max(top, c[i + 1] + (c[i + 4] - c[i + 1]) * u + (c[i + 7] - c[i + 1]) * v)
    }
    return top > -Infinity ? top : NaN
  }

  /** Whether any triangle's bounds meet the square whose lowest corner is (x, z). */
  touches(x: number, z: number, size: number): boolean {
    const { min, max } = this.#box
    if (x > max.x || z > max.z || x + size < min.x || z + size < min.z) return false
    const c = this.#corners
    const meets = (i: number, from: number): boolean =>
      Math.min(c[i], c[i + 3], c[i + 6]) <= from + size && Math.max(c[i], c[i + 3], c[i + 6]) >= from
    for (let row = this.#cellOn('z', z); row <= this.#cellOn('z', z + size); row++) {
      const end = this.#starts[row * this.#side + this.#cellOn('x', x + size) + 1]
      for (let member = this.#starts[row * this.#side + this.#cellOn('x', x)]; member < end; member++) {
        if (meets(this.#members[member], x) && meets(this.#members[member] + 2, z)) return true
      }
    }
    return false
  }

  #cellOn(axis: 'x' | 'z', value: number): number {
    const { min, max } = this.#box
    return clamp(Math.floor(((value - min[axis]) / (max[axis] - min[axis])) * this.#side) || 0, 0, this.#side - 1)
  }

  #forEachMembership(visit: (cell: number, offset: number) => void): void {
    const c = this.#corners
    for (let i = 0; i < c.length; i += 9) {
      const firstColumn = this.#cellOn('x', Math.min(c[i], c[i + 3], c[i + 6]))
      const lastColumn = this.#cellOn('x', Math.max(c[i], c[i + 3], c[i + 6]))
      const lastRow = this.#cellOn('z', Math.max(c[i + 2], c[i + 5], c[i + 8]))
      for (let row = this.#cellOn('z', Math.min(c[i + 2], c[i + 5], c[i + 8])); row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) visit(row * this.#side + column, i)
      }
    }
  }
}
