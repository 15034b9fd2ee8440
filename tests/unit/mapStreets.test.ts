import { describe, expect, test } from 'vitest'
import { townFromGeoJSON } from '../../src/systems/plan/geojson/townFromGeoJSON.js'
import { distanceToSegment } from '../../src/systems/plan/polygon.js'
import { box, line, mapOf, ORIGIN, point, road } from '../support/maps.js'

const read = (...features) => townFromGeoJSON(mapOf(...features), { origin: ORIGIN })
const streetAt = ({ nodes, streets }, x, z) =>
  streets.find(({ from, to }) => distanceToSegment([x, z], nodes[from], nodes[to]) < 0.05)
const armsAt = ({ nodes, streets }, x, z) =>
  streets.filter(({ from, to }) => [from, to].some((node) => nodes[node][0] === x && nodes[node][1] === z)).length
const farPath = line({ highway: 'footway' }, -50, 40, 50, 40)
const pavement = (z, from = -50, to = 50) => line({ highway: 'footway', footway: 'sidewalk' }, from, z, to, z)

test.each([
  [{}, { kind: 'street', width: 6.5, pavement: [2.2, 2.2] }],
  [
    { highway: 'primary', lanes: '4' },
    { kind: 'high', width: 13.2, pavement: [3, 3] },
  ],
  [{ width: '7,5 m', lanes: '4' }, { width: 7.5 }],
  [{ width: `20'6"` }, { width: 6.25 }],
  [{ width: 'wide' }, { width: 6.5 }],
  [{ sidewalk: 'left', 'sidewalk:left:width': '350 cm' }, { pavement: [3.5, 0] }],
  [{ 'sidewalk:left': 'no' }, { pavement: [0, 2.2] }],
  [{ sidewalk: 'separate' }, { pavement: [2.2, 2.2] }],
  [{ sidewalk: 'no' }, { kind: 'lane' }],
  [{ highway: 'primary', sidewalk: 'no' }, { pavement: [0, 0] }],
  [{ foot: 'no' }, { pavement: [0, 0] }],
  [{ access: 'private' }, { pavement: [0, 0] }],
  [{ highway: 'motorway_link', foot: 'yes' }, { kind: 'motorway' }],
  [{ highway: 'trunk' }, { kind: 'motorway' }],
  [
    { highway: 'trunk', sidewalk: 'right' },
    { kind: 'high', pavement: [0, 3] },
  ],
  [{ highway: undefined, railway: 'rail' }, { kind: 'rail' }],
  [{ highway: 'pedestrian' }, { kind: 'lane' }],
  [{ highway: 'steps', access: 'no', foot: 'yes' }, { kind: 'path' }],
  [{ highway: 'footway', footway: 'crossing' }, { kind: 'crossing' }],
  [{ bridge: 'yes', layer: '1' }, { kind: 'street' }],
])('a way tagged %j is %j', (tags, street) => {
  expect(streetAt(read(road(tags), farPath), 0, 0)).toMatchObject(street)
})

test.each([
  { tunnel: 'yes' },
  { highway: 'footway', indoor: 'yes' },
  { highway: 'footway', level: '-1' },
  { highway: 'footway', access: 'private' },
  { highway: 'cycleway' },
  { highway: 'proposed' },
  { highway: 'service', service: 'driveway' },
  { highway: undefined, railway: 'subway', layer: '-2' },
])('a way tagged %j is left out, and reported', (tags) => {
  const plan = read(road({ id: 'way/1', ...tags }), farPath)
  expect(streetAt(plan, 0, 0)).toBeUndefined()
  expect(plan.report.skipped).toMatchObject([{ examples: ['way/1'] }])
})

