import type { Obstacle } from '../../ground/obstacle.js'
import type { Spot } from '../../plan/plan.js'
import type { RoomShape } from '../../world/room.js'
import type { House } from '../buildings/house.js'
import { withCourtyards } from '../solids.js'
import { cornerOf, ringOf, type Unit } from './groundFloor.js'

/** The way round a room from one side of its door to the other, as its wall runs. */
function notchOf({ frame, minX, maxX, minZ, maxZ, door }: RoomShape): Spot[] {
  const side = (jamb: number, wall: number): Spot[] => [
    cornerOf(frame, jamb, 0),
    cornerOf(frame, jamb, minZ),
    cornerOf(frame, wall, minZ),
    cornerOf(frame, wall, maxZ),
  ]
  return [...side(door.width / 2, maxX), ...side(-door.width / 2, minX).reverse()]
}

/** A building as obstacles, with some of its rooms cut out: its walls, and each room's ceiling and lintel. */
export function hollowed({ site, pieces }: House, open: readonly Unit[], level: number): Obstacle[] {
  const top = level + site.eaves
  const walls = pieces.map((rings): Obstacle => {
    const [outline, ...holes] = rings.map((ring) =>
      ring.flatMap(({ face }) => {
        const along = ({ shape: { frame } }: Unit): number => face.locate([frame.x, frame.z])[0]
        const here = open.filter((unit) => unit.face === face).toSorted((a, b) => along(a) - along(b))
        return [face.from, ...here.flatMap(({ shape }) => notchOf(shape))]
      }),
    )
    return { outline: withCourtyards({ outline, holes }), top }
  })
  const overhead = open.flatMap(({ shape }): Obstacle[] => {
    const { frame, door, height, minZ } = shape
    const doorway = { minX: -door.width / 2, maxX: door.width / 2, maxZ: minZ }
    return [
      { outline: ringOf(frame, shape), bottom: frame.y + height, top: Math.max(top, frame.y + height) },
      { outline: ringOf(frame, doorway), bottom: frame.y + door.height, top: frame.y + height },
    ]
  })
  return [...walls, ...overhead]
}
