import type { Mesh, Object3D, Quaternion, Vector3 } from 'three/webgpu'

/** One property of one node that clips write. */
export interface Channel {
  /** Where its numbers lie in a pose's arrays. */
  offset: number
  size: number
  /** Whether the upper layer may move it. */
  upper: boolean
  /** One of these three is what it writes. */
  quaternion: Quaternion | null
  vector: Vector3 | null
  influences: number[] | null
  /** The first of the influences that it writes. */
  first: number
}

export function openChannel(node: Object3D, property: string, offset: number, upper: boolean): Channel | null {
  const channel: Channel = { offset, size: 3, upper, quaternion: null, vector: null, influences: null, first: 0 }
  if (property === 'quaternion') return Object.assign(channel, { size: 4, quaternion: node.quaternion })
  if (property === 'position' || property === 'scale') return Object.assign(channel, { vector: node[property] })
  const [, whole, key] = /^(morphTargetInfluences)(?:\[(.+)\])?$/s.exec(property) ?? []
  const { morphTargetInfluences: influences, morphTargetDictionary: dictionary } = node as Mesh
  if (!whole || !influences) return null
  const first = key === undefined ? 0 : (dictionary?.[key] ?? Number(key))
  if (!(first in influences)) return null
  return Object.assign(channel, { influences, first, size: key === undefined ? influences.length : 1 })
}

export function readChannel({ quaternion, vector, influences, first, size }: Channel): number[] {
  return (quaternion ?? vector)?.toArray() ?? influences!.slice(first, first + size)
}

export function writeChannel(
  { quaternion, vector, influences, first, offset, size }: Channel,
  values: Float64Array,
): void {
  if (vector) {
    vector.x = values[offset]
    vector.y = values[offset + 1]
    vector.z = values[offset + 2]
  } else if (influences) for (let k = 0; k < size; k++) influences[first + k] = values[offset + k]
  // Setting a quaternion has three work out its Euler angles, which costs more than all the blending.
  else if (!holds(quaternion!, values, offset)) quaternion!.fromArray(values, offset)
}

function holds({ x, y, z, w }: Quaternion, values: Float64Array, at: number): boolean {
  return x === values[at] && y === values[at + 1] && z === values[at + 2] && w === values[at + 3]
}
