import {
  BandGig,
  Crowd,
  Film,
  FlightDirector,
  FlightPath,
  FollowCamera,
  Location,
  Player,
  Shelter,
  Terrain,
  Town,
  useBeat,
  useCrowd,
  useModalInput,
  useReaction,
  useWorld,
} from 'backlot'
import { createRef, Suspense, use, useEffect, useState } from 'react'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createNullRenderer } from '../../src/systems/renderer/nullRenderer.js'
import { Shelters } from '../../src/systems/weather/shelters.js'
import plan from '../fixtures/town-plan-v1.json'
import { jolt, most, watched } from '../support/camera.js'
import { SOAK } from '../support/soak.js'

const X = { a: 0, b: 100, c: 200 }

/** A film of the locations that are given, by name. */
const film = (inside, props = {}) => (
  <Film itinerary={false} {...props}>
    {Object.keys(inside).map((name) => (
      <Location key={name} name={name} camera={{ position: [X[name], 2, 0], target: [X[name], 2, -1] }}>
        {inside[name]}
      </Location>
    ))}
  </Film>
)

async function cutTo(seen, name, seconds = 0.1) {
  seen.film.go(name, 'cut')
  await seen.run(seconds)
}

function Call({ hook }) {
  hook()
  return null
}

describe('a hidden location', () => {
  test('has no hold on the pointer, the touch controls, a modal panel or reactions', async () => {
    const useHolds = () => {
      useModalInput()
      useReaction('gust', { duration: 1, targets: { bloom: 5 } })
    }
    const a = (
      <>
        <Player />
        <FollowCamera pointerLock />
        <Call hook={useHolds} />
      </>
    )
    const seen = await watched(film({ a, b: null }, { location: 'b' }))
    const { input, events, conductor, extras } = seen.world
    const holds = async (name) => {
      await cutTo(seen, name, 2)
      events.emit({ kind: 'gust' })
      await seen.run(0.3)
      const touch = [...extras].find(([{ name }]) => name === 'TouchOverlay')?.[1] ?? []
      return [input.lockOnClick, touch.length > 0, input.getState().modal, conductor.multipliers.bloom > 1]
    }
    for (const name of ['b', 'a', 'b', 'a']) expect(await holds(name)).toEqual(Array(4).fill(name === 'a'))
  })

  test("pauses its gig's audio, which is not heard at load either", async () => {
    const made = []
    class Audio extends EventTarget {
      readyState = 4
      currentTime = 0
      duration = 200
      playbackRate = 1
      paused = true
      plays = 0
      constructor() {
        super()
        made.push(this)
      }
      play = async () => void Object.assign(this, { paused: false, plays: this.plays + 1 })
      pause = () => void (this.paused = true)
      removeAttribute() {}
      load() {}
    }
    vi.stubGlobal('Audio', Audio)
    onTestFinished(() => vi.unstubAllGlobals())
    const seen = await watched(film({ a: null, b: <BandGig audio="song.mp3" bpm={120} audience={0} /> }))
    expect(made.map(({ plays }) => plays)).toEqual([0])
    for (const name of ['b', 'a', 'b']) {
      await cutTo(seen, name)
      expect(made[0].paused).toBe(name === 'a')
    }
  })

  test('is not what the hooks outside it mean, and each town has its own crowd', async () => {
    const [crowds, found] = [{ a: createRef(), b: createRef() }, {}]
    const useAll = (where) => Object.assign(found, { [where]: { crowd: useCrowd(), beat: useBeat() } })
    const town = (name, bpm) => (
      <>
        <Town plan={plan}>
          <Crowd ref={crowds[name]} count={10} />
        </Town>
        <BandGig position={[0, 300]} bpm={bpm} audience={0} />
        <Call hook={() => useAll(name)} />
      </>
    )
    const seen = await watched(
      <>
        {film({ a: town('a', 100), b: town('b', 140), c: null })}
        <Call hook={() => useAll('outside')} />
      </>,
    )
    for (const [name, bpm] of Object.entries({ b: 140, a: 100 })) {
      await cutTo(seen, name)
      expect([found.outside.crowd === crowds[name].current, found.outside.beat.bpm]).toEqual([true, bpm])
      expect([found.b.crowd === crowds.b.current, found.b.beat.bpm]).toEqual([true, 140])
    }
    await cutTo(seen, 'c')
    expect([found.outside.crowd, found.outside.beat.playing]).toEqual([null, false])
  })

  test('goes on after ten minutes as if it had never been left', async () => {
    const stateAfter = async (away) => {
      const [crowd, found] = [createRef(), {}]
      const a = (
        <>
          <Town plan={plan}>
            <Crowd ref={crowd} count={30} />
          </Town>
          <BandGig position={[0, 300]} audience={0} />
          <Call hook={() => Object.assign(found, { beat: useBeat(), clock: useWorld().clock })} />
        </>
      )
      const seen = await watched(film({ a, b: null }))
      await seen.run(2)
      await cutTo(seen, 'b')
      seen.world.clock.step(away * 60)
      await seen.run(0.1)
      await cutTo(seen, 'a', 2)
      const inside = plan.places.map(({ id }) => crowd.current.occupancyOf(id))
      return [found.clock.tick, found.beat.beats.toFixed(4), crowd.current.near(0, 0, 500), inside]
    }
    const state = await stateAfter(600)
    expect([state[0], state[2].length > 5]).toEqual([240, true])
    expect(state).toEqual(await stateAfter(0))
  })
})

