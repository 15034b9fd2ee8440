import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { checkPlan } from '../../src/systems/plan/checkPlan.js'
import { GridIndex } from '../../src/systems/plan/gridIndex.js'
import { closesLate, isOpen } from '../../src/systems/plan/hours.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'
import { planOfStreets } from '../../src/systems/plan/planOfStreets.js'
import { planTown } from '../../src/systems/plan/planTown.js'
import { between, boundsOf, distance, distanceToSides, inShape, signedArea } from '../../src/systems/plan/polygon.js'
import { faultsOf, islandsOf, walksWithin } from '../support/layouts.js'
import { SOAK } from '../support/soak.js'

const text = readFileSync(new URL('../fixtures/town-plan-v1.json', import.meta.url), 'utf8')
const frozen = () => JSON.parse(text, (_, value) => Object.freeze(value))

describe('checkPlan', () => {
  test('reads version 1, and nothing alters it', () => {
    const plan = frozen()
    expect(checkPlan(plan, 'Town')).toBe(plan)
    const layout = layOut(plan)
    expect(layOut(plan)).toBe(layout)
    expect(layout.streets[2]).toEqual({ from: 1, to: 3, kind: 'street', width: 6, pavement: [2.5, 2.5] })
    expect(layout.places.map(({ frontage }) => frontage)).toEqual([9, 5, 0])
    expect(layout.places.map(({ hours }) => isOpen(hours, 1, 5))).toEqual([true, false, true])
    expect([...layout.places, ...layout.benches].every(({ walk }) => walk >= 0)).toBe(true)
    expect(faultsOf(layout, plan)).toEqual([])
    expect(islandsOf(layout)).toHaveLength(1)
  })

  test('takes unknown fields, loops, doubles and a plan with nothing in it', () => {
    const plan = JSON.parse(text)
    plan.author = 'me'
    plan.streets.push({ from: 1, to: 1, lit: true }, { from: 3, to: 1 })
    expect(layOut(checkPlan(plan, 'Town')).walks).toEqual(layOut(frozen()).walks)
    expect(layOut(checkPlan({ version: 1, nodes: [], streets: [] }, 'Town')).bounds.every(Number.isFinite)).toBe(true)
  })

  test.each([
    [(plan) => (plan.version = 2), 'plan.version is 2. This Backlot reads version 1. Upgrade'],
    [(plan) => delete plan.version, 'plan.version is undefined. Give 1.'],
    [(plan) => (plan.nodes[2][1] = NaN), 'plan.nodes[2] is [60, NaN]'],
    [(plan) => (plan.nodes[2][0] = 30_000), 'The span of plan.nodes is 30060. The limit is 20000 metres.'],
    [(plan) => (plan.nodes.length = 200_001), 'plan.nodes.length is 200001. The limit is 200000.'],
    [(plan) => (plan.streets[1].to = 5), 'plan.streets[1].to is 5. Give an index in plan.nodes, which has 5.'],
    [(plan) => (plan.streets[0].kind = 'road'), 'plan.streets[0].kind is "road". Use one of "high"'],
    [(plan) => (plan.streets[1].pavement[1] = -1), 'plan.streets[1].pavement[1] is -1'],
    [(plan) => delete plan.streets[3], 'plan.streets[3] is undefined'],
    [(plan) => (plan.buildings[1].holes[0].length = 2), 'plan.buildings[1].holes[0] is'],
    [(plan) => (plan.places[2].id = 'pub'), 'plan.places[2].id is "pub". Give text that no other place has.'],
    [(plan) => (plan.places[0].building = 2), 'plan.places[0].building is 2'],
    [(plan) => (plan.places[0].hours[1].days[1] = 7), 'plan.places[0].hours[1].days[1] is 7'],
    [(plan) => (plan.benches[0].facing = '0'), 'plan.benches[0].facing is "0"'],
    [(plan) => (plan.places[0].facing = 180), 'plan.places[0].facing is 180. Give radians, not degrees'],
    [
      (plan) => (plan.nodes = plan.nodes.map(([x, z]) => [13.4 + x / 1e5, 52.5 + z / 1e5])),
      'The span of plan.nodes is 0.0012. Give metres.',
    ],
    [(plan) => (plan.areas[0].outline[2] = [5000, 5000]), 'The size of the squares in plan.areas is'],
    [(plan) => (plan.trees = [[0, 0, 0]]), 'plan.trees[0] is [0, 0, 0]'],
  ])('names what is wrong (%#)', (spoil, message) => {
    const plan = JSON.parse(text)
    spoil(plan)
    expect(() => checkPlan(plan, 'Town')).toThrow(`Town: ${message}`)
  })

  test('says what to do with text and with GeoJSON', () => {
    expect(() => checkPlan(text, 'Town')).toThrow('Parse JSON text first')
    expect(() => checkPlan({ type: 'FeatureCollection', features: [] }, 'Town')).toThrow('townFromGeoJSON')
  })
})

describe('hours', () => {
  test('a night past midnight belongs to the day that it began on', () => {
    const sunday = [{ open: 20, close: 2, days: [6] }]
    const open = (hour, day) => isOpen(sunday, hour, day)
    expect([open(19.9, 6), open(20, 6), open(1.9, 0), open(1, 7), open(2, 0), open(1, 6)]).toEqual([
      false,
      true,
      true,
      true,
      false,
      false,
    ])
    expect([isOpen([], 12, 0), isOpen([{ open: 0, close: 24 }], 24, 0), isOpen([{ open: 6, close: 6 }], 5, 0)]).toEqual(
      [false, true, true],
    )
  })

  test('only what closes after midnight is late', () => {
    const spans = [
      [20, 2],
      [0, 3],
      [9, 24],
      [9, 0],
      [0, 24],
      [9, 17],
    ]
    expect(spans.map(([open, close]) => closesLate([{ open, close }]))).toEqual([
      true,
      true,
      false,
      false,
      false,
      false,
    ])
  })
})

