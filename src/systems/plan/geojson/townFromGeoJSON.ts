import { Check } from '../../base/check.js'
import { BacklotError } from '../../base/errors.js'
import type { Region } from '../../base/region.js'
import { PLAN_LIMITS } from '../checkPlan.js'
import type { TownPlan } from '../plan.js'
import { boundsOf } from '../polygon.js'
import { isSurface, readAreas } from './areas.js'
import { partBarriers } from './barriers.js'
import { readBuildings } from './buildings.js'
import { addCrossings } from './crossings.js'
import { readFurniture } from './furniture.js'
import { joinWays } from './junctions.js'
import { Outlook } from './outlook.js'
import { settlePavements } from './pavements.js'
import { dropIslets, graphOf, lengthOfAll, piecesOf, type Piece } from './pieces.js'
import { readPlaces } from './places.js'
import { middleOf, spotFromDegrees, type Degrees } from './projection.js'
import { OWNER, readMap, type MapFeature } from './readMap.js'
import { Ledger, Notes, type MapReport } from './report.js'
import { isWalkable, wayKindOf, type WayKind } from './wayKinds.js'
import { fitWidths } from './widths.js'

export { spotFromDegrees, type Degrees } from './projection.js'
export type { MapNote, MapReport } from './report.js'

export interface GeoJSONOptions {
  /** The longitude and latitude that become (0, 0). Default: a point on a way, where the ways are thickest. */
  origin?: Degrees
  /** Metres across the square round the origin that is kept. Default: all of the walkable ways. */
  size?: number
}

export interface MapPlan extends TownPlan {
  report: MapReport
}

/** Metres beyond the walkable ways that are kept. */
const MARGIN = 60
/** Metres across the walkable ways. */
const LARGEST = PLAN_LIMITS.span - 2 * MARGIN
const SMALLER = 'Export a smaller area, or keep a part with the options origin and size.'

/** The last plan made of each map, and what it was made from. */
const plans = /* @__PURE__ */ new WeakMap<object, { inputs: unknown[]; plan: MapPlan }>()

/**
 * Makes a town plan from an OpenStreetMap export: GeoJSON, or its text. The plan is plain JSON, in metres with north
 * at −Z, and its `report` says what was skipped. The same object with the same features and options gives the same
 * plan, so it may be called in a render. A feature that is changed in place is not noticed.
 */
export function townFromGeoJSON(map: object | string, options: GeoJSONOptions = {}): MapPlan {
  checkOptions(options)
  const features: unknown = (map as { features?: unknown } | null)?.features
  if (typeof map !== 'object' || !Array.isArray(features)) return convert(map, options)
  const inputs = [options.size, options.origin?.[0], options.origin?.[1], ...features]
  const last = plans.get(map)
  if (last?.inputs.length === inputs.length && inputs.every((input, i) => input === last.inputs[i])) return last.plan
  const plan = convert(map, options)
  plans.set(map, { inputs, plan })
  return plan
}

function convert(map: object | string, options: GeoJSONOptions): MapPlan {
  const ledger = new Ledger()
  const { features, count } = readMap(map, ledger)
  const ways = waysOf(features, ledger)
  const walkable = [...ways].flatMap(([feature, way]) => (isWalkable(way) ? [feature] : []))
  if (!walkable.length) throw noWay(count, ways, ledger)

  const origin = options.origin ?? middleOf(walkable.flatMap(linesOf))
  for (const feature of features) project(feature, origin)
  const region = regionOf(boundsOf(walkable.flatMap(linesOf).flat()), options)
  const footprints = readBuildings(features, region, ledger)
  const given = piecesOf(ways, region, ledger)
  checkLength(given)
  const joined = dropIslets(joinWays(given), ledger)
  const paved = settlePavements(fitWidths(joined, footprints))
  const pieces = partBarriers(joinWays(addCrossings(paved, features, ledger)), ledger)
  if (!pieces.some(isWalkable)) throw noWay(count, ways, ledger)

  const areas = readAreas(features, region, ledger)
  const outlook = new Outlook(pieces, areas, footprints)
  const places = readPlaces(features, region, outlook, ledger)
  const furniture = readFurniture(features, region, pieces, outlook, ledger)
  const buildings = footprints.all.map(({ building }) => building)

  const noted = ledger.skipped.all()
  for (const feature of features)
    if (!ledger.used.has(feature) && !noted.has(feature)) ledger.skipped.add('nothing that a town shows', feature)
  const homes = places.filter(({ kind }) => kind === 'home').length
  const read = {
    features: count,
    ways: new Set(pieces.map(({ feature }) => feature)).size,
    buildings: buildings.length,
    places: places.length - homes,
    homes,
    areas: areas.length,
    benches: furniture.benches?.length ?? 0,
    trees: furniture.trees?.length ?? 0,
    lamps: furniture.lamps?.length ?? 0,
  }
  const report: MapReport = {
    origin: [...origin],
    read,
    skipped: ledger.skipped.list(),
    changed: ledger.changed.list(),
  }
  return { version: 1, ...graphOf(pieces), buildings, places, areas, ...furniture, report }
}

