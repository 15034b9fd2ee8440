import { Film, Location, Megacity, Obstacle, Player, Town, useFilm } from 'backlot'
import { act } from '@testing-library/react'
import { expect, test } from 'vitest'
import { isShown } from '../../src/systems/base/objectRef.js'
import { most, velocities, watched } from '../support/camera.js'

const shot = { kind: 'dolly', subject: [50, 1, -20], bearing: 0, distance: [20, 10], height: 1 }
const itinerary = {
  version: 1,
  beats: [{ duration: 4, shot, cues: [{ at: 0.5, event: { kind: 'gust' } }] }, { duration: 4 }],
}

const film = (playing, inside = null, plays = itinerary) => (
  <Film itinerary={plays} intermission={playing}>
    <Location name="here">
      {inside}
      <Player present={playing} position="view" />
    </Location>
  </Film>
)

test('the first picture is of the first shot', async () => {
  const { scene } = await watched(film(false))
  expect(scene.world.scope.focus.position.toArray()).toEqual([50, 2, 0].map((metres) => expect.closeTo(metres, 3)))
})

test('the camera glides to a player who drops in before it, and the beat starts again afterwards', async () => {
  const seen = await watched(film(false))
  const players = () => seen.world.stage.shown.players
  const figures = () => seen.scene.scene.getObjectsByProperty('isSkinnedMesh', true).filter(isShown).length
  const before = await seen.run(2)
  expect([players().length, figures()]).toEqual([0, 0])

  await seen.rerender(film(true))
  const gliding = await seen.run(6)
  const [player] = players()
  const { x, z } = before.at(-1).position
  expect([player.position.x, player.position.z, player.heading]).toEqual(
    [x, z - 4.5, 0].map((value) => expect.closeTo(value, 2)),
  )
  expect(most(velocities([before.at(-1), ...gliding]).map(({ linear }) => linear.length()))).toBeLessThan(2)
  expect([seen.film.index, gliding.at(-1).owned]).toEqual([0, false])
  expect(figures()).toBe(1)
  act(() => seen.world.input.virtual.move(0, -1))
  expect((await seen.run(1)).at(-1).position.z).toBeLessThan(z - 2)

  seen.events.length = 0
  await seen.rerender(film(false))
  const after = await seen.run(2)
  expect(after.at(-1).position.distanceTo(before.at(-1).position)).toBeLessThan(0.01)
  expect([players().length, seen.events.map(({ kind }) => kind)]).toEqual([0, ['cut', 'gust']])
})

test('the player is put on this side of a wall', async () => {
  const wall = <Obstacle size={[9, 3, 0.3]} position={[50, 1.5, -3]} />
  const seen = await watched(film(false, wall))
  await seen.run(0.1)
  await seen.rerender(film(true, wall))
  await seen.run(0.1)
  expect(seen.world.stage.shown.players[0].position).toMatchObject({
    x: expect.closeTo(50),
    z: expect.closeTo(-2.3, 0),
  })
})

test('from a flight over a city, the player lands on the street below', async () => {
  const flight = { version: 1, beats: [{ duration: 60 }] }
  const seen = await watched(film(false, <Megacity />, flight))
  const { position } = (await seen.run(2)).at(-1)
  await seen.rerender(film(true, <Megacity />, flight))
  const landed = (await seen.run(2)).at(-1).position
  expect([position.y > 60, landed.y < 4]).toEqual([true, true])
  expect(Math.hypot(landed.x - position.x, landed.z - position.z)).toBeLessThan(2)
  await seen.rerender(film(false, <Megacity />, flight))
  expect((await seen.run(0.05)).at(-1).position.distanceTo(position)).toBeLessThan(4)
})

test('an intermission that is asked for in a warp begins on arrival, with a glide', async () => {
  const beats = [{ duration: 0.1 }, { location: 'city', duration: 60 }]
  function Two({ playing }) {
    const travelling = useFilm((state) => state.destination !== null)
    return (
      <Film itinerary={{ version: 1, beats }} intermission={playing}>
        <Location name="here" />
        <Location name="city">
          <Megacity />
          <Player present={playing && !travelling} position="view" />
        </Location>
      </Film>
    )
  }
  const seen = await watched(<Two playing={false} />)
  await seen.run(1, 10)
  await seen.rerender(<Two playing />)
  while (seen.film.destination) await seen.run(0.1, 10)
  const frames = await seen.run(2.5)
  expect([frames[3].position.y > 60, frames.at(-1).position.y < 4]).toEqual([true, true])
})

/** Drops in from a camera that looks along −Z from 40 m over a spot. */
async function dropOver(x, z, inside) {
  const above = { kind: 'frame', subject: [x, 0, z - 30], bearing: 0, distance: 30, height: 40, offset: [0, 0] }
  const plays = { version: 1, beats: [{ duration: 9, shot: above }] }
  const seen = await watched(film(false, inside, plays))
  await seen.run(0.1, 10)
  await seen.rerender(film(true, inside, plays))
  const { position } = (await seen.run(2, 10)).at(-1)
  const [player] = seen.world.stage.shown.players
  return { player, gap: position.distanceTo(player.position) }
}

test('from over a block, the player lands where the camera has room', async () => {
  const { player, gap } = await dropOver(0, 0, <Obstacle size={[30, 12, 14]} position={[0, 6, 0]} />)
  expect([player.position.y, gap > 4]).toEqual([0, true])
})

test('from over a town, the player lands in a street and faces along it', async () => {
  // prettier-ignore
  const plan = { version: 1, nodes: [[-20, -30], [-20, 30]], streets: [{ from: 0, to: 1 }] }
  const { player } = await dropOver(0, 0, <Town plan={plan} />)
  expect([player.position.x, player.position.z, player.heading]).toEqual(
    [-20, -4.5, 0].map((value) => expect.closeTo(value, 0)),
  )
})

test('the visitor is spared the manoeuvres that wait, and a pause neither holds their camera nor is lost', async () => {
  const seen = await watched(film(false))
  for (let i = 0; i < 3; i++) seen.director.enqueue({ kind: 'roll', duration: 1 })
  await seen.run(0.2, 10)
  await seen.rerender(film(true))
  seen.events.length = 0
  act(() => seen.film.pause())
  expect([(await seen.run(2, 10)).at(-1).owned, seen.events]).toEqual([false, []])

  for (const playing of [false, true, false]) await seen.rerender(film(playing))
  const held = await seen.run(1, 10)
  expect([seen.film.paused, held[1].position.distanceTo(held.at(-1).position)]).toEqual([true, 0])
})
