import { describe, expect, test } from 'vitest'
import { checkPlan } from '../../src/systems/plan/checkPlan.js'
import { spotFromDegrees, townFromGeoJSON } from '../../src/systems/plan/geojson/townFromGeoJSON.js'
import { distance } from '../../src/systems/plan/polygon.js'
import { box, degrees, line, mapOf, ORIGIN, point, road } from '../support/maps.js'

const features = [
  road({ id: 'way/1', name: 'Rue "Émile"', width: '7' }),
  box({ id: 'way/2', building: 'yes', 'building:levels': '3' }, [0, 8, 12, 20]),
  point({ id: 'node/3', shop: 'bakery', name: 'Crumbs' }, 6, 12),
]
const plain = townFromGeoJSON(mapOf(...features))
const retagged = (change) => mapOf(...features.map((each) => ({ ...each, properties: change(each.properties) })))
const hstore = (tags) => Object.entries(tags).map((pair) => pair.map((text) => JSON.stringify(text)).join('=>'))
const lifted = (part) => (typeof part[0] === 'number' ? [...part, 35] : part.map(lifted))
const reshaped = (change) => mapOf(...features.map((each) => ({ ...each, geometry: change(each.geometry) })))

describe('the same town comes from', () => {
  test.each([
    ['text with a byte order mark', `\uFEFF${JSON.stringify(mapOf(...features))}\r\n`],
    ['a feature a line', features.map((each) => `\u001e${JSON.stringify(each)}\n`).join('')],
    ['a list of features', features],
    ['nested tags', retagged((tags) => ({ type: 'way', tags, meta: {} }))],
    ['tags as JSON text', retagged((tags) => ({ tags: JSON.stringify(tags) }))],
    ["ogr2ogr's other_tags", retagged((tags) => ({ highway: null, other_tags: hstore(tags).join() }))],
    ['numbers', retagged((tags) => ({ ...tags, ...(tags.width && { width: 7 }) }))],
    ['a crs in degrees', { ...mapOf(...features), crs: { properties: { name: 'urn:ogc:def:crs:OGC:1.3:CRS84' } } }],
    ['heights', reshaped(({ type, coordinates }) => ({ type, coordinates: lifted(coordinates) }))],
    ['multi-geometries', reshaped(({ type, coordinates }) => ({ type: `Multi${type}`, coordinates: [coordinates] }))],
    ['collections', reshaped((geometry) => ({ type: 'GeometryCollection', geometries: [geometry] }))],
  ])('%s', (_, map) => expect(townFromGeoJSON(map)).toEqual(plain))
})

test('the plan is valid, plain and to the centimetre, and the map is left alone', () => {
  const map = mapOf(...features)
  const before = JSON.stringify(map)
  const plan = checkPlan(townFromGeoJSON(map), 'test')
  expect(JSON.stringify(map)).toBe(before)
  expect(JSON.parse(JSON.stringify(plan))).toStrictEqual(plan)
  expect(JSON.stringify({ ...plan, report: null })).not.toMatch(/\.\d{3}/)
  expect(plan.streets[0]).toMatchObject({ name: 'Rue "Émile"', width: 7 })
  expect(plan.places[0]).toMatchObject({ id: 'node/3', kind: 'shop', name: 'Crumbs' })
})

test("reads Geofabrik's classes, and osmium's closed ways, which it writes twice", () => {
  const house = box({ building: 'house' }, [20, 8, 30, 20])
  const plan = townFromGeoJSON(
    mapOf(
      line({ osm_id: '1', code: 5122, fclass: 'residential', tunnel: 'F', oneway: 'B' }, -50, 0, 50, 0),
      line({ osm_id: '2', code: 5153, fclass: 'footway', tunnel: 'T' }, 0, 0, 0, 50),
      box({ osm_id: '3', code: 1500, fclass: 'building', type: null }, [0, 8, 12, 20]),
      point({ osm_id: '4', code: 2304, fclass: 'pub' }, 6, 12),
      house,
      { ...house, geometry: { type: 'LineString', coordinates: house.geometry.coordinates[0] } },
    ),
  )
  expect(plan.report.read).toMatchObject({ ways: 1, buildings: 2, places: 1 })
  expect(plan.places[0]).toMatchObject({ id: '4', kind: 'pub' })
})

test('reports what it skipped, and goes on', () => {
  const { report } = townFromGeoJSON(
    mapOf(
      road(),
      ...['a', 'b', 'c'].map((id) => ({ type: 'Feature', id, properties: null, geometry: null })),
      null,
      { ...road({ id: 'bent' }), geometry: { type: 'LineString', coordinates: [[10, null], 7] } },
      line({ id: 'dot', highway: 'path' }, 5, 5, 5, 5),
      { ...point({ id: 'bare' }, 0, 0), properties: null },
    ),
  )
  expect(report.read).toMatchObject({ features: 8, ways: 1 })
  expect(report.skipped).toEqual([
    { reason: 'no geometry', count: 4, examples: ['a', 'b', 'c'] },
    { reason: 'broken geometry', count: 1, examples: ['bent'] },
    { reason: 'no length', count: 1, examples: ['dot'] },
    { reason: 'nothing that a town shows', count: 1, examples: ['bare'] },
  ])
})

