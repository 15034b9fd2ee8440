import { describe, expect, test } from 'vitest'
import { checkPlan } from '../../src/systems/plan/checkPlan.js'
import { townFromGeoJSON } from '../../src/systems/plan/geojson/townFromGeoJSON.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'
import { aheadOf, distance, distanceToSides, inShape, moved } from '../../src/systems/plan/polygon.js'
import { corpusFile } from '../support/corpus.js'
import { box, line, mapOf, ORIGIN, point, road } from '../support/maps.js'

const read = (...features) => townFromGeoJSON(mapOf(road(), ...features), { origin: ORIGIN })
const house = (west, east, tags = {}) => box({ building: 'yes', ...tags }, [west, 7, east, 20])
const shopsOf = (plan) => plan.places.filter(({ kind }) => kind !== 'home')

/** Every door is on its building's wall and opens outwards into the air, and no two shopfronts overlap. */
function expectSoundDoors({ places, buildings }) {
  expect(new Set(places.map(({ id }) => id)).size).toBe(places.length)
  const faulty = places.filter((place) => {
    const step = (metres) => moved(place.door, aheadOf(place.facing), metres)
    const overlaps = (other) =>
      other !== place &&
      Math.abs(other.facing - place.facing) < 0.1 &&
      distance(other.door, place.door) < (other.frontage + place.frontage) / 2
    return (
      distanceToSides(place.door, buildings[place.building]) > 0.02 ||
      !inShape(step(-0.2), buildings[place.building]) ||
      buildings.some((building) => inShape(step(0.3), building)) ||
      places.some(overlaps)
    )
  })
  expect(faulty).toEqual([])
}

describe('buildings', () => {
  test.each([
    [
      { 'building:levels': '4', 'roof:shape': 'gambrel' },
      { levels: 4, roof: 'mansard' },
    ],
    [
      { height: '15 m', 'roof:height': '4', 'building:colour': 'Light Grey' },
      { height: 11, color: 'lightgrey' },
    ],
    [{ height: '-3', 'building:levels': 'many', 'building:colour': 'constructor' }, {}],
    [
      { building: 'garage', 'building:colour': 'AA8866' },
      { levels: 1, color: '#aa8866' },
    ],
  ])('tagged %j are %j', (tags, look) => {
    expect(read(house(0, 10, tags)).buildings).toEqual([{ outline: expect.any(Array), ...look }])
  })

  test('keep their courtyards', () => {
    const [building] = read(box({ building: 'yes' }, [0, 7, 30, 37], [10, 17, 20, 27])).buildings
    expect([inShape([5, 20], building), inShape([15, 20], building)]).toEqual([true, false])
  })

  test('take in their parts, and have walls', () => {
    const part = { building: undefined, 'building:part': 'yes', 'building:levels': '5' }
    const plan = read(house(0, 6, part), house(0, 10), house(20, 25, part), house(30, 40, { building: 'roof' }))
    expect(plan.buildings.map(({ levels }) => levels)).toEqual([5, 5])
    expect(plan.report.skipped).toHaveLength(2)
  })
})

test('squares, parks and water are areas', () => {
  const { areas, report } = read(
    box({ natural: 'water' }, [0, -30, 10, -20]),
    box({ leisure: 'park' }, [-20, -40, 20, -10]),
    box({ highway: 'pedestrian', area: 'yes' }, [0, 10, 20, 30]),
  )
  expect(areas.map(({ kind }) => kind)).toEqual(['park', 'square', 'water'])
  expect(report.read.ways).toBe(1)
})

