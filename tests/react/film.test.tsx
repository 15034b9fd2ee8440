import { OrbitControls } from '@react-three/drei'
import {
  composeItinerary,
  Film,
  FlightDirector,
  FlightPath,
  Location,
  Megacity,
  Sky,
  Terrain,
  useEvent,
  useGround,
  useTick,
  Weather,
} from 'backlot'
import { use } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { jolt, least, most, refusal, velocities, watched } from '../support/camera.js'
import { SOAK } from '../support/soak.js'

const hills = (x, z) => 10 * Math.sin(x / 40) * Math.cos(z / 50)
const STILL = { position: [0, 2, 0], target: [0, 2, -1] }

function Counter({ seen }) {
  const ground = useGround()
  const note = (values) => Object.assign(seen, values)
  useTick('simulate', () => note({ steps: seen.steps + 1 }))
  useTick('update', () => note({ height: ground.heightAt(0, 0) }))
  useEvent('gust', () => note({ gusts: seen.gusts + 1 }))
  return null
}

const counts = () => ({ steps: 0, gusts: 0 })

const three = (props, inside = {}) => (
  <Film {...props}>
    {['a', 'b', 'c'].map((name, i) => (
      <Location key={name} name={name} camera={{ position: [i * 100, 2, 0], target: [i * 100, 2, -1] }}>
        {inside[name]}
      </Location>
    ))}
  </Film>
)

const worlds = (props) => (
  <>
    <Film {...props}>
      <Location name="meadow">
        <Terrain heightAt={hills} distance={40} />
        <FlightPath />
      </Location>
      <Location name="city">
        <Megacity />
        <FlightPath />
      </Location>
    </Film>
    <FlightDirector />
  </>
)

describe('locations', () => {
  test('each has its own ground, sky and weather, and only the current one ticks, hears and shows', async () => {
    const [a, b] = [counts(), counts()]
    const tree = (location) => (
      <>
        <Sky hour={9} />
        {three(
          { location, transition: 'cut' },
          {
            a: (
              <>
                <Terrain heightAt={() => 1} distance={20} />
                <Counter seen={a} />
                <mesh name="in a" />
              </>
            ),
            b: (
              <>
                <Terrain heightAt={() => -5} distance={20} />
                <Counter seen={b} />
                <Sky hour={23} dayLength={240} />
                <Weather state="rain" />
              </>
            ),
          },
        )}
      </>
    )
    const { run, world, rerender, scene } = await watched(tree('a'))
    const stay = async () => {
      world.events.emit({ kind: 'gust' })
      await run(1)
      const shown = []
      scene.scene.traverseVisible(({ name }) => shown.push(name))
      return [world.climate.hour, world.climate.rain > 0, shown.includes('in a')]
    }
    expect(await stay()).toEqual([9, false, true])
    expect([a, b]).toEqual([
      { steps: 60, gusts: 1, height: 1 },
      { steps: 0, gusts: 0, height: -5 },
    ])
    await rerender(tree('b'))
    expect(await stay()).toEqual([expect.closeTo(23.1), true, false])
    await rerender(tree('a'))
    expect(await stay()).toEqual([9, false, true])
    await rerender(tree('b'))
    expect(await stay()).toEqual([expect.closeTo(23.2), true, false])
    expect([a.steps, b.steps, a.gusts, b.gusts]).toEqual([120, 120, 2, 2])
    expect(world.scope.ground.present).toBe(false)
  })

  test('each keeps the camera as it was left, and its controls their target', async () => {
    const seen = await watched(
      <>
        <OrbitControls makeDefault target={[0, 2, -1]} />
        {three({ itinerary: false })}
      </>,
    )
    seen.scene.camera.position.set(0, 2, 9)
    seen.film.go('b', 'cut')
    expect([...(await seen.run(0.1))[0].position]).toEqual([100, 2, 0].map((metres) => expect.closeTo(metres)))
    expect([...seen.get().controls.target]).toEqual([100, 2, -1])
    seen.film.go('a', 'cut')
    expect([...(await seen.run(0.1))[0].position]).toEqual([0, 2, 9].map((metres) => expect.closeTo(metres)))
  })

  test('the pointer finds nothing in one that is hidden', async () => {
    const { get, scene } = await watched(three({ location: 'a' }, { a: <mesh name="a!" />, b: <mesh name="b!" /> }))
    const hits = ['a!', 'b!'].map((name) => ({ object: scene.scene.getObjectByName(name) }))
    expect(get().events.filter(hits, get())).toEqual([hits[0]])
  })

  test('one that is unmounted while current gives way to the first, and a film leaves nothing behind', async () => {
    const tree = (names) => (
      <Film itinerary={false}>
        {names.map((name) => (
          <Location key={name} name={name}>
            <Sky />
          </Location>
        ))}
      </Film>
    )
    const seen = await watched(null)
    const left = () => [seen.world.stage.features.size, seen.scene.scene.children.length]
    const before = left()
    await seen.rerender(tree(['a', 'b']))
    seen.film.go('b', 'fade')
    await seen.run(3)
    expect(seen.film).toMatchObject({ location: 'b', destination: null })
    await seen.rerender(tree(['a']))
    await seen.run(0.1)
    expect(seen.film.location).toBe('a')
    await seen.rerender(null)
    expect([left(), seen.film.location]).toEqual([before, null])
  })
})

