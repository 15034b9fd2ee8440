import { property, varying } from 'three/tsl'
import type { Node } from 'three/webgpu'

/**
 * A vertex's value, interpolated inside the covered part of a pixel. Under MSAA a plain varying is taken at the
 * pixel's middle, which can lie far outside a thin triangle, and the extrapolated value shows as a spark.
 */
export function interpolated<T extends 'vec3' | 'vec4'>(value: Node<T>): Node<T> {
  return varying(value as unknown as Node<'vec4'>).setInterpolation('perspective', 'centroid') as unknown as Node<T>
}

/** A value that a material's `positionNode` assigns to `vertex`, and its fragment stage reads from `pixel`. */
export function handOver(name: string): { vertex: Node<'vec4'>; pixel: Node<'vec4'> } {
  const vertex = property('vec4', name)
  return { vertex, pixel: interpolated(vertex) }
}
