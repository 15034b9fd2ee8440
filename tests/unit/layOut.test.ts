import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkPlan } from '../../src/systems/plan/checkPlan.js'
import { townFromGeoJSON } from '../../src/systems/plan/geojson/townFromGeoJSON.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'
import { STREET_KINDS } from '../../src/systems/plan/plan.js'
import { distance, distanceToSegment } from '../../src/systems/plan/polygon.js'
import { corpusFile } from '../support/corpus.js'
import { faultsOf, islandsOf, walksWithin } from '../support/layouts.js'
import { SOAK } from '../support/soak.js'

const box = (west, north, east, south) => ({
  outline: [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ],
})

/** Lays out ways, each given as its fields and then the x and z of its points, and checks the promises. */
function laid(ways, rest = {}) {
  const plan = { version: 1, nodes: [], streets: [], ...rest }
  for (const [fields, ...numbers] of ways)
    for (let i = 0; i < numbers.length; i += 2) {
      const to = plan.nodes.push(numbers.slice(i, i + 2)) - 1
      if (i > 0) plan.streets.push({ from: to - 1, to, ...fields })
    }
  const layout = layOut(checkPlan(plan, 'test'))
  expect(faultsOf(layout, plan)).toEqual([])
  return layout
}

const crossingsOf = ({ corners, walks }) =>
  walks.filter((walk) => walk.crossing).map(({ from, to }) => [corners[from], corners[to]])
const gapTo = ({ corners, walks }, spot) =>
  Math.min(...walks.map(({ from, to }) => distanceToSegment(spot, corners[from], corners[to])))
const looseEnds = ({ corners, walks }) =>
  corners.filter((_, i) => walks.filter(({ from, to }) => from === i || to === i).length === 1)

describe('carriageways', () => {
  test('a crossroads has pavements all round and a square crossing on each arm', () => {
    const layout = laid([
      [{}, -30, 0, 0, 0, 30, 0],
      [{}, 0, -30, 0, 0, 0, 30],
    ])
    expect(looseEnds(layout)).toEqual([])
    expect(islandsOf(layout)).toHaveLength(1)
    expect(crossingsOf(layout)).toHaveLength(4)
    for (const [a, b] of crossingsOf(layout)) {
      expect(Math.min(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]))).toBeLessThan(0.01)
      expect(distance(a, [0, 0])).toBeLessThan(9)
    }
  })

  test.each([
    ['cross', -30, 4],
    ['end on one another', 0, 3],
  ])('streets that %s with no node there make the same junction as with one', (_, north, arms) => {
    const loose = laid([
      [{ pavement: [2, 3] }, 30, 0, -30, 0],
      [{}, 0, north, 0, 30],
    ])
    const joined = laid([
      [{ pavement: [2, 3] }, 30, 0, 0, 0, -30, 0],
      [{}, 0, north, 0, 0, 0, 30],
    ])
    expect(walksWithin(loose, 50)).toEqual(walksWithin(joined, 50))
    // The kerbs' corners and the centre lines go by node, so those at one spot must be one.
    for (const { nodes, streets } of [loose, joined]) {
      const ends = streets.filter(({ from, to }) => from !== to).flatMap(({ from, to }) => [from, to])
      const middle = ends.filter((node) => distance(nodes[node], [0, 0]) === 0)
      expect(middle).toEqual(Array(arms).fill(middle[0]))
    }
  })

  test('a pavement is on the side that the plan says, whichever way the street runs', () => {
    const east = laid([[{ pavement: [3, 0] }, 0, 0, 40, 0]])
    const west = laid([[{ pavement: [3, 0] }, 40, 0, 0, 0]])
    expect(new Set(east.corners.map(([, z]) => Math.sign(z)))).toEqual(new Set([-1]))
    expect(new Set(west.corners.map(([, z]) => Math.sign(z)))).toEqual(new Set([1]))
  })

  test.each([
    [
      'an acute fork',
      [
        [{}, -40, 0, 0, 0, 80, 0],
        [{}, 0, 0, 80, 16],
      ],
    ],
    ['seven arms', Array.from({ length: 7 }, (_, i) => [{}, 0, 0, 50 * Math.cos(i * 0.9), 50 * Math.sin(i * 0.9)])],
    [
      'tiny edges',
      [
        [{}, -30, 0, 0, 0, 0.05, 0.02, 0.1, 0, 0.1, 0, 0.3, 0.3, 0.4, 0.9, 5, 30],
        [{}, 0.1, 0, 30, -9],
      ],
    ],
    [
      'a street that narrows at a corner',
      [
        [{ kind: 'high', width: 14 }, 40, 0, 0, 0],
        [{}, 0, 0, 0, 40],
      ],
    ],
  ])('%s leaves no gap in the pavements', (_, ways) => {
    const layout = laid(ways)
    expect(looseEnds(layout)).toEqual([])
    expect(islandsOf(layout)).toHaveLength(1)
  })

  test('a long street can be crossed now and then, and so can both halves of a dual one', () => {
    const count = crossingsOf(laid([[{}, 0, 0, 1000, 0]])).length
    expect(count).toBeGreaterThan(3)
    expect(count).toBeLessThan(15)
    expect(
      islandsOf(
        laid([
          [{ pavement: [3, 0] }, 0, -4, 400, -4],
          [{ pavement: [3, 0] }, 400, 4, 0, 4],
        ]),
      ),
    ).toHaveLength(1)
  })

  test('mapped pavements keep their mapped crossing, and one drawn on the carriageway is moved off it', () => {
    const layout = laid([
      [{ width: 8, pavement: [0, 0] }, -20, 0, 0, 0, 20, 0],
      [{ kind: 'path' }, -20, -7, 0, -7, 20, -7],
      [{ kind: 'path' }, -20, 3.8, 0, 3.8, 20, 3.8],
      [{ kind: 'crossing' }, 0, -7, 0, 0, 0, 3.8],
    ])
    expect(islandsOf(layout)).toHaveLength(1)
    expect(
      crossingsOf(layout)
        .flat()
        .every(([x]) => Math.abs(x) < 1),
    ).toBe(true)
    expect(gapTo(layout, [15, 5])).toBeLessThan(0.5)
  })

  test('a lane ends on the pavement, with a crossing beside it', () => {
    const layout = laid([
      [{}, -30, 0, 0, 0, 30, 0],
      [{ kind: 'lane' }, 0, 0, 5, 30],
    ])
    expect(islandsOf(layout)).toHaveLength(1)
    expect(looseEnds(layout)).toEqual([[5, 30]])
    expect(crossingsOf(layout).map(([a, b]) => [Math.abs(a[0]) < 1, Math.abs(b[0]) < 1])).toEqual([[true, true]])
  })
})

