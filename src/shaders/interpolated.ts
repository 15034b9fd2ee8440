import { property, varying } from 'three/tsl'
import type { Node } from 'three/webgpu'

/**
 * A vertex's value, interpolated inside the covered part of a pixel. Under MSAA a plain varying is taken at the
 * pixel's middle, which can lie far outside a thin triangle, and the extrapolated value shows as a spark.
 */
export function interpolated<T extends 'vec3' | 'vec4'>(value: Node<T>): Node<T> {
  return varying(value as unknown as Node<'vec4'>).setInterpolation('perspective', 'centroid') as unknown as Node<T>
}

interface HandOver {
  readonly vertex: Node<'vec4'>
  readonly pixel: Node<'vec4'>
}

/**
 * A value that a material's `positionNode` assigns and only its fragment stage reads. three looks for dead code in the
 * vertex stage before it has seen those reads, and would drop every loop and branch that works the value out.
 */
export function vertexOutput<T extends 'vec3' | 'vec4'>(type: T, name: string): Node<T> {
  return Object.assign(property(type as 'vec4', name), { isDeadCode: () => false }) as unknown as Node<T>
}

/** A value that a material's `positionNode` assigns to `vertex`, and its fragment stage reads from `pixel`. */
export function handOver(name: string): HandOver {
  const vertex = vertexOutput('vec4', name)
  return { vertex, pixel: interpolated(vertex) }
}

/** For what must arrive exactly, such as an address. */
export function flatHandOver(name: string): HandOver {
  const vertex = vertexOutput('vec4', name)
  return { vertex, pixel: varying(vertex).setInterpolation('flat', 'either') as unknown as Node<'vec4'> }
}
