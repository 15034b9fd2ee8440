import { planTown, townFromGeoJSON } from 'backlot'
import { DataUtils, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { KERB, MARKING, GRASSY, TILE_APRON, TILE_SIDE, WATER_DEPTH } from '../../src/shaders/town/floorLayout.js'
import { Deadline } from '../../src/systems/base/deadline.js'
import { checkPlan } from '../../src/systems/plan/checkPlan.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'
import { TilePainter } from '../../src/systems/town/floor/tilePainter.js'
import { TileTree } from '../../src/systems/town/floor/tileTree.js'
import { itemsOf } from '../../src/systems/town/furniture/items.js'
import { Survey } from '../../src/systems/town/survey/survey.js'
import { corpusFile } from '../support/corpus.js'
import { riverside } from '../support/riverside.js'

function surveyed(plan) {
  const layout = layOut(checkPlan(plan, 'test'))
  return { layout, survey: new Survey(layout) }
}

const middleOf = ({ corners }, { from, to }) => [0, 1].map((axis) => (corners[from][axis] + corners[to][axis]) / 2)

/** Paints the finest tile round a point, and reads its samples by world position. */
function tileAt(survey, x, z) {
  const [west, north] = [x, z].map((metres) => Math.floor(metres / 32) * 32)
  const painter = new TilePainter(survey, new Deadline())
  painter.paint(west, north, 32, survey.tracing).next()
  return (atX, atZ, plane) => {
    const [column, row] = [atX - west, atZ - north].map((metres) => Math.round(metres * 2) + TILE_APRON)
    const first = ((plane * TILE_SIDE + row) * TILE_SIDE + column) * 4
    return [...painter.texels.subarray(first, first + 4)].map(DataUtils.fromHalfFloat)
  }
}

describe('the ground of a town', () => {
  const { layout, survey } = surveyed(riverside())

  test('kerbs stand at the edge of the carriageway, round the corners and drop at crossings', () => {
    expect([3.95, 4.05].map((z) => survey.depthAt(30, z))).toEqual([KERB.height, 0])
    expect(survey.depthAt(4.4, 4.4)).toBe(KERB.height)
    expect(survey.depthAt(5.2, 5.2)).toBeLessThan(KERB.height)
    const [x] = layout.walks
      .filter((walk) => walk.crossing)
      .map((walk) => middleOf(layout, walk))
      .find(([along]) => along > 4)
    expect(survey.depthAt(x + 0.5, 4.1)).toBeGreaterThan(KERB.height * 0.7)
    expect(survey.depthAt(x + 0.5, 5.4)).toBe(0)
  })

  test('a street bridges water', () => {
    expect([0, 6, 8].map((z) => survey.depthAt(60, z))).toEqual([KERB.height, 0, WATER_DEPTH])
  })

  test('grass grows in the park and the country, and on nothing else', () => {
    const spots = {
      park: [-20, 30],
      country: [-40, -25],
      path: [-30, 20],
      pavement: [-20, 6],
      square: [20, 20],
      yard: [23, -23],
      rail: [-50, -45],
      water: [60, 30],
    }
    expect(Object.keys(spots).filter((name) => survey.grows(...spots[name]))).toEqual(['park', 'country'])
  })

  test('a wall hides what is behind it', () => {
    expect([survey.isWalledOff(0, -20, 45, -20), survey.isWalledOff(0, 0, 45, 0)]).toEqual([true, false])
  })

  test('tiles cover the town, finest under the camera, and a spent budget only delays them', () => {
    const deadline = Object.assign(new Deadline(), { at: 0 })
    const tiles = new TileTree(survey, deadline)
    let frames = 0
    for (; tiles.pending > 0; frames++) tiles.update(new Vector3(1, 400, 1), 0)
    expect(frames).toBeGreaterThan(tiles.loads * 10)
    const under = () =>
      tiles.chosen.slice(0, tiles.count).filter(({ x, z, size }) => x <= 1 && z <= 1 && x + size > 1 && z + size > 1)
    expect(under()).toMatchObject([{ size: 64 }])
    deadline.at = Infinity
    tiles.update(new Vector3(1, 2, 1), 0)
    expect(under()).toMatchObject([{ size: 32 }])
    expect(tiles.chosen.slice(0, tiles.count).reduce((area, { size }) => area + size * size, 0)).toBe(
      tiles.root.size ** 2,
    )
  })
})

test.for(['seeded', 'berlin', 'bristol'])('%s: what is painted is what people stand on', (name, context) => {
  const plan =
    name === 'seeded'
      ? planTown({ seed: 3, size: 200 })
      : townFromGeoJSON(JSON.parse(corpusFile(context, `maps/${name}.geojson`).toString()))
  const { layout, survey } = surveyed(plan)
  const middles = layout.walks.map((walk) => middleOf(layout, walk))
  expect(middles.filter((spot) => survey.grows(...spot) || !(survey.depthAt(...spot) <= KERB.height))).toEqual([])

  const crossings = middles.filter((spot, i) => layout.walks[i].crossing && survey.depthAt(...spot) === KERB.height)
  expect(crossings.length).toBeGreaterThan(5)
  for (const [x, z] of crossings.slice(0, 4)) {
    const read = tileAt(survey, x, z)
    expect(read(x, z, 0)[3]).toBeLessThan(0)
    expect(read(x, z, 2)[3] % GRASSY).toBe(MARKING.zebra)
    const [west, north] = [x, z].map((metres) => Math.floor(metres / 32) * 32)
    const spots = Array.from({ length: 32 * 32 }, (_, i) => [west + (i % 32), north + (i >> 5)])
    const differs = (spot) =>
      Math.abs(read(...spot, 0)[0]) > 0.01 && read(...spot, 0)[0] < 0 !== (survey.depthAt(...spot) === KERB.height)
    expect(spots.filter(differs)).toEqual([])
  }
})

test('a staggered crossing has an island between its halves, and gets no twin', () => {
  const road = (from, to, pavement) => ({ from, to, width: 6, pavement })
  const crossing = (from, to) => ({ from, to, kind: 'crossing' })
  // prettier-ignore
  const nodes = [
    [-40, -3], [40, -3], [-40, 3], [0, 3], [40, 3], [0, 40],
    [10, -7.5], [10, 0], [18, 0], [18, 7.5],
  ]
  const streets = [road(0, 1, [3, 0]), road(2, 3, [0, 3]), road(3, 4, [0, 3]), road(3, 5, [3, 3])]
  const { layout, survey } = surveyed({
    version: 1,
    nodes,
    streets: [...streets, crossing(6, 7), crossing(7, 8), crossing(8, 9)],
  })
  expect([survey.depthAt(14, 0), survey.depthAt(14, 2), survey.depthAt(30, 0.5)]).toEqual([0, KERB.height, KERB.height])
  // The side street has a crossing of its own, further south.
  const zebras = survey.tracing.guides
    .filter(({ marking }) => marking === MARKING.zebra)
    .map(({ strip }) => strip.at(strip.length / 2, 0))
    .filter(([x, z]) => x > 0 && Math.abs(z) < 6)
  expect(new Set(zebras.map(([x]) => Math.round(x)))).toEqual(new Set([10, 18]))
  expect(
    survey.tracing.guides.filter(({ marking, strip }) => marking === MARKING.zebra && strip.distance(10, 1.2) < 0),
  ).toEqual([])
  expect(layout.walks.map((walk) => middleOf(layout, walk))).toContainEqual([14, 0])
})

test('a bridge has one railing along each side, and dry streets have none', () => {
  const { layout, survey } = surveyed(riverside())
  const { railings } = itemsOf(layout, survey)
  for (const side of [-1, 1]) {
    const panels = railings.filter(({ z }) => Math.abs(z - side * 6.9) < 0.1)
    expect(panels.reduce((metres, { width }) => metres + 2 * width, 0)).toBeCloseTo(20, 0)
  }
  expect(
    railings.filter(({ x, z, heading }) => x < 50 || x > 70 || Math.abs(z) < 6.8 || Math.abs(Math.sin(heading)) > 0.01),
  ).toEqual([])
})

test.each([
  [0.4, KERB.height],
  [1.5, 0],
])('a gap of %f m between two carriageways lies %f m down', (gap, depth) => {
  const nodes = [-1, 1].flatMap((side) => [-30, 30].map((x) => [x, side * (3 + gap / 2)]))
  const streets = [0, 2].map((from) => ({ from, to: from + 1, pavement: [0, 0] }))
  const { survey } = surveyed({ version: 1, nodes, streets })
  expect([survey.depthAt(7, 0), survey.depthAt(7, 6.1 + gap / 2)]).toEqual([depth, 0])
})
