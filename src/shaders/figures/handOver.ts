import { property, varying } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { interpolated } from '../interpolated.js'
import type { Vec4 } from './source.js'

interface HandOver {
  readonly vertex: Vec4
  readonly pixel: Vec4
}

/**
 * A value that a material's `positionNode` assigns and only its fragment stage reads. three looks for dead code in the
 * vertex stage before it has seen those reads, and would drop every loop and branch that works the value out.
 */
export function vertexOutput<T extends 'vec3' | 'vec4'>(type: T, name: string): Node<T> {
  return Object.assign(property(type as 'vec4', name), { isDeadCode: () => false }) as unknown as Node<T>
}

export function handOver(name: string): HandOver {
  const vertex = vertexOutput('vec4', name)
  return { vertex, pixel: interpolated(vertex) }
}

/** For what must arrive exactly, such as an address. */
export function flatHandOver(name: string): HandOver {
  const vertex = vertexOutput('vec4', name)
  return { vertex, pixel: varying(vertex).setInterpolation('flat', 'either') as unknown as Vec4 }
}