describe('obstacles', () => {
  const path = [{ kind: 'path' }, 0, 0, 60, 0]

  test('a walk goes round a building that juts into it', () => {
    const layout = laid([path], { buildings: [box(25, -10, 35, 0.6)] })
    expect(islandsOf(layout)).toHaveLength(1)
    expect(islandsOf(layout)[0]).toBeCloseTo(60.5, -0.5)
  })

  test.each([
    ['a building', [], { buildings: [box(20, -10, 40, 10)] }],
    ['rails', [[{ kind: 'rail' }, 30, -50, 30, 50]], {}],
    ['a motorway', [[{ kind: 'motorway' }, 30, -50, 30, 50]], {}],
  ])('%s cuts a path', (_, ways, rest) => {
    expect(islandsOf(laid([path, ...ways], rest))).toHaveLength(2)
  })

  test.each(['path', 'street'])('a %s bridges water at its full width, and a square does not', (kind) => {
    const way = [{ kind }, 0, 0, 60, 0]
    const river = { kind: 'water', ...box(20, -50, 40, 90) }
    expect(walksWithin(laid([way], { areas: [river] }), 99)).toEqual(walksWithin(laid([way]), 99))
    expect(islandsOf(laid([], { areas: [river, { kind: 'square', ...box(0, 40, 60, 70) }] }))).toHaveLength(2)
  })

  test('a door has the nearest walk that it can reach, or none', () => {
    const door = (id, x, z) => ({ id, kind: 'shop', door: [x, z], facing: Math.PI })
    const layout = laid([path, [{ kind: 'path' }, 0, -14, 20, -14]], {
      buildings: [box(0, -12, 20, -9), { ...box(30, -30, 50, -5), holes: [box(35, -20, 45, -10).outline] }],
      places: [door('front', 10, -9), door('yard', 40, -20)],
    })
    expect(layout.corners[layout.walks[layout.places[0].walk].from][1]).toBe(0)
    expect(layout.places[1].walk).toBe(-1)
  })

  test.each([
    ['faces into its wall', -9, 0],
    ['is a little inside it', -9.5, Math.PI],
  ])('a door that %s is put in the wall, facing out', (_, z, facing) => {
    const { places } = laid([path], {
      buildings: [box(0, -20, 20, -9)],
      places: [{ id: 'a', kind: 'shop', door: [10, z], facing }],
    })
    expect([places[0].door, Math.cos(places[0].facing)]).toEqual([[10, -9], -1])
    expect(places[0].walk).toBeGreaterThanOrEqual(0)
  })

  test('walks cover a square, go round its hole and join the path beside it', () => {
    const hole = box(25, 20, 35, 30)
    const layout = laid([path], { areas: [{ kind: 'square', ...box(0, 1, 60, 50), holes: [hole.outline] }] })
    expect(islandsOf(layout)).toHaveLength(1)
    for (const x of [8, 18, 42, 52]) for (const z of [8, 25, 42]) expect(gapTo(layout, [x, z])).toBeLessThan(3.5)
    expect(gapTo(layout, [30, 25])).toBeGreaterThan(5)
  })
})

