import { createHash } from 'node:crypto'
import type { Accessor, Document, GLTF, Primitive, PrimitiveTarget, Property, TypedArray } from '@gltf-transform/core'

export type Floats = Float32Array<ArrayBuffer>

/** The value that stands for 1 in each normalised type. */
const FULL: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 }

/** An accessor's values as floats. It may be the accessor's own array, which others may share: never write to it. */
export function floatsOf(accessor: Accessor): Floats {
  const array = accessor.getArray()!
  if (array instanceof Float32Array) return array as Floats
  const floats = new Float32Array(array)
  const full = accessor.getNormalized() && FULL[accessor.getComponentType()]
  if (full) for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / full, -1)
  return floats
}

export function addAccessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer()
  return document.createAccessor().setType(type).setArray(array).setBuffer(buffer)
}

/** A new accessor with other values, since the old one may have more users. */
export function likeAccessor(document: Document, old: Accessor, array: TypedArray, normalized = false): Accessor {
  return addAccessor(document, old.getType(), array).setNormalized(normalized).setExtras(old.getExtras())
}

export function primitivesOf(document: Document): Primitive[] {
  return [
    ...new Set(
      document
        .getRoot()
        .listMeshes()
        .flatMap((mesh) => mesh.listPrimitives()),
    ),
  ]
}

/** A primitive and its morph targets. */
export const layersOf = (primitive: Primitive): (Primitive | PrimitiveTarget)[] => [
  primitive,
  ...primitive.listTargets(),
]

export const vertexCount = (primitive: Primitive): number => primitive.getAttribute('POSITION')?.getCount() ?? 0

/** A copy of its indices, or of those that it would have. */
export function cornersOf(primitive: Primitive): Uint32Array<ArrayBuffer> {
  const indices = primitive.getIndices()?.getArray()
  return indices ? new Uint32Array(indices) : Uint32Array.from({ length: vertexCount(primitive) }, (_, i) => i)
}

/** The greatest value of a type restarts a strip, so it is no index. */
export function setCorners(document: Document, primitive: Primitive, corners: ArrayLike<number>): void {
  const array = vertexCount(primitive) <= 0xffff ? new Uint16Array(corners) : new Uint32Array(corners)
  primitive.setIndices(addAccessor(document, 'SCALAR', array))
}

export function triangleCount(primitive: Primitive): number {
  const corners = primitive.getIndices()?.getCount() ?? vertexCount(primitive)
  const mode = primitive.getMode()
  return mode === 4 ? Math.floor(corners / 3) : mode > 4 ? Math.max(corners - 2, 0) : 0
}

/** Gives a primitive these of its vertices, in this order, in every attribute and morph target. */
export function pickVertices(document: Document, primitive: Primitive, vertices: ArrayLike<number>): void {
  for (const layer of layersOf(primitive))
    for (const semantic of layer.listSemantics()) {
      const old = layer.getAttribute(semantic)!
      const [from, size] = [old.getArray()!, old.getElementSize()]
      const to = new (from.constructor as new (length: number) => TypedArray)(vertices.length * size)
      for (let i = 0; i < vertices.length; i++)
        for (let c = 0; c < size; c++) to[i * size + c] = from[vertices[i] * size + c]
      layer.setAttribute(semantic, likeAccessor(document, old, to, old.getNormalized()))
    }
}

/** Whether it has a second user. One of its parents only lists it. */
export function isShared(property: Property): boolean {
  return property.getGraph().listParentEdges(property).length > 2
}

/** An array of more bytes is hashed. A smaller one is its own key. */
const SHORT = 256

/** Text that is equal for equal bytes. */
export function contentOf(array: TypedArray): string {
  const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength)
  return `${bytes.length} ${bytes.length > SHORT ? createHash('sha256').update(bytes).digest('base64') : bytes.toString('latin1')}`
}
