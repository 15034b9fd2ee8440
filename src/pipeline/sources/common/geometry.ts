import { Primitive, type Accessor, type Document, type Node, type PrimitiveTarget } from '@gltf-transform/core'
import { Matrix3, Matrix4, Vector3 } from 'three/webgpu'
import { addAccessor, floatsOf } from '../../gltf/arrays.js'

export function addIndices(document: Document, corners: ArrayLike<number>, vertices: number): Accessor {
  return addAccessor(document, 'SCALAR', vertices < 0xffff ? Uint16Array.from(corners) : Uint32Array.from(corners))
}

/** Inverting leaves the last row a rounding away from what glTF demands. */
export function addMatrices(document: Document, matrices: readonly Matrix4[]): Accessor {
  const values = matrices.flatMap(({ elements }) => elements.map((x, i) => (i % 4 === 3 ? Number(i === 15) : x)))
  return addAccessor(document, 'MAT4', Float32Array.from(values))
}

export const worldOf = (node: Node): Matrix4 => new Matrix4().fromArray(node.getWorldMatrix())

/** The nodes with a mesh in the scene that is shown. */
export function meshNodesOf(document: Document): Node[] {
  const [root, nodes] = [document.getRoot(), [] as Node[]]
  const scene = root.getDefaultScene() ?? root.listScenes().at(0)
  scene?.traverse((node) => node.getMesh() && nodes.push(node))
  return nodes
}

/** Three vertices for each triangle. Points and lines have none. */
export function triangleCornersOf(primitive: Primitive): Uint32Array {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0
  const order = Uint32Array.from((count > 0 && primitive.getIndices()?.getArray()) || Array(count).keys())
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode
  const mode = primitive.getMode()
  if (mode === TRIANGLES) return order.subarray(0, order.length - (order.length % 3))
  const corners: number[] = []
  for (let i = 2; i < order.length; i++) {
    if (mode === TRIANGLE_STRIP) corners.push(order[i - 2 + (i % 2)], order[i - 1 - (i % 2)], order[i])
    if (mode === TRIANGLE_FAN) corners.push(order[0], order[i - 1], order[i])
  }
  return Uint32Array.from(corners)
}

export function flipWinding(corners: Uint32Array): Uint32Array {
  return corners.map((_, i) => corners[i + [0, 1, -1][i % 3]])
}

/** Positions, normals or tangents under a matrix. `moves` says that they are a morph target's differences. */
export function transformed(semantic: string, accessor: Accessor, matrix: Matrix4, moves = false) {
  const [values, size, vector] = [floatsOf(accessor).slice(), accessor.getElementSize(), new Vector3()]
  const determinant = matrix.determinant()
  const linear = new Matrix3().setFromMatrix4(matrix)
  if (semantic === 'NORMAL')
    linear
      .invert()
      .transpose()
      .multiplyScalar(Math.cbrt(Math.abs(determinant)))
  if (semantic === 'TANGENT') linear.multiplyScalar(1 / Math.cbrt(Math.abs(determinant)))
  for (let i = 0; i < values.length; i += size) {
    vector.fromArray(values, i)
    if (semantic === 'POSITION' && !moves) vector.applyMatrix4(matrix)
    else vector.applyMatrix3(linear)
    if (semantic !== 'POSITION' && !moves) (vector.lengthSq() > 0 ? vector : vector.set(0, 1, 0)).normalize()
    vector.toArray(values, i)
    if (size === 4 && determinant < 0) values[i + 3] *= -1
  }
  return values
}

const SPATIAL = ['POSITION', 'NORMAL', 'TANGENT']

/** Moves a primitive's vertices and morphs into new accessors. The winding is the caller's to flip. */
export function bake(document: Document, primitive: Primitive, matrix: Matrix4): void {
  for (const owner of [primitive, ...primitive.listTargets()] as (Primitive | PrimitiveTarget)[])
    for (const semantic of SPATIAL) {
      const accessor = owner.getAttribute(semantic)
      if (!accessor) continue
      const values = transformed(semantic, accessor, matrix, owner !== primitive)
      owner.setAttribute(semantic, addAccessor(document, accessor.getType(), values))
    }
}

/** A copy whose attributes and morphs can be replaced without touching the original's. */
export function copyOf(primitive: Primitive): Primitive {
  const copy = primitive.clone()
  for (const target of primitive.listTargets()) copy.removeTarget(target)
  for (const target of primitive.listTargets()) copy.addTarget(target.clone())
  return copy
}
