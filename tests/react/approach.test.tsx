import { BandGig, Crowd, FlightDirector, FlightPath, Obstacle, Terrain, Town, useCrowd } from 'backlot'
import { Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { localX, localZ } from '../../src/systems/base/frame.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'
import { highStreetOf } from '../../src/systems/town/highStreet.js'
import { jolt, least, most, refusal, watched } from '../support/camera.js'
import { SOAK } from '../support/soak.js'

const hills = (x, z) => 3 * Math.sin(x / 15) + z / 10
const forward = ({ quaternion }) => new Vector3(0, 0, -1).applyQuaternion(quaternion)
// prettier-ignore
const well = { at: [40, 6, -30], way: [[0, 0], [0, -15], [0, -27], [10, -30], [36, -30]] }

test('an approach follows its way over the ground, smoothly, and ends on its subject', async () => {
  const { director, run } = await watched(
    <>
      <Terrain heightAt={hills} distance={40} />
      <FlightDirector subjects={{ well }} />
    </>,
  )
  director.shoot({ kind: 'approach', subject: 'well', blend: 0, duration: 12, height: 2 })
  const frames = await run(11.9)
  expect(frames[0].position.distanceTo(new Vector3(0, 2, 0))).toBeLessThan(0.1)
  expect(least(frames.map(({ position }) => Math.hypot(position.x, position.z + 27)))).toBeLessThan(0.3)
  expect(most(frames.map(({ position: { x, y, z } }) => Math.abs(y - hills(x, z) - 2)))).toBeLessThan(0.25)
  expect(forward(frames[5]).z).toBeLessThan(-0.99)
  const last = frames.at(-1)
  expect(Math.hypot(last.position.x - 36, last.position.z + 30)).toBeLessThan(0.4)
  expect(forward(last).angleTo(new Vector3(...well.at).sub(last.position))).toBeLessThan(0.02)
  expect(jolt(frames).linear).toBeLessThan(0.5)
})

test('it starts before its way and goes past its subject when told, and rises over what is in it', async () => {
  // prettier-ignore
  const post = { at: [0, 1, -10], way: [[0, 0], [0, -40]] }
  const { director, run } = await watched(
    <>
      <Obstacle size={[4, 4, 1]} position={[0, 2, -5]} />
      <FlightDirector subjects={{ post }} />
    </>,
  )
  await run(0.1)
  director.shoot({ kind: 'approach', subject: 'post', blend: 0, distance: [50, -20] })
  const frames = await run(7.95)
  expect([frames[0].position.z, frames.at(-1).position.z]).toEqual([expect.closeTo(40, 0), expect.closeTo(-30, 0)])
  expect(
    least(frames.filter(({ position }) => Math.abs(position.z + 5) < 0.5).map(({ position }) => position.y)),
  ).toBeGreaterThan(4)
})

test('with no way it comes straight in from its bearing', async () => {
  const { director, run } = await watched(<FlightDirector />)
  director.shoot({ kind: 'approach', subject: [5, 1, 5], bearing: Math.PI / 2, blend: 0 })
  const frames = await run(7.9)
  expect(most(frames.map(({ position }) => Math.abs(position.z - 5)))).toBeLessThan(0.01)
  expect(frames[0].position.x - frames.at(-1).position.x).toBeGreaterThan(10)

  director.shoot({ kind: 'approach', subject: [5, 1, 5], bearing: 0, distance: [30, 2], duration: 2, blend: 0 })
  const told = await run(1.99)
  expect([told[0].position.z, told.at(-1).position.z]).toEqual([expect.closeTo(35, 0), expect.closeTo(7, 0)])
})

test('a way needs two corners', async () => {
  expect(
    await refusal(
      <FlightDirector
        subjects={{
          a: {
            at: [0, 0, 0],
            way: [
              [1, 1],
              [1, 1],
            ],
          },
        }}
      />,
    ),
  ).toMatch(/subjects\.a\.way.*two or more/)
})

test.each(SOAK ? [1, 2, 3, 4, 5, 6] : [3])(
  'in town %i it goes past the queue and through the door, and a shot stays inside',
  async (seed) => {
    const gig = {}
    const { director, run } = await watched(
      <>
        <Town size={100}>
          <BandGig ref={(handle) => void (gig.current = handle)} />
        </Town>
        <FlightDirector />
      </>,
      { seed },
    )
    await run(0.1)
    const { frame, door, minX, maxX, minZ, maxZ, height } = gig.current.platform.room
    const inRoom = ({ position: { x, y, z } }) => ({ x: localX(frame, x, z), y: y - frame.y, z: localZ(frame, x, z) })
    director.shoot({ kind: 'approach', subject: 'stage', blend: 0, height: 3, duration: 4 })
    const way = (await run(3.95)).map(inRoom)
    const through = way.filter(({ z }) => z > -0.2 && z < minZ + 0.2)
    expect([way[0].z < -2, way.at(-1).z > 0.9, through.length > 0]).toEqual([true, true, true])
    expect(most(through.map(({ x }) => Math.abs(x)))).toBeLessThan(door.width / 2 - 0.2)
    expect(most(through.map(({ y }) => y))).toBeLessThan(door.height - 0.2)

    director.shoot({ kind: 'orbit', subject: 'drums', blend: 0, distance: 30, height: 9, bearing: [0, 7], duration: 2 })
    const inside = ({ x, y, z }) => x > minX && x < maxX && z > minZ && z < maxZ && y < height
    expect((await run(1.9)).map(inRoom).every(inside)).toBe(true)
  },
)

test('a crowd gathers where a shot is, and not round the flight beneath it', async () => {
  const seen = {}
  const Ask = () => void Object.assign(seen, { crowd: useCrowd() })
  const { director, run } = await watched(
    <>
      <Crowd
        streets={[
          [
            [0, 0],
            [1000, 0],
          ],
        ]}
        steady
      />
      <FlightPath />
      <FlightDirector />
      <Ask />
    </>,
  )
  director.shoot({ kind: 'frame', subject: [900, 1, 0], blend: 0 })
  await run(0.2)
  expect([seen.crowd.near(900, 0, 60).length > 5, seen.crowd.near(0, 0, 60).length]).toEqual([true, 0])
})

test.each([
  [
    'a fork',
    [
      [0, 1],
      [1, 2],
      [1, 3],
    ],
    [
      [100, 0],
      [0, 0],
      [-100, 0],
    ],
  ],
  [
    'a ring',
    [
      [0, 1],
      [1, 3],
      [3, 0],
    ],
    [
      [0, 0],
      [-100, 0],
    ],
  ],
  ['none', [], []],
])('the high street of %s is its longest straight run', (_, pairs, corners) => {
  const nodes = [
    [-100, 0],
    [0, 0],
    [100, 0],
    [0, 40],
  ]
  const streets = [{ from: 2, to: 3 }, ...pairs.map(([from, to]) => ({ from, to, kind: 'high' }))]
  expect(highStreetOf(layOut({ version: 1, nodes, streets })).slice(-3)).toEqual(expect.arrayContaining(corners))
})
