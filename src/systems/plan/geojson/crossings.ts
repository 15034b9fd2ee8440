import { isCarriageway, STREET_DEFAULTS } from '../defaults.js'
import type { GridIndex } from '../gridIndex.js'
import type { Spot } from '../plan.js'
import { boundsOf, direction, distance, distanceToSegment, moved, nearestOn, rounded } from '../polygon.js'
import { cheapest } from './cheapest.js'
import { indexPieces, junctionsOf, type Piece } from './pieces.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { crossingOf, keyOf, rightOf, sideAt } from './shapes.js'

/** Metres. A crossing that is mapped as a way this near a point is the same one. */
const SAME = 8
/** Metres beyond the kerb within which a crossing finds a mapped pavement. */
const REACH = 8
/** Metres within which a point is on a road. */
const ON_ROAD = 0.5

function isCrossingPoint({ tags, points }: MapFeature): boolean {
  const marked = tags.highway === 'crossing' || (tags.highway === 'traffic_signals' && tags.crossing !== undefined)
  return points.length > 0 && marked && tags.crossing !== 'no'
}

/** The half of a crossing from the middle of a road to the pavement on one side, if there is one. */
function halfOf(
  road: Piece,
  middle: Spot,
  side: 0 | 1,
  feature: MapFeature,
  index: GridIndex<Piece>,
): Piece | undefined {
  const outward = rightOf(side ? direction(road.a, road.b) : direction(road.b, road.a))
  const out = (metres: number) => moved(middle, outward, road.width / 2 + metres)
  const ray = { a: out(0), b: out(REACH) }
  const hits = index.within(boundsOf([ray.a, ray.b])).flatMap((path) => {
    const hit = path.kind === 'path' && crossingOf(ray, path)
    return hit ? [hit] : []
  })
  const end = road.sides[side] === 'yes' ? out(road.pavement[side] / 2) : cheapest(hits, (hit) => distance(hit, middle))
  const { width } = STREET_DEFAULTS.crossing
  return (
    end && {
      ...road,
      kind: 'crossing',
      width,
      sides: ['no', 'no'],
      name: undefined,
      feature,
      a: middle,
      b: rounded(end),
    }
  )
}

/** The rest of each crossing that is mapped only as far as the middle of its road. */
function missingHalves(pieces: readonly Piece[], index: GridIndex<Piece>): Piece[] {
  return [...junctionsOf(pieces)].flatMap(([key, meeting]) => {
    const road = meeting.find(({ kind }) => isCarriageway(kind))
    const [crossing, ...others] = meeting.filter(({ kind }) => !isCarriageway(kind))
    if (!road || crossing?.kind !== 'crossing' || others.length) return []
    const [middle, far] = keyOf(crossing.a) === key ? [crossing.a, crossing.b] : [crossing.b, crossing.a]
    return halfOf(road, middle, sideAt(road, far) ? 0 : 1, crossing.feature, index) ?? []
  })
}

/** Takes every mapped crossing from pavement to pavement, though it be only a point on its road. */
export function addCrossings(pieces: Piece[], features: readonly MapFeature[], ledger: Ledger): Piece[] {
  const index = indexPieces(pieces)
  const added = missingHalves(pieces, index)
  for (const feature of features.filter(isCrossingPoint)) {
    const [spot] = feature.points
    const near = index.within(boundsOf([spot], SAME))
    const gapTo = ({ a, b }: Piece) => distanceToSegment(spot, a, b)
    if (!near.some((piece) => piece.kind === 'crossing' && gapTo(piece) < SAME)) {
      const road = near.find((piece) => isCarriageway(piece.kind) && gapTo(piece) < ON_ROAD)
      const [left, right] = ([0, 1] as const).map(
        (side) => road && halfOf(road, rounded(nearestOn(spot, road.a, road.b)), side, feature, index),
      )
      if (!left || !right) continue
      index.add(left, boundsOf([left.b, right.b]))
      added.push(left, right)
    }
    ledger.used.add(feature)
  }
  return [...pieces, ...added]
}
