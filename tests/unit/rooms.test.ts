import { describe, expect, test } from 'vitest'
import { worldX, worldZ } from '../../src/systems/base/frame.js'
import { createStream } from '../../src/systems/base/random.js'
import { finish } from '../../src/systems/base/work.js'
import { strangerOf } from '../../src/systems/figures/stranger.js'
import { ROLES, spaceFor } from '../../src/systems/gig/stagePlot.js'
import { measureGap } from '../../src/systems/ground/obstacle.js'
import { Obstacles } from '../../src/systems/ground/obstacles.js'
import { shapeAlone } from '../../src/systems/interior/options.js'
import { townFromGeoJSON } from '../../src/systems/plan/geojson/townFromGeoJSON.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'
import { planTown } from '../../src/systems/plan/planTown.js'
import { inRing, inShape } from '../../src/systems/plan/polygon.js'
import { furnish } from '../../src/systems/rooms/furnish/furnish.js'
import { planOf } from '../../src/systems/rooms/furnishedRoom.js'
import { Stance } from '../../src/systems/rooms/people/indoorPerson.js'
import { Usher } from '../../src/systems/rooms/people/usher.js'
import { stageIn } from '../../src/systems/rooms/plan/planPub.js'
import { distanceTo, halfX, halfZ } from '../../src/systems/rooms/plan/roomPlan.js'
import { Ways } from '../../src/systems/rooms/plan/ways.js'
import { Sites } from '../../src/systems/town/buildings/sites.js'
import { TownPremises } from '../../src/systems/town/premises/premises.js'
import { corpusFile } from '../support/corpus.js'
import { parade } from '../support/parade.js'
import { SOAK } from '../support/soak.js'

/** Only what premises read of a layout, which is far quicker than laying out its walks. */
const roughly = (plan) => ({ ...plan, places: plan.places.map((place) => ({ frontage: 0, ...place })), walks: [] })

function premisesOf(layout) {
  const obstacles = new Obstacles()
  const premises = new TownPremises(new Sites(layout, 1), 0, obstacles)
  const isSolid = (x, y, z) => {
    const found = []
    obstacles.near(x, z, 1, found)
    return found.some((solid) => y > solid.bottom && y < solid.top && measureGap(solid, x, z, {}).distance < 0)
  }
  return { premises, obstacles, isSolid }
}

const spotIn = ({ frame }, x, z) => [worldX(frame, x, z), worldZ(frame, x, z)]
const pointsIn = (shape, inset = 0.01) =>
  [0, 0.25, 0.5, 0.75, 1].flatMap((u) =>
    [0, 0.25, 0.5, 0.75, 1].map((v) => {
      const { minX, maxX, minZ, maxZ } = shape
      return spotIn(shape, minX + inset + u * (maxX - minX - 2 * inset), minZ + inset + v * (maxZ - minZ - 2 * inset))
    }),
  )

/** Opens every room, checks that each lies in its building, apart and hollow, and returns the share of trades that have one. */
function survey(layout) {
  const { premises, obstacles, isSolid } = premisesOf(layout)
  const before = obstacles.size
  const trades = layout.places.filter(({ kind }) => kind !== 'home')
  const rooms = trades.map(({ id }) => ({ id, ...premises.shapeOf(id) })).filter((room) => room.frame)
  const shuts = rooms.map(({ id }) => premises.open(id))
  const rings = rooms.map((room) => [0, 4, 24, 20].map((i) => pointsIn(room)[i]))
  const faults = rooms.flatMap((room, i) => {
    const points = pointsIn(room)
    const building = layout.buildings.find((one) => inShape(points[12], one))
    const solidAt = (x, y, z) => isSolid(spotIn(room, x, z)[0], y, spotIn(room, x, z)[1])
    return Object.entries({
      outside: !building || !points.every((point) => inShape(point, building)),
      overlaps: rings.some((ring, j) => j !== i && points.some((point) => inRing(point, ring))),
      solid: points.some(([x, z]) => isSolid(x, 1, z)) || solidAt(0, 1, room.minZ / 2),
      unwalled:
        !solidAt(room.minX - 0.05, 1, 2) || !solidAt(room.maxX + 0.05, 1, 2) || !solidAt(0, 1, room.maxZ + 0.05),
      roofless: !solidAt(0, room.height + 0.1, 2) || !solidAt(0, room.door.height + 0.1, room.minZ / 2),
    }).flatMap(([fault, found]) => (found ? [`${room.id} ${fault}`] : []))
  })
  expect(faults).toEqual([])
  for (const shut of shuts) shut()
  expect(obstacles.size).toBe(before)
  expect(rooms.filter((room) => !isSolid(pointsIn(room)[12][0], 1, pointsIn(room)[12][1]))).toEqual([])
  return rooms.length / trades.length
}