describe('a transition', () => {
  test('climbs, widens, arrives from far above looking down, and has no jump at either hand-over; the way back too', async () => {
    const onArrive = vi.fn()
    const seen = await watched(worlds({ itinerary: false, onArrive }))
    for (const [to, height] of [
      ['city', 2000],
      ['meadow', 3],
    ]) {
      const before = await seen.run(1)
      seen.film.go(to)
      const frames = [...before.slice(1), ...(await seen.run(14.5))]
      const [taken, given] = [frames.findIndex(({ owned }) => owned), frames.findLastIndex(({ owned }) => owned)]
      const swap = frames.findIndex(({ quaternion }, i) => i > 0 && quaternion.angleTo(frames[i - 1].quaternion) > 1)
      expect(frames[swap - 1].position.y).toBeGreaterThan(1000)
      expect(frames[swap - 1].fov).toBeGreaterThan(95)
      expect(frames[swap].position.y).toBeGreaterThan(height)
      for (const joint of [taken, given]) {
        const usual = jolt(joint === taken ? frames.slice(0, taken) : frames.slice(given + 2))
        expect(jolt(frames.slice(joint - 3, joint + 4)).linear).toBeLessThan(usual.linear + 0.1)
        expect(jolt(frames.slice(joint - 3, joint + 4)).angular).toBeLessThan(usual.angular + 0.01)
        expect(frames[joint].fov).toBeCloseTo(50, 2)
      }
      for (const part of [frames.slice(0, swap - 30), frames.slice(swap + 40)])
        expect(jolt(part).angular).toBeLessThan(0.12)
      expect(onArrive).toHaveBeenLastCalledWith(to)
    }
  })

  test("suspends the host's controls, without stopping them dead, and hands them back", async () => {
    const seen = await watched(
      <>
        <OrbitControls makeDefault autoRotate autoRotateSpeed={6} enableDamping={false} />
        {three({ itinerary: false })}
      </>,
    )
    const before = await seen.run(1)
    seen.film.go('b')
    const after = await seen.run(0.2)
    const [was, now] = velocities([...before.slice(-2), after[0]]).map(({ linear }) => linear)
    expect(now.distanceTo(was) / was.length()).toBeLessThan(0.05)
    expect(seen.get().controls.enabled).toBe(false)
    await seen.run(13.2)
    expect([seen.get().controls.enabled, seen.director.ownsCamera]).toEqual([true, false])
  })

  test('that is asked for during another goes there instead, or turns round with no jump', async () => {
    const onArrive = vi.fn()
    const seen = await watched(three({ itinerary: false, onArrive }))
    seen.film.go('b')
    await seen.run(2)
    seen.film.go('c')
    await seen.run(7)
    expect(seen.film).toMatchObject({ location: 'c', destination: 'c' })
    const falling = await seen.run(0.5)
    seen.film.go('a')
    const frames = [...falling, ...(await seen.run(4))]
    expect(jolt(frames.slice(25, 35)).linear).toBeLessThan(jolt(falling).linear + 0.1)
    await seen.run(10)
    expect(onArrive.mock.calls).toEqual([['a']])
    expect([...seen.frames.at(-1).position]).toEqual([0, 2, 0])
  })

  test('to a location that is still loading waits under the veil', async () => {
    let resolve
    const promise = new Promise((done) => (resolve = done))
    const Slow = () => (use(promise), null)
    const seen = await watched(three({ itinerary: false }, { b: <Slow /> }))
    expect(seen.world.status.getState().ready).toBe(true)
    seen.film.go('b')
    const waiting = (await seen.run(30, 10)).slice(-100)
    expect(least(waiting.map(({ position }) => position.y))).toBeGreaterThan(300)
    expect(seen.scene.scene.getObjectByName('Veil').visible).toBe(true)
    resolve()
    for (let i = 0; i < 200 && seen.film.destination; i++)
      await seen.run(0.1, 10).then(() => new Promise((done) => setTimeout(done, 2)))
    expect(seen.film).toMatchObject({ location: 'b', destination: null })
    expect(seen.scene.scene.getObjectByName('Veil').visible).toBe(false)
  })

  test('is a fade under calm', async () => {
    const seen = await watched(three({ itinerary: false }), { calm: true, camera: STILL })
    seen.film.go('b')
    const frames = await seen.run(2.2)
    expect(new Set(frames.map(({ position, fov }) => `${[...position]} ${fov}`))).toEqual(
      new Set(['0,2,0 50', '100,2,0 50']),
    )
    expect(seen.film).toMatchObject({ location: 'b', destination: null })
  })
})

