import { isRecord } from '../../base/check.js'
import { BacklotError, messageOf, show } from '../../base/errors.js'
import type { Degrees } from './projection.js'
import type { Ledger } from './report.js'
import { tagsOf, type Tags } from './tags.js'

export const OWNER = 'townFromGeoJSON'

type Pair = readonly [number, number]

/** A feature with its multi-geometries and collections opened out. It is in degrees until it is projected. */
export interface MapFeature {
  id: string
  tags: Tags
  points: Pair[]
  lines: Pair[][]
  /** Each is its outline, then its holes. */
  polygons: Pair[][][]
}

const CONVERT = 'Convert it with osmtogeojson, or export GeoJSON from Overpass Turbo.'
const REPROJECT = 'Export the map as longitude and latitude, as with ogr2ogr -t_srs EPSG:4326.'
/** WGS 84, and the datums in degrees that are within a metre or two of it. */
const IN_DEGREES = /CRS:*(84|83)|WGS.?84$|\b(4326|4979|4258|4269|4283|4612|4674|6668|7844)\b/i

function parse(text: string): unknown {
  // Trimming also takes off a byte order mark.
  const trimmed = text.trim()
  try {
    return JSON.parse(trimmed)
  } catch (cause) {
    try {
      // One feature a line, as osmium and ogr2ogr write it, with or without a record separator.
      const lines = trimmed.replaceAll('\u001e', '\n').split('\n')
      if (trimmed) return lines.filter((line) => line.trim()).map((line) => JSON.parse(line))
    } catch {
      // The first fault is the one to tell.
    }
    const fix = /^<(\?xml|osm)/.test(trimmed)
      ? `It is XML. ${CONVERT}`
      : /^[{[]/.test(trimmed)
        ? 'It is damaged or cut short. Export it again.'
        : "Give a GeoJSON file's text, not its address."
    const problem = `the map is not JSON (${messageOf(cause)}): it starts ${show(trimmed.slice(0, 30))}. ${fix}`
    throw new BacklotError(OWNER, problem, { cause })
  }
}

function entriesOf(map: unknown): unknown[] {
  if (Array.isArray(map)) return map.flatMap((item) => (isRecord(item) && item.features ? entriesOf(item) : [item]))
  if (isRecord(map)) {
    if (Array.isArray(map.elements)) throw new BacklotError(OWNER, `the map is Overpass JSON, not GeoJSON. ${CONVERT}`)
    const { name, code } = isRecord(map.crs) && isRecord(map.crs.properties) ? map.crs.properties : ({} as Tags)
    const crs = name ?? code
    if (crs !== undefined && !IN_DEGREES.test(String(crs)))
      throw new BacklotError(OWNER, `the map's crs is ${show(crs)}, so its coordinates are not degrees. ${REPROJECT}`)
    if (Array.isArray(map.features)) return map.features
    if (map.type === 'Feature') return [map]
  }
  const given = isRecord(map) && typeof map.type === 'string' ? `a ${show(map.type)} with no features` : show(map)
  throw new BacklotError(OWNER, `the map is ${given}. Give a GeoJSON FeatureCollection or Feature, or its text.`)
}

function idOf(entry: Record<string, unknown>, tags: Tags): string | undefined {
  const own = typeof entry.id === 'string' || typeof entry.id === 'number' ? String(entry.id) : undefined
  const id = tags['@id'] ?? tags.osm_id ?? (tags.osm_way_id && `way/${tags.osm_way_id}`) ?? own ?? tags.id
  const type = tags['@type'] ?? tags.osm_type
  return id && type && /^\d+$/.test(id) ? `${type}/${id}` : id
}

/** Adds a geometry to a feature, and says whether all of it was sound. */
function gather(geometry: unknown, feature: MapFeature): boolean {
  if (!isRecord(geometry)) return false
  let sound = true
  const list = (value: unknown): unknown[] => {
    sound &&= Array.isArray(value)
    return Array.isArray(value) ? value : []
  }
  const line = (value: unknown): Degrees[] =>
    list(value).flatMap((position): Degrees[] => {
      const [x, y] = list(position).map((part) => (typeof part === 'string' && part ? Number(part) : part))
      if (typeof x !== 'number' || typeof y !== 'number' || !Number.isFinite(x + y)) {
        sound = false
        return []
      }
      if (Math.abs(x) <= 360 && Math.abs(y) <= 90) return [[x, y]]
      const fix =
        Math.abs(x) <= 90 && Math.abs(y) <= 180 ? `If latitude comes first, swap them. ${REPROJECT}` : REPROJECT
      throw new BacklotError(OWNER, `the coordinates are not degrees: ${show(feature.id)} has [${x}, ${y}]. ${fix}`)
    })
  const { type, coordinates } = geometry
  if (type === 'GeometryCollection') {
    for (const part of list(geometry.geometries)) gather(part, feature)
    return sound
  }
  for (const part of String(type).startsWith('Multi') ? list(coordinates) : [coordinates]) {
    if (type === 'Point' || type === 'MultiPoint') feature.points.push(...line([part]))
    else if (type === 'LineString' || type === 'MultiLineString') feature.lines.push(line(part))
    else if (type === 'Polygon' || type === 'MultiPolygon') feature.polygons.push(list(part).map(line))
    else return false
  }
  return sound
}

/** The features of a map that have a geometry, and how many it has in all. */
export function readMap(map: unknown, ledger: Ledger): { features: MapFeature[]; count: number } {
  const entries = entriesOf(typeof map === 'string' ? parse(map) : map)
  const features: MapFeature[] = []
  entries.forEach((given, index) => {
    const entry = isRecord(given) ? given : {}
    const tags = tagsOf(entry.properties)
    const id = idOf(entry, tags)
    const feature: MapFeature = { id: id ?? `features[${index}]`, tags, points: [], lines: [], polygons: [] }
    if (!entry.geometry) return ledger.skipped.add('no geometry', feature)
    if (!gather(entry.geometry, feature)) return ledger.skipped.add('broken geometry', feature)
    const first = feature.points[0] ?? feature.lines.flat()[0] ?? feature.polygons.flat(2)[0]
    if (!first) return ledger.skipped.add('no geometry', feature)
    // Unlike its index, its position is the same in the next export.
    feature.id = id ?? `@${first[0].toFixed(6)},${first[1].toFixed(6)}`
    features.push(feature)
  })
  return { features, count: entries.length }
}
