import type { Place, Spot } from './plan.js'
import {
  aheadOf,
  direction,
  distance,
  forEachSide,
  headingOf,
  leftOf,
  moved,
  nearestOn,
  type Shape,
} from './polygon.js'
import type { Obstacles } from './walks/obstacles.js'

/** Metres from a wall within which a door is in it. */
export const DOOR_REACH = 0.75
/** Metres before a door that its approach is measured from, since the door itself touches the wall. */
const DOORSTEP = 0.05

export function doorstepOf({ door, facing }: Pick<Place, 'door' | 'facing'>): Spot {
  return moved(door, aheadOf(facing), DOORSTEP)
}

/** A door that is just inside its wall, or faces into it, is drawn in the wall and facing out. This puts it there. */
export function seatDoor(place: Place, obstacles: Obstacles): Place {
  let seated = place
  let least = DOOR_REACH
  const buried = obstacles.shapesAt(doorstepOf(place))
  const seatIn = (shape: Shape): void =>
    forEachSide(shape, (a, b) => {
      const door = nearestOn(place.door, a, b)
      if (distance(a, b) === 0 || distance(door, place.door) >= least) return
      const facing = [direction(a, b), direction(b, a)]
        .map((along) => headingOf(leftOf(along)))
        .find((heading) => !obstacles.isInside(doorstepOf({ door, facing: heading })))
      if (facing === undefined) return
      least = distance(door, place.door)
      seated = { ...place, door, facing }
    })
  buried.forEach(seatIn)
  return seated
}
