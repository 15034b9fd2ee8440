import { act } from '@testing-library/react'
import { BandGig, composeItinerary, DEFAULT_GRAMMAR, Film, Location, readItinerary, Sky, Weather } from 'backlot'
import { expect, onTestFinished, test, vi } from 'vitest'
import { watched } from '../support/camera.js'

const beats = [
  { duration: 2, hour: [23, 1], weather: { state: 'rain', intensity: 1, transition: 0 } },
  { duration: 2 },
  { duration: 2, hour: 9, weather: 'snow' },
]

const day = ({ sky = {}, weather = {} } = {}) => (
  <>
    <Film itinerary={{ version: 1, beats }}>
      <Location name="here">
        <Sky {...sky} />
      </Location>
    </Film>
    <Weather {...weather} />
  </>
)

test("a film's hour and weather are there before its first step, and run past midnight at any frame rate", async () => {
  for (const rate of [30, 144]) {
    const { world, run } = await watched(day())
    expect([world.climate.hour, world.climate.wetness, world.weather.getState().state]).toEqual([23, 1, 'rain'])
    await run(1.5, rate)
    expect(world.climate.hour).toBeCloseTo(0.5, 1)
  }
})

test('both outlast a beat that has none, and a render', async () => {
  const { world, run, rerender } = await watched(day())
  await run(3)
  await rerender(day())
  await run(0.5)
  expect([world.climate.hour, world.weather.getState().state]).toEqual([expect.closeTo(1, 1), 'rain'])
  await run(1)
  expect([world.climate.hour, world.weather.getState()]).toMatchObject([9, { state: 'snow', intensity: 0.6 }])
})

test('a running day goes on from where the film left it', async () => {
  const { world, run } = await watched(day({ sky: { hour: 12, dayLength: 24 } }))
  await run(3)
  expect(world.climate.hour).toBeCloseTo(2, 1)
})

test('props keep their own, and the film has them back when they let go', async () => {
  const { world, run, rerender } = await watched(day({ sky: { hour: 12 }, weather: { state: 'fog' } }))
  await run(1)
  expect([world.climate.hour, world.weather.getState().state]).toEqual([12, 'fog'])
  await rerender(day())
  await run(0.5)
  expect([world.climate.hour, world.weather.getState().state]).toEqual([expect.closeTo(0.5, 1), 'rain'])
})

test('the place that a warp comes down on has its hour and weather already, and the one that it leaves keeps its own', async () => {
  const there = { location: 'there', duration: 5, hour: 6, weather: 'fog' }
  const seen = await watched(
    <Film itinerary={{ version: 1, beats: [{ duration: 0.5, hour: 12 }, there] }}>
      <Location name="here" />
      <Location name="there" />
    </Film>,
  )
  const now = () => [
    seen.film.location,
    seen.film.destination,
    seen.world.climate.hour,
    seen.world.weather.getState().state,
  ]
  await seen.run(4, 10)
  expect(now()).toEqual(['here', 'there', 12, 'clear'])
  await seen.run(2, 10)
  expect(now()).toEqual(['there', 'there', 6, 'fog'])
})

test('an act turns the weather as it opens, and no other act is changed', () => {
  const { calm } = DEFAULT_GRAMMAR.acts
  const grammar = { ...DEFAULT_GRAMMAR, acts: { ...DEFAULT_GRAMMAR.acts, calm: { ...calm, weather: { fog: 1 } } } }
  const [foggy, plain] = [composeItinerary({ grammar }).beats, composeItinerary().beats]
  const opens = foggy.map(({ act }, i) => (act === 'calm' && foggy[i - 1]?.act !== 'calm' ? 'fog' : undefined))
  expect(foggy.map(({ weather }) => weather)).toEqual(opens)
  expect(foggy.filter(({ act }) => act !== 'calm')).toEqual(plain.filter(({ act }) => act !== 'calm'))
})

test.each([
  [{ hour: 25 }, /beats\[0\]\.hour is 25/],
  [{ hour: [1] }, /beats\[0\]\.hour/],
  [{ weather: 'hail' }, /weather is "hail".*"rain"/],
  [{ weather: null }, /weather is null/],
  [{ weather: { state: 'rain', intensity: 2 } }, /weather\.intensity is 2/],
  [{ weather: { state: 'rain', transition: null } }, /weather\.transition is null/],
  [{ shot: { kind: 'approach', height: null } }, /shot\.height is null/],
  [{ shot: { kind: 'dolly', distance: -1 } }, /shot\.distance is -1/],
])('%j is refused by its field', (beat, message) => {
  expect(() => readItinerary({ version: 1, beats: [{ duration: 1, ...beat }] })).toThrow(message)
})

const playing = (list, { weather = {}, ...props } = {}) => (
  <>
    <Film itinerary={{ version: 1, beats: list }} {...props}>
      <Location name="here" />
    </Film>
    <Weather {...weather} />
  </>
)

test('from 0 to 24 is a whole day', async () => {
  const { world, run } = await watched(playing([{ duration: 2, hour: [0, 24] }]))
  await run(1)
  expect(world.climate.hour).toBeCloseTo(12, 0)
})

test('the weather of a beat that is skipped at once still lasts', async () => {
  const seen = await watched(playing([{ duration: 9 }, { duration: 9, weather: 'fog' }, { duration: 9 }]))
  await seen.run(0.1)
  act(() => (seen.film.skip(), seen.film.skip()))
  await seen.run(0.1)
  expect([seen.film.index, seen.world.weather.getState().state]).toEqual([2, 'fog'])
})

test("a prop that lets go in an intermission leaves the film's weather", async () => {
  const { world, run, rerender } = await watched(playing(beats))
  for (const weather of [{ state: 'fog' }, {}]) {
    await rerender(playing(beats, { intermission: true, weather }))
    await run(0.1)
    expect(world.weather.getState().state).toBe(weather.state ?? 'rain')
  }
})

test('a shot can be of a band out of its hours, and one of nothing is reported while the film goes on', async () => {
  const errors = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => errors.mockRestore())
  const shots = ['guitar', 'tuba'].map((subject) => ({ duration: 0.5, shot: { kind: 'frame', subject, distance: 2 } }))
  const seen = await watched(
    <Film itinerary={{ version: 1, beats: [...shots, { duration: 9 }] }}>
      <Location name="here">
        <Sky hour={5} />
        <BandGig position={[80, 0]} audience={0} hours={[20, 23]} />
      </Location>
    </Film>,
  )
  const { position, owned } = (await seen.run(0.3, 10)).at(-1)
  expect([Math.hypot(position.x - 80, position.z) < 8, owned, errors.mock.calls]).toEqual([true, true, []])
  expect((await seen.run(0.5, 10)).at(-1).owned).toBe(false)
  await seen.run(0.5, 10)
  expect([seen.film.index, errors.mock.calls.map(String)]).toEqual([
    2,
    [expect.stringMatching(/<Film>, beat 1: subject is "tuba".*"guitar"/)],
  ])
})
