import { clamp } from '../../base/math.js'
import type { Spot } from '../plan.js'
import { direction, distance, distanceToSegment, dot, moved } from '../polygon.js'
import { wallsOf, type Footprint } from './buildings.js'
import { cheapest } from './cheapest.js'
import type { Outlook } from './outlook.js'
import { minus, rightOf } from './shapes.js'

/** A stretch of wall with open air in front of it. Distances along it are from `a`. */
export interface Front {
  a: Spot
  along: Spot
  outward: Spot
  length: number
  doors: Door[]
}

export interface Door {
  front: Front
  at: number
  /** Whether it has a shopfront. */
  shop: boolean
}

/** Somewhere that a door could be. */
export interface Slot {
  front: Front
  at: number
  spot: Spot
  /** Metres, as for a `View`. It is `UNREACHED` where no way can be reached. */
  cost: number
  entrance: boolean
}

export const UNREACHED = 1000
/** Metres: between slots, from a door to a corner, and of open air in front of a door. */
const STEP = 1.5
const JAMB = 0.7
const AIR = [0.2, 1.2]
/** Metres between doors. */
const APART = { shop: 3, home: 2.5 }
/** Metres of wall between shopfronts, and that a door with none takes to each side. */
const PIER = 0.2
const HALF_DOOR = 0.9
/** Metres within which a mapped entrance is on a wall. */
const ON_WALL = 0.6

/** The walls of a building, less those that it shares. */
function frontsOf({ building }: Footprint, { footprints }: Outlook): Front[] {
  return wallsOf(building).flatMap(({ a, b }, index) => {
    const along = direction(a, b)
    const outward = rightOf(index < building.outline.length ? direction(b, a) : along)
    const count = Math.ceil(distance(a, b) / JAMB)
    const step = distance(a, b) / count
    const fronts: Front[] = []
    for (let start = 0, end = 0; end <= count; end++) {
      const spot = moved(a, along, (end + 0.5) * step)
      if (end < count && !AIR.some((out) => footprints.at(moved(spot, outward, out)))) continue
      const length = (end - start) * step
      if (length >= 2 * JAMB) fronts.push({ a: moved(a, along, start * step), along, outward, length, doors: [] })
      start = end + 1
    }
    return fronts
  })
}

/** Where a building could have doors: at its mapped entrances, and all along its free walls. */
export function slotsOf(footprint: Footprint, entrances: readonly Spot[], outlook: Outlook): Slot[] {
  return frontsOf(footprint, outlook).flatMap((front) => {
    const { a, along, outward, length } = front
    const slot = (at: number, entrance: boolean): Slot => {
      const spot = moved(a, along, at)
      return { front, at, spot, entrance, cost: outlook.costOf(moved(spot, outward, AIR[0]), outward) ?? UNREACHED }
    }
    const mapped = entrances
      .filter((spot) => distanceToSegment(spot, a, moved(a, along, length)) < ON_WALL)
      .map((spot) => slot(clamp(dot(minus(spot, a), along), JAMB, length - JAMB), true))
    const half = Math.floor((length / 2 - JAMB) / STEP)
    return [
      ...mapped,
      ...Array.from({ length: 2 * half + 1 }, (_, index) => slot(length / 2 + (index - half) * STEP, false)),
    ]
  })
}

/** Metres of wall to each side of a point, short of the corners and of what other doors need. */
export function roomAt(front: Front, at: number): number {
  const others = front.doors.filter((door) => door.at !== at)
  const shares = others.map((door) => (door.shop ? Math.abs(door.at - at) / 2 : Math.abs(door.at - at) - HALF_DOOR))
  return Math.min(at, front.length - at, ...shares) - PIER
}

/** Puts a door in the free slot that costs least, if there is one. */
export function takeSlot(slots: readonly Slot[], shop: boolean, costOf: (slot: Slot) => number): Door | undefined {
  const isFree = ({ front, at }: Slot) =>
    front.doors.every((door) => Math.abs(door.at - at) > (shop && door.shop ? APART.shop : APART.home) - 0.01)
  const slot = cheapest(slots.filter(isFree), costOf)
  const door = slot && { front: slot.front, at: slot.at, shop }
  door?.front.doors.push(door)
  return door
}
