import { buffer, renderGroup, sharedUniformGroup, uniform } from 'three/tsl'
import { Matrix4, type Node, type UniformNode, type Vector3 } from 'three/webgpu'

/** The most rooms and local lights that are drawn at once. */
export const MAX_ROOMS = 4
export const MAX_LIGHTS = 16

/**
 * The rows of a room, in local space and then its own:
 * - its frame's x, y and z, and its height;
 * - the cosine and sine of its heading, and half its door's width and its height;
 * - its least and greatest x, and its least and greatest z;
 * - its ambient light.
 */
export const ROOM_ROWS = 4

/**
 * The rows of a light, which follow all the rooms':
 * - its position in local space, and its range squared;
 * - its colour, and its room's slot or −1;
 * - a plane that is 0 at the edge of its cone and 1 where it is at full strength, for unit vectors from the light.
 */
export const LIGHT_ROWS = 3
export const FIRST_LIGHT_ROW = MAX_ROOMS * ROOM_ROWS

/** The nearest rooms and local lights, as every lit material sees them. */
export interface LocalUniforms {
  readonly rows: Float32Array
  row(index: Node<'int'>): Node<'vec4'>
  /** Has the rows uploaded, once for all materials. */
  commit(): void
  readonly rooms: UniformNode<'int', number>
  readonly lights: UniformNode<'int', number>
  /** From the space of whichever camera is drawing. */
  readonly localFromView: UniformNode<'mat4', Matrix4>
}

/** @param origin The world position of local space's origin, which its owner keeps up to date. */
export function createLocalUniforms(origin: Vector3): LocalUniforms {
  const count = FIRST_LIGHT_ROW + MAX_LIGHTS * LIGHT_ROWS
  const rows = new Float32Array(count * 4)
  // In the render group, each material would upload its own copy in every frame, used or not.
  const group = sharedUniformGroup('nearby')
  const table = buffer(rows, 'vec4', count).setGroup(group) as unknown as { element: LocalUniforms['row'] }
  const counter = (): LocalUniforms['rooms'] => uniform(0, 'int').setGroup(renderGroup) as LocalUniforms['rooms']
  const matrix = new Matrix4()
  return {
    rows,
    row: (index) => table.element(index),
    commit: () => void (group.needsUpdate = true),
    rooms: counter(),
    lights: counter(),
    localFromView: uniform(matrix)
      .setGroup(renderGroup)
      .onRenderUpdate(({ camera }) => {
        const { elements } = matrix.copy(camera!.matrixWorld)
        elements[12] -= origin.x
        elements[14] -= origin.z
      }),
  }
}
