import {
  Crowd,
  Film,
  FlightDirector,
  FlightPath,
  Location,
  Megacity,
  Player,
  Pursuit,
  Terrain,
  useCrowd,
} from 'backlot'
import { Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { least, most, refusal, watched } from '../support/camera.js'
import { SOAK } from '../support/soak.js'

const KINDS = ['unitArrive', 'dodge', 'shotHit', 'unitCrash']
const STILL = { camera: { position: [0, 2, 0], target: [0, 2, -10] } }
const told = ({ events }) => events.filter(({ kind }) => KINDS.includes(kind))
const chaseOf = ({ world }) => [...world.stage.features].find((feature) => feature.chase).chase
const about = (seen) => chaseOf(seen).craft.filter(({ state }) => state !== 'away')

const city = (
  <>
    <Megacity />
    <FlightPath />
    <Pursuit />
  </>
)

/** Calls back after each fixed step with every craft that is about. */
function eachCraft(seen, look) {
  seen.world.scheduler.add('simulate', () => about(seen).forEach(look), { order: 100 })
}

test('a flight that turns and dodges gets the same events at 30, 60 and 144 Hz', async () => {
  const films = []
  for (const rate of [30, 60, 144]) {
    const seen = await watched(
      <>
        {SOAK && <Megacity />}
        <FlightPath />
        <FlightDirector />
        <Pursuit />
      </>,
    )
    await seen.run(SOAK ? 120 : 14, rate)
    films.push(told(seen))
  }
  expect(films[0].length).toBeGreaterThan(10)
  expect(films.slice(1)).toEqual([films[0], films[0]])
})

test('a flight down the avenues is chased in the picture, and clear of the towers', async () => {
  const seen = await watched(city)
  const [depths, angles] = [[], []]
  const { airspace, flown } = seen.world.scope
  eachCraft(seen, ({ position, state, age }) => {
    depths.push(Math.max(airspace.topAt(position.x, position.z, 1), 0) - position.y)
    if (state === 'flying' && age > 3) angles.push(position.clone().sub(flown.position).angleTo(flown.forward))
  })
  await seen.run(SOAK ? 600 : 23, 10)
  expect(new Set(told(seen).map(({ kind }) => kind))).toEqual(new Set(KINDS))
  expect(new Set(told(seen).map(({ unit }) => unit))).toEqual(new Set(['Drone', 'Kestrel', 'Osprey', 'Harrier']))
  expect(most(depths)).toBeLessThan(0)
  expect(angles.filter((angle) => angle < 0.75).length / angles.length).toBeGreaterThan(0.97)

  const hits = told(seen).filter(({ target }) => target === 'building')
  expect(hits.length).toBeGreaterThan(5)
  for (const {
    position: [x, y, z],
    radius,
  } of hits) {
    expect(airspace.topAt(x, z, 1)).toBeGreaterThan(y - 1)
    // Nobody in the street runs from what is far above it.
    if (y > 20) expect(radius).toBe(0)
  }
})

test('seeds give other waves, and units their own call signs; with none the drone comes alone, again and again', async () => {
  const film = async (props, seconds) => {
    const seen = await watched(<Pursuit {...props} />, STILL)
    await seen.run(seconds, 10)
    return told(seen)
  }
  const own = await film({ units: ['Blue 1'] }, 12)
  expect(own.filter(({ kind }) => kind === 'unitArrive')).toMatchObject([
    { unit: 'Drone', hostile: true },
    { unit: 'Blue 1', hostile: false },
  ])
  expect(await film({ units: ['Blue 1'], seed: 2 }, 12)).not.toEqual(own)
  const alone = await film({ units: [] }, 45)
  expect(alone.every(({ hostile }) => hostile)).toBe(true)
  expect(alone.filter(({ kind }) => kind === 'unitArrive').length).toBeGreaterThan(1)
})

test('round a player between two walls on a slope, 100 km out, craft keep out of both and never jump', async () => {
  const slope = (x, z) => 20 + 0.2 * Math.sin(x) + 6 * Math.sin(z / 25)
  const wall = (x) => ({
    outline: [
      [x, -60],
      [x, 60],
    ],
    radius: 2,
    top: 45,
  })
  const seen = await watched(
    <>
      <Terrain heightAt={slope} />
      <Player position={[100_000, 0]} />
      <Pursuit />
    </>,
  )
  for (const x of [99_992, 100_008]) seen.world.scope.obstacles.add(wall(x))
  const [heights, gaps, speeds] = [[], [], []]
  eachCraft(seen, ({ position: { x, y, z }, velocity, state }) => {
    heights.push(y - seen.world.scope.ground.heightAt(x, z))
    if (y < 45 && Math.abs(z) < 60) gaps.push(Math.abs(Math.abs(x - 100_000) - 8) - 2)
    if (state === 'flying') speeds.push(velocity.length())
  })
  await seen.run(SOAK ? 200 : 22, 10)
  expect(least(heights)).toBeGreaterThan(0.8)
  expect(least(gaps)).toBeGreaterThan(2)
  expect(most(speeds)).toBeLessThan(45)
  expect(
    most(
      told(seen)
        .filter(({ kind }) => kind === 'dodge')
        .map(({ radius }) => radius),
    ),
  ).toBeGreaterThan(10)
})

test('threat, the grade and the camera answer with no wiring, and when it is turned off the craft peel away', async () => {
  const tree = (active) => (
    <>
      <Pursuit active={active} />
      <FlightDirector />
    </>
  )
  const seen = await watched(tree(false), STILL)
  const { conductor, threat } = seen.world
  threat.getState().set({ target: 0.1, table: [{ at: 0 }] })
  await seen.run(2, 10)
  expect(told(seen)).toEqual([])

  await seen.rerender(tree(true))
  const fringes = []
  seen.world.scheduler.add('render', () => fringes.push(conductor.multipliers.aberration))
  await seen.run(12, 20)
  expect(conductor.threat).toBeGreaterThan(0.4)
  expect(threat.getState().target).toBe(0.1)
  expect(most(fringes)).toBeGreaterThan(3)
  const dodge = seen.events.find(({ kind }) => kind === 'dodge')
  const answer = seen.events.find(({ kind, tick }) => kind === 'manoeuvre' && tick >= dodge.tick)
  expect(answer).toMatchObject({ manoeuvre: 'bank', side: -Math.sign(dodge.dir[0]) })
  expect(answer.tick - dodge.tick).toBeLessThan(2)

  await seen.rerender(tree(false))
  const last = new Map()
  eachCraft(seen, (craft) => last.set(craft, craft.position.length()))
  await seen.run(1, 10)
  expect(about(seen).map(({ size }) => size)).toEqual([1, 1, 1, 1])
  const count = told(seen).length
  await seen.run(15, 10)
  expect(about(seen)).toEqual([])
  expect(least([...last.values()])).toBeGreaterThan(120)
  expect(
    told(seen)
      .slice(count)
      .filter(({ kind }) => kind !== 'shotHit'),
  ).toEqual([])
  expect(conductor.threat).toBe(0.1)

  threat.getState().set({ alarm: 0 })
  await seen.rerender(tree(true))
  await seen.run(6, 10)
  expect(conductor.threat).toBe(0.1)
})

test('a cut in place leaves it playing; a jump, and a way back to its location, begin a new wave', async () => {
  const seen = await watched(
    <Film location="here">
      <Location name="here">
        <Pursuit />
      </Location>
      <Location name="there" />
    </Film>,
    STILL,
  )
  await seen.run(5, 10)
  seen.director.cut()
  await seen.run(0.3, 10)
  expect(about(seen)).toMatchObject([{ age: expect.closeTo(4.9, 0) }])

  seen.scene.camera.position.x += 12
  seen.director.cut()
  await seen.run(0.1, 10)
  expect(about(seen)).toEqual([])
  await seen.run(4, 10)
  expect(about(seen)[0].position.distanceTo(new Vector3(12, 2, -9))).toBeLessThan(7)

  seen.film.go('there', 'warp')
  await seen.run(0.5, 10)
  expect(about(seen)).toMatchObject([{ state: 'leaving' }])
  await seen.run(14, 10)
  seen.film.go('here', 'cut')
  await seen.run(5, 10)
  seen.film.go('there', 'cut')
  const count = told(seen).length
  await seen.run(5, 10)
  expect(told(seen)).toHaveLength(count)
  seen.film.go('here', 'cut')
  await seen.run(1, 10)
  expect(told(seen).slice(count)).toMatchObject([{ kind: 'unitArrive', unit: 'Drone' }])
})

test.each([
  [{ active: 'yes' }, '<Pursuit>: active is "yes". Give true or false.'],
  [{ units: ['a', 'b', 'c', 'd', 'e'] }, 'units.length is 5. The limit is 4.'],
  [{ units: ['a', 'a'] }, 'units[1] is "a". Another craft has that call sign.'],
  [{ seed: NaN }, 'seed is NaN'],
])('%j is refused', async (props, message) => {
  expect(await refusal(<Pursuit {...props} />)).toContain(message)
})

test('people near a player look and run, with no wiring', async () => {
  const asked = {}
  const Ask = () => void Object.assign(asked, { crowd: useCrowd() })
  // prettier-ignore
  const tree = (active) => (
    <>
      <Crowd streets={[[[-60, -8], [60, -8]]]} density={0.2} steady />
      <Player />
      <Pursuit active={active} />
      <Ask />
    </>
  )
  const seen = await watched(tree(false))
  const doings = async () => (await seen.run(3, 10), asked.crowd.near(0, 0, 25).map(({ doing }) => doing))
  expect(await doings()).toEqual(expect.not.arrayContaining(['fleeing']))
  await seen.rerender(tree(true))
  expect(await doings()).toContain('fleeing')
})