describe('the room behind a door', () => {
  test('every trade of a seeded town has one, inside its walls', () => {
    expect(survey(roughly(planTown({ seed: 3, size: 100 })))).toBe(1)
  })

  test.runIf(SOAK).for(['berlin', 'bristol'])('most of those of %s have one', (name, context) => {
    const plan = townFromGeoJSON(corpusFile(context, `maps/${name}.geojson`).toString())
    expect(survey(layOut(plan))).toBeGreaterThan(0.9)
  })

  test('places that share a building share its floor, round a courtyard and at a corner', () => {
    const ring = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]))
    const place = (id, kind, x, z, facing) => ({ id, kind, door: [x, z], facing, frontage: 5 })
    const layout = roughly({
      buildings: [
        { outline: ring(0, 0, 0, -24, 26, -24, 24, 0), holes: [ring(8, -7, 16, -7, 16, -16, 8, -16)], levels: 3 },
      ],
      places: [
        ...[4, 10, 15, 20].map((x) => place(`south ${x}`, 'shop', x, 0, Math.PI)),
        place('west', 'pub', 0, -8, Math.PI / 2),
      ],
    })
    expect(survey(layout)).toBe(1)
  })

  test('a shed, a kiosk and an unknown id have none, and a room opened twice stays open until both let go', () => {
    const plan = parade()
    plan.buildings[2].height = 2.2
    plan.places.push({ id: 'kiosk', kind: 'shop', door: [0, 9], facing: 0 })
    const { premises, isSolid } = premisesOf(layOut(plan))
    expect(['the cafe', 'kiosk', 'nowhere'].map((id) => premises.shapeOf(id))).toEqual([null, null, null])
    const [first, second] = [premises.open('the shop'), premises.open('the shop')]
    first()
    first()
    expect(isSolid(0, 1, -10)).toBe(false)
    second()
    expect(isSolid(0, 1, -10)).toBe(true)
  })

  test('a seeded town has a pub, and three venues, whose stage takes a four-piece band', () => {
    const need = spaceFor(ROLES)
    for (let seed = 1; seed <= (SOAK ? 200 : 4); seed++) {
      const plan = planTown({ seed })
      const { premises } = premisesOf(roughly(plan))
      const fit = plan.places.filter(({ id, kind }) => {
        const shape = (kind === 'pub' || kind === 'venue') && premises.shapeOf(id)
        const stage = shape && stageIn(shape)
        return stage && stage.width >= need.width && stage.depth >= need.depth
      })
      expect(
        fit.map(({ kind }) => kind),
        `seed ${seed}`,
      ).toContain('pub')
      expect(fit.length, `seed ${seed}`).toBeGreaterThanOrEqual(3)
    }
  })
})

/** The least and the greatest that are allowed, and others at random with the door off the middle. */
function* shapes(count) {
  const random = createStream(1, 'shapes')
  const sized = (...size) => shapeAlone({ size }, () => 0)
  yield sized(4, 2.6, 5)
  yield sized(5, 2.6, 6)
  yield sized(16, 6, 20)
  for (let i = 0; i < count; i++) {
    const shape = sized(random.range(4, 11), random.range(2.6, 3.7), random.range(5, 13))
    const shift = random.range(-1, 1) * (shape.maxX - 0.75)
    yield { ...shape, minX: shape.minX + shift, maxX: shape.maxX + shift, windows: [] }
  }
}