describe('planOfStreets', () => {
  const laid = (streets) => layOut(planOfStreets(streets, 'Crowd'))
  const main = {
    points: [
      [0, 0],
      [40, 0],
    ],
    width: 6,
  }

  test.each([
    [
      'share a point',
      [
        [40, 0],
        [40, 20],
      ],
      1,
    ],
    [
      'cross',
      [
        [20, -20],
        [21, 20],
      ],
      1,
    ],
    [
      'end on another',
      [
        [20, 0],
        [20, 20],
      ],
      1,
    ],
    [
      'touch by their widths',
      [
        [20, 4.5],
        [20, 20],
      ],
      1,
    ],
    [
      'overlap',
      [
        [30, 0],
        [70, 0],
      ],
      1,
    ],
    [
      'stop short',
      [
        [20, 5.5],
        [20, 20],
      ],
      2,
    ],
  ])('streets that %s', (_, other, islands) => {
    expect(islandsOf(laid([main, other]))).toHaveLength(islands)
  })

  test('keeps the whole width, and stands nothing on a level that is not ours', () => {
    const { walks, lamps, trees } = laid([main])
    expect(new Set(walks.map(({ halfWidth }) => halfWidth))).toEqual(new Set([3]))
    expect([...lamps, ...trees]).toEqual([])
  })

  test('names a bad street', () => {
    expect(() => laid([main, { points: [[0, 0], [1]] }])).toThrow('Crowd: streets[1].points[1] is [1]')
    expect(() => laid([{ ...main, width: 0 }])).toThrow('Crowd: streets[0].width is 0')
    expect(() => laid([])).toThrow('at least one street')
  })
})

describe('planTown', () => {
  const seeds = SOAK ? Array.from({ length: 40 }, (_, i) => i + 1) : [1]

  test.each(seeds)('seed %i is a whole town', (seed) => {
    const plan = checkPlan(planTown({ seed }), 'test')
    const layout = layOut(plan)
    expect(JSON.stringify(planTown({ seed }))).toBe(JSON.stringify(plan))
    expect(JSON.stringify(plan.buildings)).not.toMatch(/\.\d{3}/)
    expect(
      inShape(
        [0, 0],
        plan.areas.find(({ kind }) => kind === 'square'),
      ),
    ).toBe(true)
    for (const edge of boundsOf(plan.nodes)) expect(Math.abs(Math.abs(edge) - 200)).toBeLessThan(110)

    const late = layout.places.filter(({ hours }) => closesLate(hours))
    expect(new Set(late.map(({ kind }) => kind))).toEqual(new Set(['pub', 'venue']))
    expect(distance(late.find(({ kind }) => kind === 'venue').door, [0, 0])).toBeLessThan(45)
    for (const { door, building } of plan.places)
      expect(distanceToSides(door, plan.buildings[building])).toBeLessThan(0.02)
    expect([...layout.places, ...layout.benches].filter(({ walk }) => walk < 0)).toEqual([])
    const overlapping = plan.buildings.filter((building) => {
      const middle = between(building.outline[0], building.outline[2], 0.5)
      return (
        signedArea(building.outline) < 15 ||
        plan.buildings.some((other) => other !== building && inShape(middle, other))
      )
    })
    expect(overlapping).toEqual([])

    expect(faultsOf(layout, plan)).toEqual([])
    expect(islandsOf(layout)).toHaveLength(1)
  })

  test.each(seeds)('a larger town of seed %i holds the smaller, and the same walks in its middle', (seed) => {
    const [small, large] = [300, 480].map((size) => planTown({ seed, size }))
    const housesOf = (plan) =>
      plan.places.map(({ building, ...place }) => JSON.stringify([place, plan.buildings[building]]))
    const all = new Set(housesOf(large))
    expect(housesOf(small).filter((house) => !all.has(house))).toEqual([])
    expect(large.places.length).toBeGreaterThan(small.places.length * 1.5)
    expect(walksWithin(layOut(small), 55).length).toBeGreaterThan(80)
    expect(walksWithin(layOut(large), 55)).toEqual(walksWithin(layOut(small), 55))
  })

  test('another seed is another town, and a size past the limit is refused', () => {
    expect(planTown({ seed: 'b', size: 100 }).nodes).not.toEqual(planTown({ seed: 'a', size: 100 }).nodes)
    expect(() => planTown({ size: 4001 })).toThrow('planTown: size is 4001. Give a finite number from 100 to 4000.')
    expect(() => planTown({ seed: NaN })).toThrow('planTown: seed is NaN')
  })
})

test('a grid index finds each thing once, however large', () => {
  const index = new GridIndex(10)
  index.add('small', [-25, -25, 5, 5])
  index.add('vast', [-1e6, -1e6, 1e6, 1e6])
  index.add('far', [163_840, 0, 163_841, 1])
  expect(index.within([-30, -30, 0, 0])).toEqual(['small', 'vast'])
  expect(index.within([6, -1e5, 2e5, 1e5])).toEqual(['vast', 'far'])
})
