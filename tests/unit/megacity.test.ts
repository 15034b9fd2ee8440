import { PerspectiveCamera } from 'three/webgpu'
import { expect, test } from 'vitest'
import { AIR_LANE_OFFSET, AIR_LANES, PIECE_FLOATS, WARD } from '../../src/shaders/megacity/layout.js'
import { Deadline } from '../../src/systems/base/deadline.js'
import { createStream } from '../../src/systems/base/random.js'
import { CityAirspace } from '../../src/systems/megacity/airspace.js'
import { CityPlan } from '../../src/systems/megacity/plan.js'
import { Skyline } from '../../src/systems/megacity/skyline.js'
import { CAPACITIES, Ward } from '../../src/systems/megacity/ward.js'
import { View } from '../../src/systems/stage/view.js'
import { SOAK } from '../support/soak.js'

const CITIES = [
  [1, 1, 0.8],
  [2, 2, 1],
  ...(SOAK ? Array.from({ length: 20 }, (_, i) => [i + 3, 0.25 + (i % 8) / 4, 1]) : []),
]

function lookDownOn(x, z) {
  const camera = new PerspectiveCamera(90, 1, 1, 9000)
  camera.position.set(x, 5000, z)
  camera.lookAt(x, 0, z - 1)
  const view = new View()
  view.update(camera, 540, () => 0)
  return view
}

/** The bounds of the instances that are sent to the GPU for the city round a point, in world space. */
function drawnRound(skyline, x, z, reach) {
  const view = lookDownOn(x, z)
  skyline.update(view, reach, Infinity, new Deadline())
  return [skyline.boxes, skyline.prisms].flatMap(({ list, geometry }) =>
    Array.from({ length: geometry.instanceCount }, (_, i) => {
      const [x, z, bottom, top, halfX, halfZ, taperX, taperZ] = list.data.subarray(
        i * PIECE_FLOATS,
        i * PIECE_FLOATS + 8,
      )
      const [wide, deep] = [halfX * Math.max(taperX, 1), halfZ * Math.max(taperZ, 1)]
      return { x: x + view.origin.x, z: z + view.origin.z, bottom, top, wide, deep }
    }),
  )
}

function fly(airspace, seconds, name = 'route') {
  const route = airspace.route(createStream(1, name))
  return Array.from({ length: (seconds * airspace.pace) / 2 }, () => route.next().value)
}

test.each(CITIES)('an hour of flight keeps 12 m from all that is drawn, under open sky (city %i)', (...city) => {
  const plan = new CityPlan(...city)
  const skyline = new Skyline(plan)
  let [nearest, pieces] = [Infinity, []]
  fly(new CityAirspace(plan), 3600).forEach(({ x, y, z }, i) => {
    if (i % 100 === 0)
      pieces = drawnRound(skyline, x, z, 250).filter((p) => Math.hypot(p.x - x, p.z - z) < 250 + p.wide + p.deep)
    for (const piece of pieces) {
      // Each piece counts as reaching down to the ground.
      const offX = Math.max(Math.abs(x - piece.x) - piece.wide, 0)
      const offZ = Math.max(Math.abs(z - piece.z) - piece.deep, 0)
      nearest = Math.min(nearest, Math.sqrt(offX ** 2 + offZ ** 2 + Math.max(y - piece.top, 0) ** 2))
    }
  })
  expect(nearest).toBeGreaterThan(12)
  expect(nearest).toBeLessThan(30)
})

