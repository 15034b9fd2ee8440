import { float, Fn, If, Loop, mix, positionView, smoothstep, vec3, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { ROOM_ROWS, type LocalUniforms } from './uniforms.js'

/** Metres past its inner faces that a room reaches, so that they are in it. */
const SKIN = 0.05
/** Daylight comes so many metres in at a door, and spreads by so many to each side for a metre in. */
const SPILL = { depth: 1.3, spread: 0.6 } as const

/** How the fragment stands to the rooms. */
export interface Indoors {
  /** From 0 outdoors to 1 in a room, and what is left of 1. */
  readonly inside: Node<'float'>
  readonly outside: Node<'float'>
  /** Its room's slot and ambient light, where it is inside. */
  readonly slot: Node<'float'>
  readonly ambient: Node<'vec3'>
}

/** The fragment in local space. It comes by view space, which keeps its precision far from the world's origin. */
export const fragmentIn = (local: LocalUniforms): Node<'vec3'> => local.localFromView.mul(vec4(positionView, 1)).xyz

/** How far a point of a room's box is out of the daylight. */
function shelterAt(point: Node<'vec3'>, door: Node<'vec2'>, front: Node<'float'>): Node<'float'> {
  const pastWall = smoothstep(front.mul(0.4).sub(0.04), front.sub(0.03), point.z)
  const aside = point.x.abs().sub(door.x).max(point.y.sub(door.y))
  const spread = point.z.sub(front).max(0).mul(SPILL.spread).add(0.01)
  return mix(smoothstep(0, SPILL.depth, point.z), pastWall, smoothstep(float(0), spread, aside))
}

/** The rooms are searched once in a shader, however many of the results it reads. */
export function createIndoors(local: LocalUniforms): Indoors {
  const found = Fn(() => {
    // The ambient light, and twice the slot plus the share.
    const result = vec4(0).toVar()
    // A software adapter runs a loop's body once even when it has no rounds, but skips a branch.
    If(local.rooms.greaterThan(0), () => {
      const fragment = fragmentIn(local).toVar()
      Loop({ start: 0, end: local.rooms, type: 'int' }, ({ i }) => {
        const row = (n: number): Node<'vec4'> => local.row(i.mul(ROOM_ROWS).add(n))
        const [frame, turn, walls] = [row(0).toVar(), row(1).toVar(), row(2).toVar()]
        const from = fragment.sub(frame.xyz).toVar()
        const point = vec3(from.x.mul(turn.x).sub(from.z.mul(turn.y)), from.y, from.xz.dot(turn.yx)).toVar()
        const beyond = vec3(walls.x, 0, 0)
          .sub(point)
          .max(point.sub(vec3(walls.y, frame.w, walls.w)))
          .toVar()
        If(beyond.x.max(beyond.y).max(beyond.z).lessThan(SKIN), () => {
          result.assign(vec4(row(3).rgb, shelterAt(point, turn.zw, walls.z).add(i.toFloat().mul(2))))
        })
      })
    })
    return result
  })().toVar('indoors')
  const slot = found.w.mul(0.5).floor()
  const inside = found.w.sub(slot.mul(2))
  return { inside, outside: inside.oneMinus(), slot, ambient: found.rgb }
}