test('a crowd under a flight is the same at any frame rate, also after a journey', async () => {
  const peopleAt = async (rate) => {
    const crowd = createRef()
    const a = (
      <>
        <Town>
          <Crowd ref={crowd} count={SOAK ? 400 : 80} />
        </Town>
        <FlightPath pace={40} />
      </>
    )
    const beats = ['a', 'b', 'a'].map((location, i) => ({ location, duration: [3.02, 0.5, 99][i], transition: 'fade' }))
    const seen = await watched(film({ a, b: null }, { itinerary: { version: 1, beats } }))
    await seen.run(SOAK ? 60 : 9, rate)
    return crowd.current.near(0, 0, 1000)
  }
  const base = await peopleAt(60)
  expect(base.length).toBeGreaterThan(20)
  for (const rate of SOAK ? [30, 144] : [30]) expect(await peopleAt(rate)).toEqual(base)
})

describe('locations that come and go', () => {
  test.each(['cut', 'fade'])('a %s goes to one that is mounted along with the prop', async (transition) => {
    const seen = await watched(film({ a: null }, { location: 'a', transition }))
    await seen.rerender(film({ a: null, b: null }, { location: 'b', transition }))
    await seen.run(3)
    expect([seen.film.location, seen.scene.camera.position.x]).toEqual(['b', 100])
    const onArrive = vi.fn()
    await seen.rerender(film({ c: null }, { location: 'c', transition, onArrive }))
    await seen.run(3)
    expect([seen.film.location, seen.scene.camera.position.x, onArrive.mock.calls]).toEqual(['c', 200, [['c']]])
  })

  test('a prop that names none is refused', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => vi.restoreAllMocks())
    const seen = await watched(film({ a: null }, { location: 'a' }))
    await seen.rerender(film({ a: null }, { location: 'z' }))
    await expect(seen.run(6, 10)).rejects.toThrow('location is "z"')
  })

  test('a journey whose destination is unmounted comes back down, and one with nowhere left ends', async () => {
    const seen = await watched(film({ a: null, b: null }))
    seen.film.go('b')
    await seen.run(2, 10)
    await seen.rerender(film({ a: null }))
    await seen.run(12, 10)
    expect([seen.film.location, seen.film.destination, ...seen.frames.at(-1).position]).toEqual(['a', null, 0, 2, 0])
    await seen.rerender(film({ a: null, b: null }))
    seen.film.go('b')
    await seen.run(4, 10)
    await seen.rerender(film({}))
    await seen.run(0.1)
    expect([seen.director.ownsCamera, seen.scene.scene.getObjectByName('Veil').visible]).toEqual([false, false])
  })

  test('the endless film visits one that is mounted later', async () => {
    const props = { itinerary: true, transition: 'cut' }
    const seen = await watched(film({ a: null }, props))
    await seen.run(1, 10)
    await seen.rerender(film({ a: null, b: null }, props))
    for (let i = 0; i < 30 && seen.film.location === 'a'; i++) await seen.run(10, 10)
    expect(seen.film.location).toBe('b')
  })

  test('a `go` from before the film has opened is kept', async () => {
    const ref = createRef()
    const useGo = () => useEffect(() => ref.current?.go('b', 'cut'), [])
    const seen = await watched(
      <>
        {film({ a: null, b: null, c: null }, { ref })}
        <Call hook={useGo} />
      </>,
    )
    await seen.run(0.1)
    expect(seen.film.location).toBe('b')
  })

  test('a Suspense boundary above that hides and shows the film leaves the hidden ones hidden', async () => {
    let suspend, resolve
    function Sibling() {
      const [promise, set] = useState(null)
      useEffect(() => void (suspend = () => set(new Promise((done) => (resolve = done)))), [])
      return promise && use(promise)
    }
    const seen = await watched(
      <Suspense>
        {film({ a: <mesh name="a!" />, b: <mesh name="b!" /> })}
        <Sibling />
      </Suspense>,
    )
    const shown = () => {
      const names = []
      seen.scene.scene.traverseVisible(({ name }) => name.endsWith('!') && names.push(name))
      return names
    }
    suspend()
    await seen.run(0.1)
    await cutTo(seen, 'b')
    expect(shown()).toEqual([])
    resolve(null)
    await vi.waitFor(() => expect(shown()).toEqual(['b!']))
  })
})