test('the flight is even and smooth, changes height, and keeps out of the air lanes', () => {
  const points = fly(new CityAirspace(new CityPlan(1, 1, 0.8)), 1200)
  const offLane = (at) => Math.abs(Math.abs(at - Math.round(at / WARD) * WARD) - AIR_LANE_OFFSET)
  const seen = { short: Infinity, long: 0, radius: Infinity, lane: Infinity, low: Infinity, high: 0 }
  for (let i = 2; i < points.length; i++) {
    const [a, b, c] = points.slice(i - 2, i + 1)
    const step = Math.hypot(c.x - b.x, c.y - b.y, c.z - b.z)
    const lane = Math.hypot(Math.min(offLane(c.x), offLane(c.z)), Math.min(...AIR_LANES.map((y) => Math.abs(y - c.y))))
    seen.short = Math.min(seen.short, step)
    seen.long = Math.max(seen.long, step)
    seen.radius = Math.min(seen.radius, 4 / Math.hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y, a.z - 2 * b.z + c.z))
    seen.lane = Math.min(seen.lane, lane)
    seen.low = Math.min(seen.low, c.y)
    seen.high = Math.max(seen.high, c.y)
  }
  expect(seen.short).toBeGreaterThan(1.9)
  expect(seen.long).toBeLessThan(2.2)
  expect(seen.radius).toBeGreaterThan(100)
  expect(seen.radius).toBeLessThan(200)
  expect(seen.lane).toBeGreaterThan(15)
  expect([seen.low, seen.high]).toEqual([70, 250])
})

test.each([0, 100_000])('topAt covers what is drawn and no more, %i m out', (out) => {
  const plan = new CityPlan(5, 1, 0.8)
  const airspace = new CityAirspace(plan)
  const pieces = drawnRound(new Skyline(plan), out, -out, 1100)
  const random = createStream(1, 'points')
  const tops = Array.from({ length: 300 }, () => {
    const [x, z, reach] = [out + random.range(-600, 600), random.range(-600, 600) - out, random.pick([0, 15, 120])]
    const off = (p) => Math.hypot(Math.max(Math.abs(x - p.x) - p.wide, 0), Math.max(Math.abs(z - p.z) - p.deep, 0))
    const top = Math.max(...pieces.filter((piece) => off(piece) <= reach).map((piece) => piece.top))
    expect(airspace.topAt(x, z, reach)).toBe(top)
    return top
  })
  expect(tops).toContain(-Infinity)
  expect(Math.max(...tops)).toBeGreaterThan(100)
  expect(airspace.topAt(out, -out, 5000)).toBeGreaterThanOrEqual(Math.max(...pieces.map((piece) => piece.top)))
})

test('a key gives one city, whatever was seen before, and another key another', () => {
  const [fresh, travelled, other] = [7, 7, 8].map((key) => new Skyline(new CityPlan(key, 1, 0.8)))
  drawnRound(travelled, WARD * 32, 0, 600)
  const city = drawnRound(fresh, 0, 0, 600)
  expect(drawnRound(travelled, 0, 0, 600)).toEqual(city)
  expect(drawnRound(other, 0, 0, 600)).not.toEqual(city)

  const airspace = new CityAirspace(new CityPlan(7, 1, 0.8))
  expect(fly(airspace, 200).at(-1)).toEqual(fly(airspace, 200).at(-1))
  expect(fly(airspace, 200, 'other').at(-1)).not.toEqual(fly(airspace, 200).at(-1))
})

test.each([0.25, 1, 2])('at a height of %f, landmarks stand where they say and every ward fits', (height) => {
  for (let key = 0; key < 6; key++) {
    const plan = new CityPlan(key, height, 1)
    for (const { position, radius } of plan.landmarks())
      expect(new CityAirspace(plan).topAt(position.x, position.z, 20)).toBeCloseTo(radius / 0.4, 1)
    const ward = new Ward(true)
    for (let i = 0; i < 144; i++) {
      plan.fill(ward, (i % 12) - 6, Math.floor(i / 12) - 6)
      expect(ward.top).toBeLessThanOrEqual(plan.ceiling)
      expect(ward.counts.every((count, list) => count < CAPACITIES[list])).toBe(true)
      const upright = (data, list) =>
        Array.from({ length: ward.counts[list] }).every(
          (_, n) => data[n * PIECE_FLOATS + 3] > data[n * PIECE_FLOATS + 2],
        )
      expect(ward.lists.slice(0, 3).every(upright)).toBe(true)
    }
  }
})

test('with no time to spare, wards still arrive one a frame', () => {
  const skyline = new Skyline(new CityPlan(1, 1, 0.8))
  const spent = Object.assign(new Deadline(), { at: 0 })
  const waiting = [0, 1].map(() => (skyline.update(lookDownOn(0, 0), 1000, 1000, spent), skyline.pending))
  expect(waiting[0]).toBeGreaterThan(10)
  expect(waiting[1]).toBe(waiting[0] - 1)
})
