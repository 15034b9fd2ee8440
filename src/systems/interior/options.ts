import { Check } from '../base/check.js'
import type { ErrorHandler } from '../base/errors.js'
import type { Sampler } from '../base/guard.js'
import { identityOf } from '../base/identity.js'
import { ROOM_KINDS, type RoomKind } from '../rooms/plan/roomPlan.js'
import type { RoomShape } from '../world/room.js'
import { resolveMarks, type InteriorMarks } from './marks.js'

export const check = /* @__PURE__ */ new Check('<Interior>')

export interface InteriorOptions {
  /**
   * A place's id, or a kind: `"shop"`, `"cafe"` or `"pub"`. In a town a kind means the nearest to the origin. Default: in
   * a town, the open places nearest the focus; elsewhere, a shop. Rebuilds.
   */
  place?: RoomKind | (string & {})
  /**
   * Metres: the middle of the threshold of a room that stands by itself. With no height it stands on the ground, which it
   * levels. Default `[0, 6.5]`. Rebuilds.
   */
  position?: readonly [x: number, z: number] | readonly [x: number, y: number, z: number]
  /** Radians about Y that someone faces as they walk out of it. Default π, which is toward +Z. Rebuilds. */
  heading?: number
  /** Metres inside it. Default `[6.4, 3.3, 8.6]`, and `[7.2, 3.5, 10]` for a pub. Rebuilds. */
  size?: readonly [width: number, height: number, depth: number]
  /** What the sign would say. A word such as Books, Bakery or Flowers chooses a shop's goods. Default: the place's. Rebuilds. */
  name?: string
  /** Chooses the furnishings and the keeper. Default: the place's id. Rebuilds. */
  seed?: number | string
  /** Where people stand in a room of your own. With these, nothing is generated. Rebuilds when they differ. */
  marks?: InteriorMarks
  /** Is told if `place` is an id and there is no town, for which it goes on waiting. Default: the console. Live. */
  onError?: ErrorHandler
}

/** The default camera stands just inside the door, and looks at the back wall. */
const POSITION = [0, 6.5] as const
const SIZE = { shop: [6.4, 3.3, 8.6], cafe: [6.4, 3.3, 8.6], pub: [7.2, 3.5, 10] } as const
/** The least and the most metres of a seeded room, and of the user's own. */
const LIMITS = {
  seeded: { width: [4, 16], height: [2.6, 6], depth: [5, 20] },
  own: { width: [1.5, 60], height: [2.3, 30], depth: [1.5, 60] },
} as const
const WALL = 0.25
const WINDOW = { pier: 0.35, sill: 0.6, pubSill: 0.9, head: 2.7 } as const
const DOOR = { width: 1.2, height: 2.2 } as const

export const isKind = (place: unknown): place is RoomKind => ROOM_KINDS.includes(place as RoomKind)

/** Whether it is told where to stand, and so takes no place in a town. */
export const isPlaced = ({ position, heading, size }: InteriorOptions): boolean =>
  position !== undefined || heading !== undefined || size !== undefined

export const interiorKey = ({ place, position, heading, size, name, seed, marks }: InteriorOptions): string =>
  identityOf([place, position, heading, size, name, seed, marks])

export const isGrounded = ({ position = POSITION }: InteriorOptions): boolean => position?.length !== 3

/** The shape of a room that stands by itself. */
export function shapeAlone(options: InteriorOptions, groundAt: Sampler): RoomShape {
  const { place, position = POSITION, heading = Math.PI, size, marks } = options
  const grounded = isGrounded(options)
  const given = check.numbers('position', position, grounded ? ['x', 'z'] : ['x', 'y', 'z'])
  // Over a hole it stands as on the plane.
  const [x, y, z] = grounded ? [given[0], groundAt(given[0], given[1]) || 0, given[1]] : given
  const names = ['width', 'height', 'depth'] as const
  const [width, height, depth] = check
    .numbers('size', size ?? SIZE[isKind(place) ? place : 'shop'], names)
    .map((metres, i) => {
      const [min, max] = LIMITS[marks ? 'own' : 'seeded'][names[i]]
      return check.number(`the ${names[i]} in size`, metres, { min, max })
    })
  const frame = { x, y, z, heading: check.number('heading', heading) }
  const [near, far] = [DOOR.width / 2 + WINDOW.pier, width / 2 - WINDOW.pier]
  const pane = {
    sill: place === 'pub' ? WINDOW.pubSill : WINDOW.sill,
    head: Math.min(height - WINDOW.pier, WINDOW.head),
  }
  const windows = marks
    ? []
    : [
        { minX: -far, maxX: -near, ...pane },
        { minX: near, maxX: far, ...pane },
      ]
  return { frame, minX: -width / 2, maxX: width / 2, minZ: WALL, maxZ: WALL + depth, height, door: DOOR, windows }
}

/** Checks all that can be without the town. */
export function checkOptions(options: InteriorOptions): void {
  const { place, name, seed, marks } = options
  if (place !== undefined && (typeof place !== 'string' || place === ''))
    check.refuse('place', place, `Give a place's id, or one of "shop", "cafe", "pub".`)
  if (name !== undefined && typeof name !== 'string') check.refuse('name', name, 'Give a string.')
  if (seed !== undefined && typeof seed !== 'string' && !Number.isFinite(seed))
    check.refuse('seed', seed, 'Give a finite number or a string.')
  if (marks !== undefined) resolveMarks(check, marks, null)
  if (!isPlaced(options)) return
  if (place !== undefined && !isKind(place))
    check.refuse('place', place, 'With position, heading or size it stands by itself: give "shop", "cafe" or "pub".')
  const shape = shapeAlone(options, () => 0)
  if (marks) resolveMarks(check, marks, shape)
}