describe('any plan', () => {
  const metres = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((cm) => cm / 100)
  // Coarse points coincide and line up, and clustered ones make tiny edges.
  const spot = fc.oneof(
    fc.tuple(metres(-50, 50), metres(-50, 50)),
    fc.tuple(metres(-1, 1), metres(-1, 1)),
    fc.tuple(fc.constantFrom(-30, 0, 30), fc.constantFrom(-30, 0, 30)),
  )
  const shape = fc.oneof(
    fc.tuple(spot, metres(1, 40), metres(1, 40)).map(([[x, z], wide, deep]) => box(x, z, x + wide, z + deep)),
    fc.record({ outline: fc.array(spot, { minLength: 3, maxLength: 6 }) }),
  )
  const side = fc.oneof(fc.constant(0), metres(0, 6))
  const street = fc.record(
    {
      from: fc.nat(9),
      to: fc.nat(9),
      kind: fc.constantFrom('street', 'path', ...STREET_KINDS),
      width: metres(1, 16),
      pavement: fc.tuple(side, side),
    },
    { requiredKeys: ['from', 'to'] },
  )
  const plans = fc.record({
    version: fc.constant(1),
    nodes: fc.array(spot, { minLength: 10, maxLength: 10 }),
    streets: fc.array(street, { minLength: 3, maxLength: 14 }),
    buildings: fc.array(shape, { maxLength: 4 }),
    areas: fc.array(
      fc.tuple(fc.constantFrom('square', 'park', 'water'), shape).map(([kind, rest]) => ({ kind, ...rest })),
      { maxLength: 2 },
    ),
    places: fc.tuple(spot, metres(-3, 3)).map(([door, facing]) => [{ id: 'a', kind: 'pub', door, facing }]),
  })
  const runs = (short) => (SOAK ? { numRuns: short * 50 } : { numRuns: short, seed: 1 })

  test('paints no crossing where it is only a motorway that is near', () => {
    const plan = {
      version: 1,
      // prettier-ignore
      nodes: [[0, 0], [-17.57, 0], [-30, 30], [0, -38.23]],
      streets: [
        { from: 0, to: 1, width: 1, pavement: [0, 0] },
        { from: 3, to: 2, kind: 'crossing' },
        { from: 1, to: 0, kind: 'motorway', width: 3.81 },
      ],
    }
    expect(faultsOf(layOut(checkPlan(plan, 'test')), plan)).toEqual([])
  })

  test('keeps the promises of a layout', () => {
    fc.assert(
      fc.property(plans, (plan) => void expect(faultsOf(layOut(checkPlan(plan, 'test')), plan)).toEqual([])),
      runs(60),
    )
  })

  test('has the same walks whatever the order and direction of its streets', () => {
    const turned = ({ from, to, pavement, ...rest }) => ({
      ...rest,
      from: to,
      to: from,
      pavement: pavement?.toReversed(),
    })
    fc.assert(
      fc.property(plans, (plan) => {
        const other = {
          ...plan,
          streets: plan.streets.map(turned).toReversed(),
          buildings: plan.buildings.toReversed(),
        }
        expect(walksWithin(layOut(other), 200)).toEqual(walksWithin(layOut(plan), 200))
      }),
      runs(15),
    )
  })

  test.for(['berlin', 'bristol'])('%s is nearly all one network', (name, context) => {
    const plan = townFromGeoJSON(corpusFile(context, `maps/${name}.geojson`).toString())
    const layout = layOut(plan)
    expect(faultsOf(layout, plan)).toEqual([])
    const [largest, ...others] = islandsOf(layout)
    expect(others.reduce((sum, length) => sum + length, 0)).toBeLessThan(largest * 0.05)
    expect(layout.places.filter(({ walk }) => walk < 0).length).toBeLessThan(layout.places.length * 0.05)
  })
})
