import { TAU, wrap } from '../../base/math.js'
import type { Spot } from '../plan.js'
import { between, dot, leftOf, moved } from '../polygon.js'
import { LEAST_ROOM, type Line } from './line.js'
import type { Obstacles } from './obstacles.js'
import { stretchNear, without, type Stretch } from './stretches.js'
import { angleOf, type Arm, type Junction, type Way } from './ways.js'

/** What a walk leaves of its pavement: a strip at the kerb for lamps and trees, and metres at the wall. */
const KERB_STRIP = { share: 0.2, most: 1 }
const WALL_GAP = 0.15
const HIGH_STREET_BUSTLE = 3
/** Radians that a pavement turns at once on the outside of a bend. */
const SHARPEST_TURN = 0.9
/** Metres by which a line may lie inside the one that it meets, so that neighbours do not cut each other away. */
const SLACK = 0.03

/** Metres from the middle of a carriageway to the middle of the walk on a pavement of some width. */
function offsetOf(way: Way, pavement: number): number {
  return way.radius + Math.max(WALL_GAP + LEAST_ROOM, pavement - WALL_GAP - halfWidthOf(pavement))
}

function halfWidthOf(pavement: number): number {
  return Math.max(LEAST_ROOM, (pavement - Math.min(pavement * KERB_STRIP.share, KERB_STRIP.most) - WALL_GAP) / 2)
}

/** The part of a segment that is nearer to a carriageway than the walk on that side of it. */
export function stretchInside(a: Spot, b: Spot, way: Way): Stretch | null {
  const [x, z] = between(a, b, 0.5)
  const pavement = way.pavement[dot([x - way.a[0], z - way.a[1]], leftOf(way.along)) > 0 ? 0 : 1]
  return stretchNear(a, b, way, offsetOf(way, pavement) - SLACK)
}

/**
 * The edge of all carriageways together, moved out to the middle of the pavements. Each side is offset alone and then
 * loses what lies inside any other, so a junction needs no particular shape.
 */
export function pavementLines(roads: readonly Way[], junctions: Iterable<Junction>, obstacles: Obstacles): Line[] {
  const sides = new Map(roads.map((way) => [way, [sideOf(way, 0), sideOf(way, 1)]]))
  const whole: Line[] = [...sides.values()].flat().filter((line) => line !== null)
  for (const { at, arms } of junctions) {
    const turns = arms.filter(({ way }) => sides.has(way))
    turns.forEach((arm, i) => {
      const next = turns[(i + 1) % turns.length]
      const right = sides.get(arm.way)![arm.forward ? 1 : 0]
      const left = sides.get(next.way)![next.forward ? 0 : 1]
      if (right && left) whole.push(...turnOutside(at, arm, right, next, left))
    })
  }
  return whole.flatMap(({ a, b, traits }) => {
    const inside = obstacles.carriagewaysNear(a, b, 1).map((way) => stretchInside(a, b, way))
    const left = without(inside.filter((stretch) => stretch !== null))
    return left.map(([from, to]) => ({ a: between(a, b, from), b: between(a, b, to), traits }))
  })
}

interface SideLine extends Line {
  offset: number
}

function sideOf(way: Way, side: 0 | 1): SideLine | null {
  const pavement = way.pavement[side]
  if (pavement === 0) return null
  const offset = offsetOf(way, pavement)
  const shift = (spot: Spot): Spot => moved(spot, leftOf(way.along), side ? -offset : offset)
  const bustle = way.kind === 'high' ? HIGH_STREET_BUSTLE : 1
  return {
    a: shift(way.a),
    b: shift(way.b),
    offset,
    traits: { role: 'pavement', halfWidth: halfWidthOf(pavement), bustle },
  }
}

/**
 * Carries the outer of two pavements round a node until it meets the other, and returns the lines that this adds. That
 * happens on the outside of a bend, at a dead end, and where a street narrows.
 */
function turnOutside(at: Spot, arm: Arm, right: SideLine, next: Arm, left: SideLine): Line[] {
  const wedge = arm === next ? TAU : wrap(angleOf(next.out) - angleOf(arm.out), TAU)
  const [outer, inner] = right.offset >= left.offset ? [right, left] : [left, right]
  const turn = wedge - Math.PI + Math.acos(inner.offset / outer.offset)
  if (turn <= 0) return []
  const [outerArm, innerArm, sense] = outer === right ? [arm, next, 1] : [next, arm, -1]
  const point = (share: number, metres: number): Spot => {
    const angle = angleOf(outerArm.out) + sense * (Math.PI / 2 + share * turn)
    return moved(at, [Math.cos(angle), Math.sin(angle)], metres)
  }
  const steps = Math.ceil(turn / SHARPEST_TURN)
  const arc = Array.from({ length: steps }, (_, i) =>
    point((i + 0.5) / steps, outer.offset / Math.cos(turn / steps / 2)),
  )
  outer[outerArm.forward ? 'a' : 'b'] = arc[0]
  if (inner.offset === outer.offset) inner[innerArm.forward ? 'a' : 'b'] = arc[steps - 1]
  else arc.push(point(1, outer.offset))
  return arc.slice(1).map((b, i) => ({ a: arc[i], b, traits: outer.traits }))
}