describe('doors', () => {
  test('are on the street side, wherever the point is', () => {
    const plan = read(
      house(-10, 0),
      house(0, 10),
      house(10, 20),
      point({ amenity: 'pub', opening_hours: '18:00-02:00' }, 1, 19),
    )
    expect(shopsOf(plan)).toMatchObject([
      { kind: 'pub', door: [expect.any(Number), 7], facing: 0, hours: [{ open: 18, close: 2 }] },
    ])
    expect(plan.places.every(({ door }) => door[1] === 7)).toBe(true)
    expect(new Set(plan.places.map(({ building }) => building)).size).toBe(3)
    expectSoundDoors(plan)
  })

  test('are at mapped entrances, unless the wall is shared', () => {
    const entrances = [
      point({ entrance: 'main' }, 2.2, 7),
      point({ entrance: 'yes' }, 10, 9),
      point({ entrance: 'yes' }, 18.3, 7),
    ]
    const { places } = read(house(0, 10, { amenity: 'cafe' }), house(10, 20), ...entrances)
    expect(places).toMatchObject([
      { kind: 'cafe', door: [2.2, 7] },
      { kind: 'home', door: [18.3, 7], frontage: 0 },
    ])
  })

  test('share a wall, with ids and doors that do not depend on order', () => {
    const shops = ['a', 'a', 'b', undefined].map((id, index) =>
      point({ id, shop: 'yes', name: `${index}` }, 8 + index / 4, 9),
    )
    const plan = read(house(0, 18), ...shops)
    expect(shopsOf(plan).filter(({ frontage, door }) => frontage > 2 && door[1] === 7)).toHaveLength(4)
    expectSoundDoors(plan)
    expect(read(...shops.toReversed(), house(0, 18)).places).toEqual(plan.places)
  })

  test('keep their shopfronts to the part of a wall that is not shared', () => {
    const [{ door, frontage }] = shopsOf(
      read(house(0, 20, { shop: 'yes' }), box({ building: 'shed' }, [5, 5.5, 20, 7])),
    )
    expect(frontage).toBeGreaterThan(3)
    expect(door[0] + frontage / 2).toBeLessThan(5)
  })

  test('open onto a square, far from any way', () => {
    const plan = read(
      box({ highway: 'pedestrian', area: 'yes' }, [-30, 5, 30, 40]),
      box({ building: 'yes', shop: 'yes' }, [0, 40, 10, 50]),
    )
    expect(plan.places).toMatchObject([{ door: [5, 40], facing: 0 }])
  })

  test('of a place in a back yard are in the house in front', () => {
    const plan = read(house(-30, 30), box({ building: 'yes', shop: 'bicycle' }, [0, 20, 10, 30]))
    expect(shopsOf(plan)).toMatchObject([{ building: 0, facing: 0 }])
  })

  test('of places with no building are in small new ones beside the way', () => {
    const plan = read(point({ shop: 'kiosk' }, 0, -1), point({ amenity: 'cafe' }, 30, 25))
    expect(
      shopsOf(plan)
        .map(({ door, facing }) => [Math.round(door[1]), Math.abs(facing)])
        .sort(),
    ).toEqual([
      [-6, 3.14],
      [6, 0],
    ])
    expectSoundDoors(plan)
  })

  test("keep their kind's hours where the map's cannot be read", () => {
    const plan = read(house(0, 10, { id: 'way/5', shop: 'yes', opening_hours: 'ask' }))
    expect(plan.places[0].hours).toBeUndefined()
    expect(plan.report.changed).toEqual([
      { reason: expect.stringContaining('opening_hours'), count: 1, examples: ['way/5'] },
    ])
  })
})

test('benches face the way or their direction, and stand off the road', () => {
  const bench = (x, z, direction = undefined) => point({ amenity: 'bench', direction }, x, z)
  const { benches } = read(bench(0, 7), bench(5, -7), bench(10, 7, '90'), bench(15, 7, 'west'), bench(20, 2))
  expect(benches.map(({ facing }) => aheadOf(facing).map((part) => Math.round(part) + 0))).toEqual([
    [0, -1],
    [0, 1],
    [1, 0],
    [-1, 0],
    [0, 1],
  ])
  expect(benches[4].at).toEqual([20, 3.7])
})

test('trees and lamps are listed only where enough are mapped', () => {
  const plan = read(
    line({ highway: 'residential' }, 50, 0, 900, 0),
    line({ natural: 'tree_row' }, 0, 8, 60, 8),
    point({ highway: 'street_lamp' }, 0, -5),
  )
  expect(plan.trees).toHaveLength(8)
  expect(plan).not.toHaveProperty('lamps')
})

test.for([
  ['berlin', { buildings: 120, places: 55, benches: 20 }],
  ['bristol', { buildings: 30, places: 15, benches: 1 }],
])('people can reach the doors of %s', ([name, least], context) => {
  const plan = checkPlan(townFromGeoJSON(corpusFile(context, `maps/${name}.geojson`).toString()), 'test')
  for (const [list, count] of Object.entries(least)) expect(plan.report.read[list]).toBeGreaterThanOrEqual(count)
  expectSoundDoors(plan)

  const { corners, walks, places } = layOut(plan)
  const parents = corners.map((_, index) => index)
  const rootOf = (index) => (parents[index] === index ? index : (parents[index] = rootOf(parents[index])))
  for (const { from, to } of walks) parents[rootOf(from)] = rootOf(to)
  const networks = places.filter(({ walk }) => walk >= 0).map(({ walk }) => rootOf(walks[walk].from))
  const largest = Math.max(...networks.map((network) => networks.filter((other) => other === network).length))
  expect(largest / places.length).toBeGreaterThan(0.9)
})
