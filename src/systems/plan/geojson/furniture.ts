import { contains, type Region } from '../../base/region.js'
import { isCarriageway } from '../defaults.js'
import type { Spot, TownPlan } from '../plan.js'
import { between, direction, distance, rounded } from '../polygon.js'
import type { Outlook } from './outlook.js'
import { lengthOfAll, type Piece } from './pieces.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { facingOf, rightOf, sideAt } from './shapes.js'
import { among, isHidden } from './tags.js'
import { isWalkable } from './wayKinds.js'

/** Metres of way to each tree or lamp, beyond which the map has hardly any. */
const SPARSE = 250
/** Metres between the trees of a row, and within which a bench faces a way. */
const ROW_SPACING = 8
const BENCH_REACH = 40
/** Metres. Nearer than this to the middle of a way, a bench is on neither side of it. */
const ON_LINE = 0.1
const SOUTH: Spot = [0, 1]
const COMPASS = 'N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW'

/** From degrees clockwise from north, or a point of the compass. */
function frontOf(value = ''): Spot | undefined {
  const initials = value.toUpperCase().replace(/ORTH|OUTH|AST|EST|[ _-]/g, '')
  const point = COMPASS.split(' ').indexOf(initials)
  const degrees = point >= 0 ? point * 22.5 : /^-?[\d.]+°?$/.test(value) ? parseFloat(value) : NaN
  const angle = (degrees * Math.PI) / 180
  return Number.isNaN(angle) ? undefined : [Math.sin(angle), -Math.cos(angle)]
}

/** Towards the middle of the nearest path or pavement, so that a bench at the kerb has its back to the road. */
function towardsWay(at: Spot, outlook: Outlook): Spot | undefined {
  const view = outlook.from(at, undefined, BENCH_REACH)
  if (!view) return undefined
  const { piece, spot, gap } = view
  if (distance(at, spot) < ON_LINE) return rightOf(direction(piece.a, piece.b))
  const atKerb = isCarriageway(piece.kind) && gap < -piece.pavement[sideAt(piece, at)] / 2
  return atKerb ? direction(spot, at) : direction(at, spot)
}

function rowOf(line: readonly Spot[]): Spot[] {
  const trees: Spot[] = []
  let next = 0
  line.slice(1).forEach((b, index) => {
    const length = distance(line[index], b)
    for (; next < length; next += ROW_SPACING) trees.push(rounded(between(line[index], b, next / length)))
    next -= length
  })
  return trees
}

/** Benches, and trees and lamps where enough are mapped to stand for all of them. */
export function readFurniture(
  features: readonly MapFeature[],
  region: Region,
  pieces: readonly Piece[],
  outlook: Outlook,
  ledger: Ledger,
): Pick<TownPlan, 'benches' | 'trees' | 'lamps'> {
  const length = lengthOfAll(pieces.filter(isWalkable))
  const gather = (wanted: (feature: MapFeature) => boolean, spotsOf: (feature: MapFeature) => Spot[]) =>
    features.filter(wanted).flatMap((feature) => {
      const inside = spotsOf(feature).filter((spot) => contains(region, ...spot))
      const outdoors = isHidden(feature.tags) ? [] : inside.filter((spot) => !outlook.footprints.at(spot))
      if (!outdoors.length)
        ledger.skipped.add(inside.length ? 'underground, indoors or through a building' : 'beyond the streets', feature)
      const clear = outdoors.map((spot) => outlook.offRoad(spot)).filter((spot) => spot !== undefined)
      if (outdoors.length && !clear.length) ledger.skipped.add('in the road', feature)
      else if (clear.some((spot) => !outdoors.includes(spot))) ledger.changed.add('moved out of the road', feature)
      return clear.map((spot) => ({ spot, feature }))
    })
  const posts = (name: string, found: ReturnType<typeof gather>) => {
    const enough = found.length > length / SPARSE
    for (const { feature } of found)
      if (enough) ledger.used.add(feature)
      else ledger.skipped.add(`too few ${name} to go by, so the town sets out its own`, feature)
    return enough ? { [name]: found.map(({ spot }) => spot) } : {}
  }

  const benches = gather(
    ({ tags }) => tags.amenity === 'bench',
    ({ points, lines, polygons }) => [
      ...points,
      ...[...lines, ...polygons.flat()]
        .filter((line) => line.length)
        .map((line) => rounded(between(line[0], line[line.length >> 1], 0.5))),
    ],
  )
  for (const { feature } of benches) ledger.used.add(feature)
  const trees = gather(
    ({ tags }) => among(tags.natural, 'tree tree_row'),
    ({ points, lines }) => [...points, ...lines.flatMap(rowOf)],
  )
  const lamps = gather(
    ({ tags }) => tags.highway === 'street_lamp',
    ({ points }) => points,
  )
  return {
    benches: benches.map(({ spot, feature }) => ({
      at: spot,
      facing: facingOf(frontOf(feature.tags.direction) ?? towardsWay(spot, outlook) ?? SOUTH),
    })),
    ...posts('trees', trees),
    ...posts('lamps', lamps),
  }
}
