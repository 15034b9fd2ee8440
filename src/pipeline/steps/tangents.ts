import type { Document, Primitive } from '@gltf-transform/core'
import { MeshoptTangents } from 'meshoptimizer'
import { addAccessor, cornersOf, floatsOf, pickVertices, setCorners, vertexCount } from '../gltf/arrays.js'

/** Sets an attribute that is given for each corner. Where a vertex's corners disagree, copies of it go at the end. */
function setByCorner(document: Document, primitive: Primitive, semantic: string, values: Float32Array): void {
  const corners = cornersOf(primitive)
  const size = values.length / corners.length
  const vertices = Array.from({ length: vertexCount(primitive) }, (_, i) => i)
  // The corner that each vertex has its value from, and its next copy.
  const [from, next] = [vertices.map(() => -1), vertices.map(() => -1)]
  const differ = (a: number, b: number): boolean => {
    for (let c = 0; c < size; c++) if (values[a * size + c] !== values[b * size + c]) return true
    return false
  }
  corners.forEach((original, corner) => {
    let vertex = original
    while (from[vertex] >= 0 && differ(from[vertex], corner)) {
      if (next[vertex] < 0) {
        next[vertex] = vertices.push(original) - 1
        from.push(-1)
        next.push(-1)
      }
      vertex = next[vertex]
    }
    from[vertex] = corner
    corners[corner] = vertex
  })
  const array = new Float32Array(vertices.length * size)
  from.forEach((corner, vertex) =>
    array.set(values.subarray(Math.max(corner, 0) * size, (Math.max(corner, 0) + 1) * size), vertex * size),
  )
  pickVertices(document, primitive, vertices)
  setCorners(document, primitive, corners)
  primitive.setAttribute(semantic, addAccessor(document, size === 3 ? 'VEC3' : 'VEC4', array))
}

/** Adds MikkTSpace tangents for a set of texture coordinates, and flat normals if it has none. */
export async function addTangents(document: Document, primitive: Primitive, set: number): Promise<void> {
  await MeshoptTangents.ready
  const read = (semantic: string): Float32Array => floatsOf(primitive.getAttribute(semantic)!)
  if (!primitive.getAttribute('NORMAL')) {
    const normals = MeshoptTangents.generateNormals(cornersOf(primitive), read('POSITION'), 3, 0)
    // A triangle with no area has no normal.
    for (let i = 0; i < normals.length; i += 3) if (!normals[i] && !normals[i + 2]) normals[i + 1] ||= 1
    setByCorner(document, primitive, 'NORMAL', normals)
  }
  const [positions, normals, uvs] = ['POSITION', 'NORMAL', `TEXCOORD_${set}`].map(read)
  const tangents = MeshoptTangents.generateTangents(cornersOf(primitive), positions, 3, normals, 3, uvs, 2, [
    'Compatible',
  ])
  // glTF's V runs down.
  for (let i = 3; i < tangents.length; i += 4) tangents[i] *= -1
  setByCorner(document, primitive, 'TANGENT', tangents)
}