describe('an itinerary', () => {
  const beats = [
    {
      duration: 1,
      threat: 0.6,
      speed: 'fast',
      cues: [
        { at: 0.5, event: { kind: 'gust' } },
        { at: 0.2, manoeuvre: { kind: 'bank' } },
      ],
    },
    {
      duration: 1,
      location: 'b',
      transition: 'fade',
      shot: { kind: 'frame', subject: [100, 2, -30] },
      data: { line: 3 },
    },
    { duration: 1, location: 'a', transition: 'cut' },
  ]

  test('plays its beats, cues, threat and speed, and stops when it says', async () => {
    const seen = await watched(three({ itinerary: { version: 1, beats, end: 'stop' } }))
    await seen.run(0.9)
    expect(seen.film).toMatchObject({ index: 0, beat: beats[0], location: 'a' })
    expect(seen.events.map(({ kind, tick }) => [kind, tick])).toEqual([
      ['manoeuvre', 12],
      ['gust', 30],
    ])
    expect(seen.world.threat.getState().target).toBe(0.6)
    expect(seen.director.speed()).toBeGreaterThan(1.3)
    await seen.run(2.6)
    expect(seen.film).toMatchObject({ index: 1, location: 'b', beat: { data: { line: 3 } } })
    expect(seen.director.ownsCamera).toBe(true)
    await seen.run(5)
    expect(seen.film).toMatchObject({ beat: null, location: 'a' })
    expect([seen.world.threat.getState().target, seen.director.speed(), seen.director.ownsCamera]).toEqual([
      0,
      1,
      false,
    ])
  })

  test('pause brings the camera to rest, skip calls the next beat, and restart gives the same film again', async () => {
    const seen = await watched(worlds({}))
    const opening = await seen.run(5)
    seen.film.pause()
    const paused = await seen.run(30, 10)
    expect([seen.film.paused, seen.film.index, paused.at(-1).position]).toEqual([true, 0, paused[50].position])
    seen.film.resume()
    seen.film.skip()
    await seen.run(1)
    expect(seen.film.index).toBe(1)
    seen.film.go('city')
    await seen.run(6)
    seen.film.restart()
    const again = await seen.run(5)
    expect(seen.film).toMatchObject({ index: 0, location: 'meadow', destination: null })
    expect(most(again.map(({ position }, i) => position.distanceTo(opening[i].position)))).toBeLessThan(0.01)
  })

  test('the endless film is the composed one, the same at 30, 60 and 144 Hz, and as when it is saved and played', async () => {
    const saved = JSON.parse(JSON.stringify(composeItinerary({ seed: 7, locations: ['meadow', 'city'], beats: 60 })))
    const play = async (rate, props) => {
      const seen = await watched(worlds(props))
      const track = (await seen.run(SOAK ? 300 : 60, rate)).filter((_, i) => (i + 1) % (rate / 6) === 0)
      expect(seen.film.beat).toEqual(saved.beats[seen.film.index])
      expect(most(track.map(({ position }) => position.y))).toBeGreaterThan(2000)
      return { track, events: seen.events }
    }
    const base = await play(60, {})
    for (const { track, events } of [await play(30, { itinerary: saved }), await play(144, {})]) {
      expect(most(track.map(({ position }, i) => position.distanceTo(base.track[i].position)))).toBeLessThan(0.01)
      expect(events).toEqual(base.events)
    }
  })

  test('an hour of it never enters the ground or a tower', async () => {
    const seen = await watched(worlds({}))
    const gaps = { meadow: [], city: [] }
    const { stage, scheduler } = seen.world
    scheduler.add('render', () => {
      const { ground, airspace } = stage.shown
      const { x, y, z } = stage.camera.position
      gaps[airspace ? 'city' : 'meadow'].push(
        y - Math.max(ground.heightAt(x, z), airspace?.topAt(x, z, 0.5) ?? -Infinity),
      )
    })
    await seen.run(SOAK ? 3600 : 300, 10)
    for (const list of Object.values(gaps)) {
      expect(list.length).toBeGreaterThan(300)
      expect(least(list)).toBeGreaterThan(0.3)
    }
  })
})

test.each([
  [three({ location: 'd' }), '<Film>: location is "d". Use one of "a", "b", "c"'],
  [
    three({ itinerary: { version: 1, beats: [{ duration: 1 }, { duration: 1, location: 'd' }] } }),
    'itinerary.beats[1].location is "d"',
  ],
  [
    three({ itinerary: { version: 1, beats: [{ duration: 1, cues: [{ at: 0, manoeuvre: { kind: 'x' } }] }] } }),
    'beats[0].cues[0].manoeuvre.kind is "x"',
  ],
  [<Location key="" name="a" />, '<Location>: it must be inside a <Film>'],
  [
    <Film key="">
      <Location name="a" />
      <Location name="a" />
    </Film>,
    'Another location has it',
  ],
  [three({}, { a: <FlightDirector /> }), 'Mount it beside the <Film>'],
])('a wrong film is refused by name: %#', async (element, message) => {
  expect(await refusal(element)).toContain(message)
})
