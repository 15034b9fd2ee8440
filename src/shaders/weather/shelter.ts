import { float, If, Loop, uniform, uniformArray, vec4 } from 'three/tsl'
import { Matrix4, type Node, type UniformNode } from 'three/webgpu'

/** Shelters that keep the weather out at once: the nearest. */
export const MAX_SHELTERS = 16

export interface ShelterUniforms {
  /** Each takes local space to one in which its shelter is the cube from −0.5 to 0.5. */
  readonly matrices: Matrix4[]
  readonly count: UniformNode<'int', number>
  readonly array: { element(index: Node<'int'>): Node<'mat4'> }
}

export function createShelterUniforms(): ShelterUniforms {
  const matrices = Array.from({ length: MAX_SHELTERS }, () => new Matrix4())
  return {
    matrices,
    count: uniform(0, 'int') as ShelterUniforms['count'],
    array: uniformArray(matrices, 'mat4') as ShelterUniforms['array'],
  }
}

/** 1 if a point of local space is in the open, and 0 if it is in a shelter. */
export function inTheOpen(shelters: ShelterUniforms, position: Node<'vec3'>): Node<'float'> {
  const open = float(1).toVar()
  const point = vec4(position, 1).toVar()
  Loop({ start: 0, end: shelters.count, type: 'int' }, ({ i }) => {
    const inside = shelters.array.element(i).mul(point).xyz.abs().toVar()
    If(inside.x.max(inside.y).max(inside.z).lessThan(0.5), () => void open.assign(0))
  })
  return open
}
