import { clamp } from '../../base/math.js'
import { between, distanceBetweenSegments, dot } from '../polygon.js'
import { CROSSING, type Line, type Traits } from './line.js'
import type { Obstacles } from './obstacles.js'
import { stretchInside } from './pavements.js'
import { stretchNear, without, type Stretch } from './stretches.js'
import type { Way } from './ways.js'

/** Metres of width that draw as many people as a pavement does. */
const WIDTH_FOR_BUSTLE = 3
const BUSTLE = { least: 0.3, most: 8 }
/** Metres beyond the kerb that a crossing runs on for. */
const LANDING = 0.9
/** Metres. */
const WIDEST_CROSSING = 4
/** The cosine above which a path runs along a carriageway, and is moved off it rather than taken across. */
const ALONGSIDE = 0.8

/**
 * A lane, path or crossing as lines. It ends on the pavement of a carriageway that has two, since that gets a square
 * crossing of its own. Over any other it becomes a crossing.
 */
export function footwayLines(way: Way, obstacles: Obstacles): Line[] {
  const { a, b, radius } = way
  const lost: Stretch[] = []
  const crossed: Stretch[] = []
  for (const road of obstacles.carriagewaysNear(a, b, LANDING)) {
    if (way.kind !== 'crossing' && road.pavement[0] > 0 && road.pavement[1] > 0) {
      const stretch = stretchInside(a, b, road)
      if (stretch) lost.push(stretch)
    } else if (way.kind === 'crossing' || goesOver(way, road)) {
      const stretch = stretchNear(a, b, road, road.radius + LANDING)
      if (stretch) crossed.push(stretch)
    }
  }
  const bustle = clamp((2 * radius) / WIDTH_FOR_BUSTLE, BUSTLE.least, BUSTLE.most)
  const lines = (stretches: Stretch[], traits: Traits): Line[] =>
    stretches.map(([from, to]) => ({ a: between(a, b, from), b: between(a, b, to), traits }))
  const over = Math.min(radius, way.kind === 'crossing' ? WIDEST_CROSSING / 2 : CROSSING.halfWidth)
  return [
    ...lines(without([...lost, ...crossed]), { role: 'footway', halfWidth: radius, bustle }),
    ...lines(without([...lost, ...without(crossed)]), { ...CROSSING, halfWidth: over }),
  ]
}

function goesOver(way: Way, road: Way): boolean {
  if (Math.abs(dot(way.along, road.along)) > ALONGSIDE) return false
  return distanceBetweenSegments(way.a, way.b, road.a, road.b) < road.radius / 2
}
