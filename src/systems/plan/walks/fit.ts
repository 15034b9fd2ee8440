import type { Spot } from '../plan.js'
import { between, direction, distance, leftOf, moved } from '../polygon.js'
import { LEAST_ROOM, LONGEST_WALK, type Line } from './line.js'
import type { Obstacles, Surroundings } from './obstacles.js'

/** The share of its width that a line may lose all along, before it is bent instead. */
const NARROWING = 0.75
/** Metres: between the points at which a bent line is tried, how far it may move aside, and in what steps. */
const PACE = 1
const SHIFT = { most: 3, step: 0.25 }
/** Metres of room that one metre of moving aside must gain. */
const SHIFT_COST = 0.15
/** Metres to each side that are room enough, so that a wide lane narrows where a pavement would move. */
const AMPLE_ROOM = 1

interface Station {
  at: Spot
  room: number
}

/** Cuts a line into short ones that are clear of obstacles: narrowed, moved aside, or left out where all else fails. */
export function fit({ a, b, traits }: Line, obstacles: Obstacles): Line[] {
  const crossing = traits.role === 'crossing'
  const { halfWidth } = traits
  const pieces = Math.ceil(distance(a, b) / LONGEST_WALK)
  const fitted: Line[] = []
  for (let i = 0; i < pieces; i++) {
    const piece = { a: between(a, b, i / pieces), b: between(a, b, (i + 1) / pieces), traits }
    const room = obstacles.room(piece.a, piece.b, halfWidth, crossing)
    if (room >= halfWidth * NARROWING && !obstacles.isInside(piece.a)) fitted.push(piece)
    else fitted.push(...bend(piece, obstacles.around(piece.a, piece.b, halfWidth + SHIFT.most)))
  }
  return fitted
}

function bend({ a, b, traits }: Line, near: Surroundings): Line[] {
  const crossing = traits.role === 'crossing'
  const { halfWidth } = traits
  const least = Math.min(LEAST_ROOM, halfWidth)
  const enough = Math.min(halfWidth * NARROWING, AMPLE_ROOM)
  const aside = leftOf(direction(a, b))
  const stationNear = (spot: Spot): Station | null => {
    let best: Station | null = null
    let score = -Infinity
    for (let shift = 0; Math.abs(shift) <= SHIFT.most; shift = shift > 0 ? -shift : SHIFT.step - shift) {
      const cost = Math.abs(shift) * SHIFT_COST
      if (enough - cost <= score) break
      const at = moved(spot, aside, shift)
      const room = near.room(at, at, halfWidth, crossing)
      if (room < least || Math.min(room, enough) - cost <= score || near.isInside(at)) continue
      best = { at, room }
      score = Math.min(room, enough) - cost
    }
    return best
  }
  const paces = Math.ceil(distance(a, b) / PACE)
  const stations = Array.from({ length: paces + 1 }, (_, i) => stationNear(between(a, b, i / paces))).filter(
    (s) => s !== null,
  )

  const lines: Line[] = []
  for (let from = 0; from < stations.length - 1;) {
    const to = furthestInLine(stations, from, near, crossing, least)
    if (to > from) lines.push({ a: stations[from].at, b: stations[to].at, traits })
    from = Math.max(to, from + 1)
  }
  return lines
}

/** The last station that one straight line reaches with about the room that those on the way have. */
function furthestInLine(
  stations: Station[],
  from: number,
  near: Surroundings,
  crossing: boolean,
  least: number,
): number {
  let reached = from
  let narrowest = stations[from].room
  let widest = narrowest
  for (let to = from + 1; to < stations.length; to++) {
    narrowest = Math.min(narrowest, stations[to].room)
    widest = Math.max(widest, stations[to].room)
    const first = to === from + 1
    if (to > from + 2 && widest - narrowest > AMPLE_ROOM) break
    const needed = (first ? least : Math.max(least, narrowest * NARROWING)) * 0.9
    if (near.room(stations[from].at, stations[to].at, needed, crossing) < needed) break
    reached = to
  }
  return reached
}