test('names stay text', () => {
  const text = JSON.stringify(
    mapOf(...features, point({ id: '__proto__', shop: 'constructor', name: '<script>' }, 2, 12)),
  )
  const plan = townFromGeoJSON(
    text.replace('"width"', '"__proto__":{"tunnel":"yes"},"width"').replace('Crumbs', '__proto__'),
  )
  expect(plan.places.slice(0, 2)).toMatchObject([{ id: '__proto__', name: '<script>' }, { name: '__proto__' }])
  expect({}.tunnel).toBeUndefined()
})

describe('projection', () => {
  test.each([
    ['the equator', [0, 0]],
    ['Sydney', [151.2, -33.9]],
    ['Svalbard', [15.6, 78.2]],
    ['the antimeridian', [179.9999, -16.8]],
  ])('is true at %s, with north at −Z', (_, at) => {
    const coordinates = [
      [-30, 0],
      [0, 0],
      [30, 0],
      [30, -20],
    ].map((spot) => degrees(spot, at))
    const { nodes, report } = townFromGeoJSON({ ...road(), geometry: { type: 'LineString', coordinates } })
    const [west, , east, north] = nodes
    expect([east[0] - west[0], east[1] - west[1], north[0] - east[0], north[1] - east[1]]).toEqual(
      [60, 0, 0, -20].map((metres) => expect.closeTo(metres, 1)),
    )
    expect(distance(west, [0, 0])).toBeLessThan(60)
    expect(spotFromDegrees(coordinates[3], report.origin)).toEqual(north)
  })

  test('is centred on the streets, and what reaches far beyond them is clipped', () => {
    const { nodes, areas, report } = townFromGeoJSON(
      mapOf(
        road(),
        line({ railway: 'rail' }, -200, 30, 90_000, 30),
        box({ leisure: 'park' }, [-10, -50_000, 50_000, -10]),
        box({ boundary: 'administrative' }, [0, 0, 90_000, 90_000]),
        point({ id: 'far', shop: 'kiosk' }, 5000, 0),
      ),
    )
    expect(report.origin).toEqual(ORIGIN)
    expect(Math.max(...[...nodes, ...areas[0].outline].flat().map(Math.abs))).toBe(110)
    expect(report.skipped).toContainEqual({ reason: 'beyond the streets', count: 1, examples: ['far'] })
  })

  test('keeps a square of a map that is too large', () => {
    const map = mapOf(road(), line({ highway: 'path' }, 50, 0, 40_000, 0))
    expect(() => townFromGeoJSON(map)).toThrow(/are 40\.\d km across, and the limit is 19.9 km.*origin and size/)
    const { nodes } = townFromGeoJSON(map, { origin: ORIGIN, size: 300 })
    expect(Math.max(...nodes.map(([x]) => x))).toBe(150)
  })
})

const at = (...coordinates) => ({ ...road({ id: 'way/9' }), geometry: { type: 'LineString', coordinates } })

test.each([
  [at([391000, 5820000], [391050, 5820000]), /not degrees: "way\/9" has \[391000, 5820000\].*EPSG:4326/],
  [at([35.6, 139.7], [35.7, 139.7]), /not degrees.*swap/],
  [at([0, 0], [50, 20]), /not degrees/],
  [{ ...mapOf(road()), crs: { properties: { name: 'urn:ogc:def:crs:EPSG::27700' } } }, /crs is ".*27700".*not degrees/],
  ['/maps/town.geojson', /not JSON.*not its address/],
  ['', /not JSON/],
  ['{"type":"FeatureCollection","features":[', /not JSON.*cut short/],
  ['<?xml version="1.0"?><osm/>', /XML.*osmtogeojson/],
  [{ version: 0.6, elements: [] }, /Overpass JSON, not GeoJSON/],
  [{ type: 'Topology' }, /"Topology".*FeatureCollection/],
  [undefined, /the map is undefined/],
  [
    { ...road(), geometry: { type: 'GeometryCollection', geometries: [point({}, 0, 0).geometry, at().geometry] } },
    /no walkable way/,
  ],
  [mapOf(), /no walkable way among its 0 features/],
  [mapOf(road({ highway: 'motorway' }), road({ tunnel: 'yes' })), /no walkable way.*motorways.*: 1; underground/],
])('refuses a bad map (%#)', (map, message) => {
  expect(() => townFromGeoJSON(map)).toThrow(message)
  expect(() => townFromGeoJSON(map)).toThrow(/^townFromGeoJSON: /)
})

test.each([
  [{ size: -1 }, /size is -1/],
  [{ origin: [10, 95] }, /origin is \[10, 95\]/],
  [{ origin: [50, 10] }, /origin is \[50, 10\].*km from the map/],
  [{ origin: [50, 10], size: 100 }, /origin is \[50, 10\].*km from the map/],
])('refuses the options %j', (options, message) => {
  expect(() => townFromGeoJSON(road(), options)).toThrow(message)
})