describe.each(['shop', 'cafe', 'pub'])('a seeded %s', (kind) => {
  test('has furniture that fits, and marks that are clear and can be walked to', () => {
    for (const shape of shapes(SOAK ? 300 : 8)) {
      const { minX, maxX, minZ, maxZ } = shape
      const { pieces, marks } = planOf({ shape, contents: kind, seed: String(maxZ) }, 7)
      const ways = new Ways(shape, pieces)
      const gapAt = ({ x, z }) => Math.min(...pieces.map((piece) => distanceTo(piece, x, z)))
      const ahead = ({ x, z, heading }, metres) => ({
        x: x - Math.sin(heading) * metres,
        z: z - Math.cos(heading) * metres,
      })
      const meet = (a, b) =>
        Math.abs(a.x - b.x) < halfX(a) + halfX(b) - 1e-3 && Math.abs(a.z - b.z) < halfZ(a) + halfZ(b) - 1e-3
      const inside = (piece) =>
        Math.min(piece.x - minX, maxX - piece.x) > halfX(piece) - 1e-3 &&
        Math.min(piece.z - minZ, maxZ - piece.z) > halfZ(piece) - 1e-3
      const { counter, browse, watch } = marks
      const checks = {
        inside: pieces.every(inside),
        apart: pieces.every((a, i) => !pieces.slice(0, i).some((b) => meet(a, b))),
        clear: [...browse, ...watch, counter ?? []].flat().every((mark) => gapAt(mark) > 0.3),
        reached: browse.every((mark) => ways.reaches(mark)),
        facing: [...browse, counter ?? []].flat().every((mark) => gapAt(ahead(mark, 0.6)) === 0),
        kept: counter !== null,
      }
      const failed = Object.keys(checks).filter((name) => !checks[name])
      expect(failed, JSON.stringify([minX, maxX, maxZ])).toEqual([])
    }
  })

  test('is one mesh within its walls, the same for a seed and not for another', () => {
    const shape = shapeAlone({ place: kind }, () => 0)
    const build = (seed) => {
      const spec = { shape, contents: kind, seed, name: '', alone: false }
      return finish(furnish(spec, kind, planOf(spec, 7), createStream(7, seed)))
    }
    const [geometry, again, other] = ['a', 'a', 'b'].map(build)
    const bytes = ({ attributes }) => Buffer.from(attributes.color.array.buffer)
    expect(bytes(geometry).equals(bytes(again))).toBe(true)
    expect(bytes(geometry).equals(bytes(other))).toBe(false)
    for (const { array } of Object.values(geometry.attributes)) expect(array.every(Number.isFinite)).toBe(true)
    geometry.computeBoundingBox()
    const { min, max } = geometry.boundingBox
    const beyond = [shape.minX - min.x, max.x - shape.maxX, -min.y, max.y - shape.height, -min.z, max.z - shape.maxZ]
    expect(Math.max(...beyond)).toBeLessThan(0.05)
    expect(geometry.index.count / 3).toBeLessThan(120_000)
  })
})

test('of six who come in, three get a mark each and the rest dissolve at the door, to which all return in time', () => {
  const shape = shapeAlone({ size: [8, 3.3, 9] }, () => 0)
  const { pieces, marks } = planOf({ shape, contents: 'shop', seed: 'a' }, 7)
  const usher = new Usher({ ...shape, marks }, pieces)
  const visitors = []
  for (let i = 0; i < 6; i++) {
    const guest = { ...strangerOf(7, `guest ${i}`), since: 2 * i, until: 40 + 2 * i }
    visitors.push(usher.admit(guest, visitors, guest.since))
  }
  const at = (time) => visitors.map((one) => one.stand(time(one.guest), new Stance()))
  expect(at(() => 25).map(({ presence, doing }) => presence > 0 && doing)).toEqual([
    ...Array(3).fill('browsing'),
    ...Array(3).fill(false),
  ])
  for (const end of ['since', 'until'])
    for (const { x, z, presence } of at((guest) => guest[end]))
      expect([x, z, presence]).toEqual([0, 0.6, 1].map((value) => expect.closeTo(value)))
})