describe('ways', () => {
  const path = (...numbers) => line({ highway: 'footway' }, ...numbers)

  test('join at shared points, once, with no edges of no length', () => {
    const plan = read(path(-20, 0, 0, 0, 0, 0, 20, 0), path(0, 20, 0, 0), path(0, 0, 0, 20))
    expect([plan.nodes.length, plan.streets.length, armsAt(plan, 0, 0)]).toEqual([4, 3, 3])
  })

  test('join where one stops just short of another, or passes over it', () => {
    const plan = read(road(), path(5, 20, 5, 0.3), line({ highway: 'footway', bridge: 'yes' }, -5, -20, -5, 20))
    expect([armsAt(plan, 5, 0), armsAt(plan, -5, 0)]).toEqual([3, 4])
  })

  test('may be islands or loops, but not scraps', () => {
    const plan = read(road(), box({ highway: 'footway' }, [0, 30, 20, 50]), path(-30, 30, -27, 30))
    expect(armsAt(plan, 0, 30)).toBe(2)
    expect(plan.areas).toEqual([])
    expect(streetAt(plan, -29, 30)).toBeUndefined()
  })

  test.each([{ highway: 'motorway' }, { railway: 'rail' }])('never lie on %j', (tags) => {
    const plan = read(line(tags, -50, 0, 50, 0), line({ highway: 'footway', bridge: 'yes' }, 15, -20, 15, 20))
    expect([13, 17].map((x) => streetAt(plan, x, 0))).toEqual([undefined, undefined])
    expect([5, 25].map((x) => streetAt(plan, x, 0).kind)).toEqual(Array(2).fill(tags.highway ?? 'rail'))
    expect(plan.report.changed).toHaveLength(1)
  })

  test('narrow to fit between buildings', () => {
    const between = (z) =>
      streetAt(
        read(road(), box({ building: 'yes' }, [-50, z, 50, 20]), box({ building: 'yes' }, [-50, -20, 50, -z])),
        0,
        0,
      )
    expect(between(4)).toMatchObject({ kind: 'street', width: 4.8 })
    expect(between(2)).toMatchObject({ kind: 'lane', width: 4 })
  })
})

describe('pavements', () => {
  test("that are mapped take the place of the road's own, on that side and stretch only", () => {
    const plan = read(road({ sidewalk: 'both' }), pavement(-6, -50, -10))
    expect([-40, 40].map((x) => streetAt(plan, x, 0).pavement)).toEqual([
      [0, 2.2],
      [2.2, 2.2],
    ])
  })

  test('that are mapped are joined to those that carry them on', () => {
    const plan = read(road({ width: '6' }), pavement(-4.1, -50, -28))
    expect(streetAt(plan, -22, -4.1)).toMatchObject({ kind: 'path' })
  })

  test('that are mapped close in narrow the road', () => {
    expect(streetAt(read(road(), pavement(3.5)), 0, 0).width).toBe(4.8)
  })

  test('do not run down the middle of a dual carriageway', () => {
    const plan = read(road({ oneway: 'yes' }), line({ highway: 'residential', oneway: 'yes' }, 50, 7, -50, 7))
    expect([0, 7].map((z) => streetAt(plan, 0, z).pavement)).toEqual([
      [2.2, 0],
      [2.2, 0],
    ])
  })

  test('do not fill a short gap in mapped ones', () => {
    const street = line({ highway: 'residential', sidewalk: 'separate' }, -50, 0, -8, 0, 8, 0, 50, 0)
    expect(streetAt(read(street, pavement(6, -50, -10), pavement(6, 10, 50)), 0, 0).pavement).toEqual([2.2, 0])
  })
})

test.each([
  ['a point', point({ highway: 'crossing' }, 5, 0)],
  ['half a way', line({ highway: 'footway', footway: 'crossing' }, 5, 7, 5, 0)],
])('a crossing mapped as %s reaches both pavements', (_, crossing) => {
  const plan = read(road({ width: '6' }), pavement(7), crossing)
  expect([armsAt(plan, 5, -4.1), armsAt(plan, 5, 0), armsAt(plan, 5, 7)]).toEqual([1, 4, 3])
  expect([-2, 2].map((z) => streetAt(plan, 5, z).kind)).toEqual(['crossing', 'crossing'])
})