function checkOptions(options: GeoJSONOptions): void {
  const check = new Check(OWNER)
  if (typeof options !== 'object' || !options) check.refuse('options', options, 'Give { origin, size }, or nothing.')
  if (options.size !== undefined) check.number('size', options.size, { above: 0, max: LARGEST })
  if (options.origin === undefined) return
  const [longitude, latitude] = check.numbers('origin', options.origin, ['longitude', 'latitude'])
  if (Math.abs(longitude) > 180 || Math.abs(latitude) > 90)
    check.refuse('origin', options.origin, 'Give degrees as [longitude, latitude].')
}

function linesOf({ lines, polygons }: MapFeature): Degrees[][] {
  return [...lines, ...polygons.flat()]
}

function waysOf(features: readonly MapFeature[], ledger: Ledger): Map<MapFeature, WayKind> {
  const ways = new Map<MapFeature, WayKind>()
  for (const feature of features) {
    const linear = linesOf(feature).some((line) => line.length > 0) && !isSurface(feature)
    const way = linear ? wayKindOf(feature.tags) : null
    if (typeof way === 'string') ledger.skipped.add(way, feature)
    else if (way) ways.set(feature, way)
  }
  return ways
}

function project(feature: MapFeature, origin: Degrees): void {
  const line = (points: readonly Degrees[]) => points.map((point) => spotFromDegrees(point, origin))
  feature.points = line(feature.points)
  feature.lines = feature.lines.map(line)
  feature.polygons = feature.polygons.map((rings) => rings.map(line))
}

function regionOf([minX, minZ, maxX, maxZ]: Region, { origin, size }: GeoJSONOptions): Region {
  const kilometres = (metres: number) => `${(metres / 1000).toFixed(1)} km`
  const away = Math.max(minX, minZ, -maxX, -maxZ)
  if (origin && away > LARGEST)
    new Check(OWNER).refuse('origin', origin, `That is ${kilometres(away)} from the map. Give [longitude, latitude].`)
  if (size) return [-size / 2, -size / 2, size / 2, size / 2]
  const across = Math.max(maxX - minX, maxZ - minZ)
  if (across <= LARGEST) return [minX - MARGIN, minZ - MARGIN, maxX + MARGIN, maxZ + MARGIN]
  const problem = `the walkable ways are ${kilometres(across)} across, and the limit is ${kilometres(LARGEST)}.`
  throw new BacklotError(OWNER, `${problem} ${SMALLER} If the map is small, its coordinates are not degrees.`)
}

function checkLength(pieces: readonly Piece[]): void {
  const { entries, streetLength } = PLAN_LIMITS
  const length = lengthOfAll(pieces)
  if (length <= streetLength && pieces.length <= entries) return
  const problem = `the map has ${Math.ceil(length / 1000)} km of ways in ${pieces.length} pieces`
  throw new BacklotError(OWNER, `${problem}, and the limits are ${streetLength / 1000} km and ${entries}. ${SMALLER}`)
}

function noWay(count: number, ways: Map<MapFeature, WayKind>, ledger: Ledger): BacklotError {
  const closed = new Notes()
  for (const [feature, way] of ways)
    if (!isWalkable(way)) closed.add('motorways, rails and roads closed to walkers', feature)
  const found = [...closed.list(), ...ledger.skipped.list()].map((note) => `${note.reason}: ${note.count}`)
  return new BacklotError(
    OWNER,
    `the map has no walkable way among its ${count} features${found.length ? ` (${found.join('; ')})` : ''}. ` +
      'Include lines with a highway tag, such as highway=residential or highway=footway.',
  )
}
