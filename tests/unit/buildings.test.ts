import { Ray, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { CODE, DISPLAY, FONT, KIND } from '../../src/shaders/town/buildingCodes.js'
import { Deadline } from '../../src/systems/base/deadline.js'
import { createStream } from '../../src/systems/base/random.js'
import { townFromGeoJSON } from '../../src/systems/plan/geojson/townFromGeoJSON.js'
import { ROOFS } from '../../src/systems/plan/plan.js'
import { cellOf, createFontTexture } from '../../src/systems/town/buildings/font.js'
import { areaOf, covers, footprintsOf } from '../../src/systems/town/buildings/footprint.js'
import { RECESS } from '../../src/systems/town/buildings/fronts.js'
import { GLYPHS } from '../../src/systems/town/buildings/glyphs.js'
import { litShareAt, OpenPlaces } from '../../src/systems/town/buildings/lights.js'
import { PagePool } from '../../src/systems/town/buildings/pages.js'
import { QUAD_FLOATS, Quads } from '../../src/systems/town/buildings/quads.js'
import { setLines, signText } from '../../src/systems/town/buildings/signs.js'
import { Sites } from '../../src/systems/town/buildings/sites.js'
import { Streamer } from '../../src/systems/town/buildings/streamer.js'
import { drawSite, estimate, REACH, tilesOf } from '../../src/systems/town/buildings/tiles.js'
import { advance, facesOf, ringOf } from '../../src/systems/town/buildings/wavefront.js'
import { corpusFile } from '../support/corpus.js'
import { SOAK } from '../support/soak.js'

const ring = (text) => text.split(' ').map((pair) => pair.split(',').map(Number))
const box = (x, z, width, depth) => ring(`${x},${z} ${x + width},${z} ${x + width},${z + depth} ${x},${z + depth}`)
const sitesOf = (buildings, places = [], { seed = 1, ...rest } = {}) =>
  new Sites({ buildings, places, walks: [], corners: [], ...rest }, seed)
/** On the south wall of a box that ends at z = 0. */
const place = (kind, x, frontage, more = {}) => ({
  id: `${x}`,
  kind,
  door: [x, 0],
  facing: Math.PI,
  frontage,
  hours: [],
  ...more,
})

function draw(sites, index = 0, detail = 'shell') {
  const quads = new Quads()
  Array.from(drawSite(quads, sites.all[index], sites, detail))
  return Array.from({ length: quads.count }, (_, i) => {
    const data = quads.data.slice(i * QUAD_FLOATS, (i + 1) * QUAD_FLOATS)
    const corners = [0, 4, 8, 12].map((at) => new Vector3().fromArray(data, at))
    return { data, corners, kind: data[28] % CODE.finish, shape: data.subarray(24, 28), place: data[30] - 1 }
  })
}

/** The nearest quad whose front a ray meets. */
function cast(quads, from, direction) {
  const [ray, point] = [new Ray(new Vector3(...from), new Vector3(...direction).normalize()), new Vector3()]
  let nearest = null
  for (const quad of quads) {
    const [a, b, c, d] = quad.corners
    if (!ray.intersectTriangle(a, b, c, true, point) && !ray.intersectTriangle(a, c, d, true, point)) continue
    const distance = point.distanceTo(ray.origin)
    if (!(nearest?.distance < distance)) nearest = { ...quad, distance, point: point.clone() }
  }
  return nearest
}

/** What is wrong with a building's geometry. */
function faultsOf(sites, index, rays) {
  const site = sites.all[index]
  const { bounds, eaves } = site
  const faults = new Set()
  const [mass, shell, relief] = ['mass', 'shell', 'relief'].map((detail) => draw(sites, index, detail))
  if (mass.length > estimate(site).mass) faults.add('more quads than its estimate')
  for (const { data, corners } of [...mass, ...shell, ...relief]) {
    if (!data.every(Number.isFinite)) faults.add('not finite')
    for (const { x, y, z } of corners) {
      if (Math.max(bounds[0] - x, bounds[1] - z, x - bounds[2], z - bounds[3]) > REACH.out) faults.add('a spike')
      if (y < -0.5 || y > eaves + REACH.up) faults.add('too tall')
    }
  }
  const random = createStream(index, 'rays')
  const rings = footprintsOf(site.building).flat()
  for (let i = 0; i < rays; i++) {
    const [x, z] = [random.range(bounds[0], bounds[2]), random.range(bounds[1], bounds[3])]
    if (!covers(rings, [x, z])) continue
    // Whatever is indoors is hidden, from straight above and from aslant.
    const [dx, dz] = i % 2 ? [0, 0] : [random.range(-2, 2), random.range(-2, 2)]
    if (
      !(
        cast(i % 4 < 2 ? shell : mass, [x + dx * 30, eaves + 29.99, z + dz * 30], [-dx, -1, -dz])?.point.y >
        eaves - 0.011
      )
    )
      faults.add('a hole')
  }
  return [...faults]
}

const SHAPES = {
  square: { outline: box(0, 0, 9, 9) },
  sliver: { outline: box(0, 0, 30, 0.3) },
  wedge: { outline: ring('0,0 40,1 40,-1') },
  L: { outline: ring('0,0 20,0 20,8 8,8 8,20 0,20') },
  'uneven T': { outline: ring('0,0 30,0 30,10 18,10 18,22 13,22 13,10 0,10') },
  dumbbell: { outline: ring('0,0 10,0 10,4 20,4 20,0 30,0 30,10 20,10 20,6 10,6 10,10 0,10') },
  courtyards: { outline: box(0, 0, 40, 30), holes: [box(8, 8, 8, 12), box(24, 9, 9, 9)] },
  'stray courtyard': { outline: box(0, 0, 10, 10), holes: [box(8, 8, 9, 9), box(30, 0, 2, 2)] },
  'bow tie': { outline: ring('0,0 16,12 16,0 0,12') },
  'touching corners': { outline: ring('0,0 8,0 8,8 16,8 16,16 8,16 8,8 0,8') },
  keyhole: { outline: ring('0,0 24,0 24,24 0,24 0,12 8,12 8,16 16,16 16,8 8,8 8,12 0,12') },
  'repeats and a spur': { outline: ring('0,0 0,0 5,0 10,0 10,5 25,5 10,5 10,10 0,10 0,0') },
  round: { outline: Array.from({ length: 120 }, (_, i) => [Math.cos(i / 19.1) * 20, Math.sin(i / 19.1) * 20]) },
  line: { outline: ring('0,0 5,5 10,10') },
}

function randomOutline(random, kind) {
  const count = random.int(3, 14)
  // Stars are simple, and points on a grid cross, touch and double back.
  if (kind === 0) return Array.from({ length: count }, () => [random.int(0, 5) * 4, random.int(0, 5) * 4])
  return Array.from({ length: count }, (_, i) => {
    const [radius, angle] = [random.range(3, 16), ((i + random.next()) / count) * 2 * Math.PI]
    return [Math.cos(angle), Math.sin(angle)].map((v) => (kind === 1 ? v * radius : Math.round((v * radius) / 2) * 2))
  })
}

describe('any footprint gives finite, closed geometry within its bounds', () => {
  test.each(Object.keys(SHAPES))('%s', (name) => {
    for (const roof of ROOFS) expect(faultsOf(sitesOf([{ ...SHAPES[name], roof, levels: 2 }]), 0, 24), roof).toEqual([])
  })

  test('random outlines', () => {
    const random = createStream(1, 'outlines')
    for (let i = 0; i < (SOAK ? 3000 : 36); i++) {
      const building = { outline: randomOutline(random, i % 3), roof: ROOFS[i % 4], height: random.range(1, 12) }
      const neighbour = { outline: box(-20, -30, 20, 60) }
      const sites = sitesOf(i % 5 ? [building] : [building, neighbour], [], { seed: i })
      expect.soft(faultsOf(sites, 0, 30), JSON.stringify(building)).toEqual([])
    }
  })

  test.for(['bristol', 'berlin'])('the map of %s', (name, context) => {
    const { buildings } = townFromGeoJSON(corpusFile(context, `maps/${name}.geojson`).toString())
    const sites = sitesOf(buildings)
    for (let i = 0; i < buildings.length; i += SOAK ? 1 : 12)
      expect(faultsOf(sites, i, SOAK ? 100 : 10), `${i}`).toEqual([])
  })
})

test('a ring that meets itself is cut into pieces and courtyards', () => {
  const areas = (name) => footprintsOf(SHAPES[name]).map((rings) => rings.map(areaOf))
  expect(areas('bow tie')).toEqual([[48], [48]])
  expect(areas('keyhole')).toEqual([[576, -64]])
  expect(areas('stray courtyard')).toEqual([[100]])
  expect(areas('line')).toEqual([])
})

test('an outline of very many corners keeps its shape, and a vast one costs no more to list', () => {
  const outline = Array.from({ length: 20_000 }, (_, i) => [Math.cos, Math.sin].map((f) => f((i * Math.PI) / 1e4) * 20))
  const [[walls]] = footprintsOf({ outline })
  expect(walls.length).toBeLessThanOrEqual(400)
  expect(areaOf(walls) / (400 * Math.PI)).toBeCloseTo(1, 1)
  expect(sitesOf([{ outline: box(-5e5, -5e5, 1e6, 1e6), height: 5 }]).heightAt([0, 0])).toBe(5)
})

test('slopes and what they leave cover a footprint exactly, and meet in a ridge where they can', () => {
  const roof = (name) => {
    const [rings] = footprintsOf(SHAPES[name])
    const { sweeps, left, depth } = advance(
      facesOf(rings).map((faces) => faces.map((face) => ({ face, speed: 1 }))),
      6,
    )
    const flat = left.reduce((sum, eaves) => sum + areaOf(ringOf(eaves)), 0)
    const sloped = sweeps.reduce((sum, { outline }) => sum + Math.abs(areaOf(outline)), 0)
    expect(flat + sloped, name).toBeCloseTo(rings.reduce((sum, each) => sum + areaOf(each), 0))
    return [depth, flat].map((value) => Math.round(value * 10) / 10 + 0)
  }
  expect(roof('square')).toEqual([4.5, 0])
  expect(roof('L')).toEqual([4, 0])
  expect(roof('dumbbell')[0]).toBe(1)
  for (const name of ['wedge', 'uneven T', 'courtyards']) roof(name)
})

test("the eaves follow the plan's height, else its levels", () => {
  const [tall, two, five] = sitesOf(
    [{ height: 17 }, { levels: 2 }, { levels: 5 }].map((more) => ({ outline: box(0, 0, 9, 9), ...more })),
  ).all
  expect(tall.eaves).toBe(17)
  expect((five.eaves - two.eaves) / 3).toBeCloseTo(3.1, 0)
})

test('a party wall is blank, and an open one has windows', () => {
  const quads = draw(sitesOf([box(0, -9, 9, 9), box(9, -9, 9, 9)].map((outline) => ({ outline, levels: 3 }))))
  expect(cast(quads, [15, 5, -4.5], [-1, 0, 0]).kind).toBe(KIND.solid)
  expect(cast(quads, [-5, 5, -1.5], [1, 0, 0]).kind).toBe(KIND.windows)
})

test('looks follow the seed and the position, never the index', () => {
  const [house, other] = [{ outline: box(0, 0, 12, 9) }, { outline: box(40, 0, 12, 9) }]
  const look = (sites, index) =>
    draw(sites, index)
      .flatMap(({ data }) => [...data])
      .join()
  expect(look(sitesOf([other, house]), 1)).toBe(look(sitesOf([house]), 0))
  expect(look(sitesOf([house], [], { seed: 2 }), 0)).not.toBe(look(sitesOf([house]), 0))
})

describe('places', () => {
  const places = [
    place('cafe', 4, 6, { name: 'Café Öl' }),
    place('home', 7.9, 0),
    place('pub', 12, 9),
    place('home', 17.6, 0),
  ]
  const sites = sitesOf([{ outline: box(0, -9, 18, 9), levels: 2 }], places)
  const quads = [...draw(sites), ...draw(sites, 0, 'relief')]

  test('each has a clear, recessed doorway at its door', () => {
    places.forEach(({ kind, door }, index) => {
      for (const aside of [-0.35, 0, 0.35]) {
        const hit = cast(quads, [door[0] + aside, 1.9, 3], [0, 0, -1])
        expect(hit).toMatchObject({ place: index, kind: kind === 'home' ? KIND.door : KIND.display })
        expect(hit.point.z).toBeCloseTo(-RECESS)
      }
    })
  })

  test('the ground floor has no gap, and shop windows keep to their frontage', () => {
    for (let x = 0.013; x < 18; x += 0.1)
      for (const y of [0.2, 1.5, 2.9, 3.9])
        expect(cast(quads, [x, y, 3], [0, 0, -1]).point.z).toBeGreaterThan(-RECESS - 0.01)
    const windows = quads.filter(
      ({ kind, place, shape }) => kind === KIND.display && place === 0 && shape[3] === DISPLAY.tables,
    )
    const xs = windows.flatMap(({ corners }) => corners.map(({ x }) => x))
    expect([Math.min(...xs), Math.max(...xs)].map(Math.round)).toEqual([1, 7])
  })

  test('nothing over the pavement is lower than 2.3 m', () => {
    const over = quads.flatMap(({ corners }) => corners).filter(({ z }) => z > 0.45)
    expect(Math.min(...over.map(({ y }) => y))).toBeCloseTo(2.34)
  })

  test('the sign reads from left to right', () => {
    const letters = quads.filter(({ kind, place, corners }) => kind === KIND.letter && place === 0 && corners[0].y < 4)
    letters.sort((a, b) => a.corners[0].x - b.corners[0].x)
    expect(letters.map(({ shape }) => [shape[0], shape[1]])).toEqual([...'CAFEOL'].map(cellOf))
  })

  test('a door in no wall gets a kiosk behind it, unless people walk there', () => {
    const stall = [place('shop', 0, 4)]
    expect(cast(draw(sitesOf([], stall)), [0, 1, 3], [0, 0, -1]).point.z).toBeCloseTo(-RECESS)
    expect(sitesOf([], stall, { corners: ring('-9,-1 9,-1'), walks: [{ from: 0, to: 1, halfWidth: 1 }] }).all).toEqual(
      [],
    )
  })

  test('lights follow opening hours, weekdays and the night', () => {
    const open = new OpenPlaces([{ hours: [{ open: 9, close: 17 }] }, { hours: [{ open: 20, close: 2, days: [4] }] }])
    const at = (hour, day) => (open.update(hour, day), [2, 4].map((i) => open.texture.image.data[i] > 0))
    expect([at(12, 4), at(1, 5), at(1, 6)]).toEqual([
      [true, false],
      [false, true],
      [false, false],
    ])
    expect(litShareAt(21)).toBeGreaterThan(litShareAt(3) * 4)
  })
})

describe('signs', () => {
  test.each([
    ['Bäckerei Größe', 'BACKEREI GROSSE'],
    ['Łódź  Œuf’s №1', "LODZ OEUF'S NO1"],
    ['Sushi 寿司 🍣', 'SUSHI'],
    ['Кафе Пушкин 2', 'CAFE'],
    ['\ue003', 'CAFE'],
    [undefined, 'CAFE'],
  ])('%s is shown as %s', (name, text) => expect(signText({ name, kind: 'cafe' })).toBe(text))

  test('a long name takes two lines, and then loses words', () => {
    expect(setLines('THE RED LION', 5, 0.66).lines).toEqual(['THE RED LION'])
    expect(setLines('THE OLD RED LION', 2, 0.66).lines).toEqual(['THE OLD', 'RED LION'])
    expect(setLines('THE VERY OLD RED LION AND UNICORN', 1.5, 0.66).lines).toEqual(['THE VERY', 'OLD RED'])
  })

  test('every glyph has a cell and a picture of its own', () => {
    const { data, width } = createFontTexture().image
    const pictures = Object.keys(GLYPHS).map((glyph) => {
      const [x, y] = cellOf(glyph).map((cell) => cell * FONT.texels)
      const rows = Array.from({ length: FONT.texels }, (_, row) => [
        ...data.subarray((y + row) * width + x).subarray(0, FONT.texels),
      ])
      expect(Math.min(...rows.flat()), glyph).toBeLessThan(40)
      return rows.join()
    })
    expect(new Set(pictures).size).toBe(pictures.length)
  })
})

describe('streaming', () => {
  function street(allowance) {
    const sites = sitesOf(Array.from({ length: 16 }, (_, i) => ({ outline: box(i * 32 + 8, 0, 8, 8), levels: 2 })))
    const streamer = new Streamer(tilesOf(sites), sites, new PagePool(64 + allowance.shell + allowance.relief), {
      ...allowance,
      mass: 64,
    })
    const reach = { shell: 200, relief: 40 }
    const visit = (x, at = Infinity) =>
      streamer.update(new Vector3(x, 2, 0), reach, Object.assign(new Deadline(), { at }))
    const built = (detail) =>
      streamer.tiles
        .filter((tile) => tile[detail])
        .map(({ x }) => x / 32)
        .sort((a, b) => a - b)
    return { streamer, visit, built }
  }

  test('with no time to spare it builds a slice a frame, and ends with every mass and the near detail', () => {
    const { streamer, visit, built } = street({ shell: 200, relief: 200 })
    let frames = 0
    for (; !streamer.settled; frames++) visit(0, 0)
    expect(frames).toBeGreaterThan(16 * 5)
    expect([built('mass').length, built('shell').length, built('relief')]).toEqual([16, 7, [0, 1]])
    visit(500)
    expect([built('mass').length, built('shell')[0], built('relief')]).toEqual([16, 9, [14, 15]])
  })

  test('a full pool keeps the nearest, shares no page, and rests', () => {
    const { streamer, visit, built } = street({ shell: 16, relief: 1 })
    for (const x of [0, 500, 250, 12, 500]) {
      visit(x)
      const slots = streamer.tiles.flatMap(({ shell }) => shell ?? [])
      expect(new Set(slots.filter((slot) => slot > 0)).size).toBe(slots.length)
      expect(built('shell')).toContain(Math.floor(x / 32))
      expect(built('shell').length).toBeLessThan(7)
    }
    const { loads } = streamer
    visit(505)
    expect([streamer.settled, streamer.loads]).toEqual([true, loads])
  })
})