test('on a new renderer a film keeps its location, its cameras, its beat and the state of its children', async () => {
  const states = new Set()
  const b = (
    <mesh name="b!">
      <Terrain distance={20} heightAt={() => -3} />
      <Call hook={() => states.add(useState({})[0])} />
    </mesh>
  )
  const beats = [1, 2, 3].map((data) => ({ duration: 2, data }))
  const seen = await watched(film({ a: null, b }, { itinerary: { version: 1, beats } }), { strict: false })
  seen.get().set({ controls: {} })
  await seen.run(0.1)
  seen.scene.camera.position.set(7, 2, 0)
  await cutTo(seen, 'b', 2.5)
  seen.scene.camera.position.set(107, 2, 0)
  const { stage } = seen.world
  seen.get().set({ gl: Object.assign(createNullRenderer(), { domElement: seen.get().gl.domElement }) })
  await vi.waitFor(async () => expect((await seen.run(0.1), seen.world.stage !== stage && seen.film.beat)).toBeTruthy())
  expect([seen.film.location, seen.film.beat.data, seen.scene.camera.position.x, states.size]).toEqual(['b', 2, 107, 1])
  expect(seen.world.stage.shown.ground.heightAt(0, 0)).toBe(-3)
  expect(seen.scene.scene.getObjectByName('b!').parent).toBe(seen.world.stage.backstage.current.group)
  await cutTo(seen, 'a')
  expect(seen.scene.camera.position.x).toBe(7)
})

test('over a follow camera, manoeuvres, a shot and a journey leave it where it would have been', async () => {
  const play = async (direct) => {
    const seen = await watched(
      <>
        {film({ a: <Player />, b: null })}
        <FlightDirector />
      </>,
    )
    await seen.run(1)
    if (direct) {
      seen.director.enqueue({ kind: 'roll', duration: 2 })
      seen.director.shoot({ kind: 'orbit', duration: 2, distance: 8 })
    }
    const frames = await seen.run(4)
    if (direct) for (const name of ['b', 'a']) await (seen.film.go(name), seen.run(14, 10))
    return [frames, seen.frames.at(-1)]
  }
  const [[plain, still], [directed, last]] = [await play(false), await play(true)]
  expect(most(directed.map(({ position }, i) => position.distanceTo(plain[i].position)))).toBeGreaterThan(1)
  expect(jolt(directed).linear).toBeLessThan(1)
  expect(last.position.distanceTo(still.position) + last.quaternion.angleTo(still.quaternion)).toBeLessThan(1e-6)
})

test('100 km out and 24 hours on, a journey is as it is at the start', async () => {
  const play = async (x, hours) => {
    const camera = { position: [x, 2, x], target: [x, 2, x - 1] }
    const seen = await watched(
      <Film itinerary={false}>
        <Location name="a" camera={camera} />
        <Location name="b" camera={camera} />
      </Film>,
    )
    seen.world.clock.step(hours * 216_000)
    await seen.run(0.1)
    seen.film.go('b')
    seen.director.enqueue({ kind: 'roll' })
    return seen.run(14, 10)
  }
  const [near, far] = [await play(0, 0), await play(1e5, SOAK ? 24 : 0.1)]
  const error = ({ position, quaternion }, i) =>
    position.sub({ x: 1e5, y: 0, z: 1e5 }).distanceTo(near[i].position) + quaternion.angleTo(near[i].quaternion)
  expect(most(far.map(error))).toBeLessThan(0.01)
})

test('on demand, a film asks for every frame of a journey, and for none at rest', async () => {
  const seen = await watched(
    <>
      {film({ a: null, b: null, c: <FlightPath /> })}
      <FlightDirector />
    </>,
  )
  let wanted = false
  seen.world.wanted.subscribe(() => (wanted = true))
  const runWhileWanted = async () => {
    let frames = 0
    for (; wanted && frames < 100; frames++) {
      wanted = false
      await seen.run(0.1, 10)
    }
    return frames
  }
  seen.film.go('b', 'fade')
  expect(await runWhileWanted()).toBeLessThan(25)
  expect([seen.film.location, seen.film.destination]).toEqual(['b', null])
})

test('a shelter outside every location keeps the rain off in one', async () => {
  const shelters = new Shelters()
  const seen = await watched(
    <>
      {film({ a: <Shelter />, b: <Shelter /> })}
      <Shelter />
    </>,
  )
  const { stage, scope } = seen.world
  shelters.update(scope, stage.shown, stage.view)
  expect(shelters.uniforms.count.value).toBe(2)
})
