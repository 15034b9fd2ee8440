import { TAU } from '../../base/math.js'
import type { Spot } from '../../plan/plan.js'
import {
  aheadOf,
  boundsOf,
  direction,
  distance,
  distanceToSides,
  dot,
  headingOf,
  inRing,
  leftOf,
  moved,
} from '../../plan/polygon.js'
import { check } from '../context.js'
import type { Surroundings } from './surroundings.js'

/** How many stand in a queue. */
export const LENGTH = { least: 2, most: 6 } as const
/** Metres from one to the next. */
export const SPACING = 0.74
/** Metres of the head: to the side of the door's middle, and out from the wall. */
const HEAD = { aside: 1.2, out: 0.5 } as const
/** Metres out from the door at which people turn in. */
export const MAT = 0.6
/** Metres from a wall past which a line along a frontage has left it. */
const BY_WALL = 0.9
/** Metres beside the line to which someone steps out of it. */
const ASIDE = 0.7
/** Radians by which a line may bend at one person, the least first: along a wall, and in a zone. */
const BENDS = { wall: [0, 0.2, -0.2, 0.45, -0.45], zone: [0, 0.5, -0.5, 1, -1, 1.55, -1.55] } as const
/** Metres: from the door within which a zone is used, between the points that are tried in it, and kept from its edge. */
const ZONE = { reach: 30, step: 0.25, inset: 0.15 } as const
/** How many directions are tried in a zone, and from how many of its points. */
const TRIES = { directions: 16, heads: 4 } as const

/** A place in a queue. */
export interface Standing {
  readonly at: Spot
  /** Toward the one in front, or the door. */
  readonly heading: number
  /** 1 if the open street is to the left of that, and −1 if to the right. */
  readonly open: number
  /** A step out of the line, on that side. */
  readonly aside: Spot
}

interface Run {
  spots: Spot[]
  score: number
}

type Test = (spot: Spot) => boolean

/**
 * Where a queue stands, the head first, with one place more than it holds if there is room. Empty if fewer than two fit.
 * @param isFree Rules out more ground. What it rules out may pass, so with it no zone is refused.
 */
export function layLine(around: Surroundings, zone: readonly Spot[] | undefined, isFree?: Test): Standing[] {
  const isClear: Test = (spot) => around.isClear(spot) && (isFree?.(spot) ?? true)
  const { door, facing } = around.place
  const mat = moved(door, aheadOf(facing), MAT)
  const { spots } = best(zone ? runsIn(isClear, zone, mat) : runsAlongWall(around, isClear))
  if (spots.length < LENGTH.least && zone && !isFree) {
    const where = `within ${ZONE.reach} m of the door at [${door.map((metres) => metres.toFixed(1)).join(', ')}]`
    check.refuse('queue.zone', zone, `Give corners round open ground for two or more people, ${where}.`)
  }
  if (spots.length < LENGTH.least) return []
  return spots.map((at, k) => {
    const front = k > 0 ? direction(at, spots[k - 1]) : direction(spots[1], at)
    const room = (side: number): number => around.fromWalls(moved(at, leftOf(front), side * ASIDE))
    const open = room(1) >= room(-1) ? 1 : -1
    const heading = headingOf(k > 0 ? front : direction(at, mat))
    return { at, heading, open, aside: moved(at, leftOf(front), open * ASIDE) }
  })
}

const best = (runs: Run[]): Run => runs.reduce((a, b) => (b.score > a.score ? b : a), { spots: [], score: -Infinity })

function runsAlongWall(around: Surroundings, isClear: Test): Run[] {
  const { door, facing } = around.place
  const out = aheadOf(facing)
  // A door in a level of the user's own may have no building.
  const walled = around.fromWalls(moved(door, out, HEAD.out)) < BY_WALL
  const fits = (spot: Spot): boolean =>
    isClear(spot) && !around.isOnRoad(spot) && (!walled || around.fromWalls(spot) < BY_WALL)
  return [1, -1].flatMap((side) => {
    const head = moved(moved(door, out, HEAD.out), leftOf(out), side * HEAD.aside)
    return fits(head) ? [grow(head, facing + (side * Math.PI) / 2, BENDS.wall, fits)] : []
  })
}

function runsIn(isClear: Test, zone: readonly Spot[], mat: Spot): Run[] {
  const within = (spot: Spot): boolean => inRing(spot, zone) && distanceToSides(spot, { outline: zone }) >= ZONE.inset
  const fits = (spot: Spot): boolean => within(spot) && isClear(spot)
  const [minX, minZ, maxX, maxZ] = boundsOf(zone)
  const points: Spot[] = []
  for (let x = Math.max(minX, mat[0] - ZONE.reach); x < Math.min(maxX, mat[0] + ZONE.reach); x += ZONE.step)
    for (let z = Math.max(minZ, mat[1] - ZONE.reach); z < Math.min(maxZ, mat[1] + ZONE.reach); z += ZONE.step)
      if (within([x, z])) points.push([x, z])
  const heads: Spot[] = []
  for (const point of points.sort((a, b) => distance(a, mat) - distance(b, mat)))
    if (heads.every((head) => distance(head, point) > SPACING) && fits(point) && heads.push(point) === TRIES.heads)
      break
  return heads.flatMap((head, rank) =>
    Array.from({ length: TRIES.directions }, (_, k) => {
      const heading = (TAU * k) / TRIES.directions
      const { spots, score } = grow(head, heading, BENDS.zone, fits)
      return { spots, score: score + dot(aheadOf(heading), direction(mat, head)) / 2 - rank / 4 }
    }),
  )
}

/** As far as it will go, bending as little as it can. Length counts for more than straightness. */
function grow(head: Spot, heading: number, bends: readonly number[], fits: (spot: Spot) => boolean): Run {
  const spots = [head]
  const stepBy = (bend: number): Spot => moved(spots.at(-1)!, aheadOf(heading + bend), SPACING)
  const isFree = (spot: Spot): boolean => spots.every((other) => distance(other, spot) > SPACING - 1e-3) && fits(spot)
  let bent = 0
  while (spots.length <= LENGTH.most) {
    const bend = bends.find((one) => isFree(stepBy(one)))
    if (bend === undefined) break
    spots.push(stepBy(bend))
    heading += bend
    bent += Math.abs(bend)
  }
  return { spots, score: 4 * spots.length - bent }
}
