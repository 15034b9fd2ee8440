import { OrbitControls } from '@react-three/drei'
import { FlightDirector, FlightPath, Obstacle, planTown, Player, Terrain, Town, useWorld } from 'backlot'
import { useEffect } from 'react'
import { Euler, Vector3 } from 'three/webgpu'
import { describe, expect, test, vi } from 'vitest'
import { inShape } from '../../src/systems/plan/polygon.js'
import { framesWanted } from '../support/actors.js'
import { jolt, least, most, refusal, velocities, watched } from '../support/camera.js'
import { SOAK } from '../support/soak.js'

// prettier-ignore
const UNEVEN = [[0, 10, 0], [3, 10, -4], [40, 14, -50], [90, 10, -45], [92, 12, 30]]
const ring = (radius, sense) =>
  Array.from({ length: 12 }, (_, i) => [
    radius * Math.cos((i * Math.PI) / 6),
    20,
    sense * radius * Math.sin((i * Math.PI) / 6),
  ])
const speedsOf = (frames) => velocities(frames).map(({ linear }) => linear.length())

function Post({ at, radius }) {
  const { obstacles } = useWorld().scope
  useEffect(() => obstacles.add({ outline: [at], radius }))
  return null
}

describe('along a spline', () => {
  test('it goes through its points at an even speed, looks ahead, and comes to rest at the end', async () => {
    const onEnd = vi.fn()
    const { run, scene } = await watched(<FlightPath points={UNEVEN} pace={20} onEnd={onEnd} />)
    const frames = await run(13)
    for (const point of UNEVEN)
      expect(least(frames.map(({ position }) => position.distanceTo(new Vector3(...point))))).toBeLessThan(0.25)
    const cruising = speedsOf(frames.slice(1, 480))
    expect([least(cruising), most(cruising)]).toEqual([expect.closeTo(20, 1), expect.closeTo(20, 1)])
    velocities(frames.slice(1, 480)).forEach(({ linear }, i) =>
      expect(new Vector3(0, 0, -1).applyQuaternion(frames[i].quaternion).angleTo(linear)).toBeLessThan(1),
    )
    expect(jolt(frames.slice(480)).linear).toBeLessThan(1)
    expect(frames.at(-1).position.distanceTo(new Vector3(...UNEVEN.at(-1)))).toBeLessThan(1e-6)
    expect(onEnd).toHaveBeenCalledOnce()
    expect(await framesWanted(scene)).toBe(1)
  })

  test.each([-1, 1])('it leans into a turn of sense %i, and has no seam when closed', async (sense) => {
    const { run } = await watched(<FlightPath points={ring(30, sense)} closed pace={12} />)
    const frames = (await run(20)).slice(1)
    const leans = frames.map(({ quaternion }) => -sense * new Euler().setFromQuaternion(quaternion, 'YXZ').z)
    expect(least(leans)).toBeGreaterThan(0.3)
    expect(jolt(frames).linear).toBeLessThan(0.15)
  })

  test('progress is a share of its length, from a number or a ref, and both ways', async () => {
    const progress = { current: 0 }
    const { run, rerender } = await watched(<FlightPath points={UNEVEN} progress={progress} />)
    const at = async (share) => ((progress.current = share), (await run(1 / 60))[0].position)
    const places = []
    for (let i = 0; i <= 100; i++) places.push(await at(i / 100))
    const gaps = places.slice(1).map((place, i) => place.distanceTo(places[i]))
    expect(most(gaps) / least(gaps)).toBeLessThan(1.02)
    expect([await at(NaN), await at(-3), await at(7), await at(0.3)]).toEqual([0, 0, 100, 30].map((i) => places[i]))
    await rerender(<FlightPath points={UNEVEN.map((point) => [...point])} progress={0.5} />)
    expect((await run(1)).at(-1).position).toEqual(places[50])
  })

  test('it goes over a hill and a house, round a mast, and under a bridge', async () => {
    const hill = (x, z) => 15 * Math.exp(-(x ** 2 + (z + 80) ** 2) / 300)
    const { run, world } = await watched(
      <>
        <FlightPath
          points={[
            [0, 3, 0],
            [0, 3, -800],
          ]}
          pace={60}
        />
        <Terrain heightAt={hill} distance={60} />
        <Obstacle position={[0, 6, -240]} size={[20, 12, 6]} />
        <Obstacle position={[1, 0, -450]} radius={5} />
        <Obstacle position={[0, 8, -650]} size={[40, 2, 6]} />
      </>,
    )
    const places = (await run(14, 120)).map(({ position }) => position)
    const near = (z, reach) => places.filter((place) => Math.abs(place.z - z) < reach)
    expect(least(places.map(({ x, y, z }) => y - world.scope.ground.heightAt(x, z)))).toBeCloseTo(1.5, 1)
    expect(least(near(-240, 4).map(({ y }) => y))).toBeGreaterThanOrEqual(13.5 - 1e-9)
    expect(least(near(-450, 9).map(({ x, z }) => Math.hypot(x - 1, z + 450)))).toBeGreaterThanOrEqual(6.5)
    expect(most(near(-650, 9).map(({ y }) => y))).toBeCloseTo(3)
  })
})

describe('wandering', () => {
  const hills = (x, z) => 14 * Math.sin(x / 31) * Math.cos(z / 43)
  const land = <Terrain heightAt={hills} distance={40} />

  test('the same seed gives the same track within 1 cm at 30, 60 and 144 Hz, and another seed another', async () => {
    const trackOf = async (rate, seed) => {
      const { run, director } = await watched(
        <>
          {land}
          <FlightDirector autopilot />
        </>,
        { seed },
      )
      const frames = await run(10, rate)
      director.rampSpeed(2)
      frames.push(...(await run(SOAK ? 290 : 40, rate)))
      expect(frames.filter(({ owned }) => owned).length).toBeGreaterThan(5 * rate)
      return frames.filter((_, i) => (i + 1) % (rate / 6) === 0)
    }
    const [base, ...others] = [await trackOf(60, 7), await trackOf(30, 7), await trackOf(144, 7)]
    for (const track of others) {
      expect(most(track.map(({ position }, i) => position.distanceTo(base[i].position)))).toBeLessThan(0.01)
      expect(most(track.map(({ quaternion }, i) => quaternion.angleTo(base[i].quaternion)))).toBeLessThan(1e-4)
    }
    expect((await trackOf(30, 8))[60].position.distanceTo(base[60].position)).toBeGreaterThan(10)
  })

  test('an hour of autopilot over hills and a town never enters the ground, a building or a tree', async () => {
    const plan = planTown({ seed: 3, size: 200 })
    const { run, world, frames } = await watched(
      <>
        {land}
        <Town plan={plan} />
        <Post at={[150, 0]} radius={12} />
        <FlightDirector autopilot speed="fast" />
      </>,
    )
    await run(SOAK ? 3600 : 240, 10)
    const { ground, town } = world.scope
    const over = ({ position: { x, y, z } }) => y - ground.heightAt(x, z)
    const onRoofs = frames.filter(({ position: { x, z } }) => plan.buildings.some((shape) => inShape([x, z], shape)))
    const atTrees = frames.filter(({ position: { x, z } }) =>
      town.trees.some((at) => Math.hypot(at[0] - x, at[1] - z) < 1.5),
    )
    expect(least(frames.map(over))).toBeGreaterThan(0.3)
    expect(onRoofs.length).toBeGreaterThan(20)
    for (const frame of onRoofs) {
      const found = []
      const { x, y, z } = frame.position
      world.scope.obstacles.near(x, z, 0, found)
      const roofs = found.filter(({ outline }) => outline.length > 2 && inShape([x, z], { outline }))
      expect(y).toBeGreaterThan(most(roofs.map(({ top }) => top)) + 7)
    }
    expect(least(atTrees.map(over))).toBeGreaterThan(6)
    expect(least(frames.map(({ position: { x, z } }) => Math.hypot(x - 150, z)))).toBeGreaterThan(12)
    expect(most(frames.map(({ position: { x, z } }) => Math.hypot(x, z)))).toBeLessThan(330)
  })

  test('it keeps an even speed, and has no jolt', async () => {
    const { run } = await watched(
      <>
        {land}
        <FlightPath center={[1e5, 1e5]} />
      </>,
    )
    const frames = (await run(40)).slice(1)
    expect([least(speedsOf(frames)), most(speedsOf(frames))]).toEqual([expect.closeTo(8, 1), expect.closeTo(8, 1)])
    expect(jolt(frames).linear).toBeLessThan(0.12)
    expect(jolt(frames).angular).toBeLessThan(0.03)
    const between = speedsOf(await run(1, 144))
    expect([least(between), most(between)]).toEqual([expect.closeTo(8, 1), expect.closeTo(8, 1)])
  })

  test.each([
    ['controls', <OrbitControls key="" makeDefault />],
    ['a player', <Player key="" />],
  ])('the autopilot gives way to %s', async (_, own) => {
    const { run } = await watched(
      <>
        <FlightDirector autopilot />
        {own}
      </>,
    )
    const frames = await run(3, 10)
    expect(frames.at(-1).position.distanceTo(frames[5].position)).toBeLessThan(0.01)
  })
})

test.each([
  [
    {
      points: [
        [0, 0, 0],
        [0, 0, 0],
      ],
    },
    'points is',
  ],
  [
    {
      points: [
        [0, 0, 0],
        [1, 2],
      ],
    },
    'points[1] is',
  ],
  [{ progress: 0.5 }, 'progress is 0.5. Give points'],
  [{ pace: -1 }, 'pace is -1'],
])('%j is refused by name', async (props, message) => {
  expect(await refusal(<FlightPath {...props} />)).toContain(`<FlightPath>: ${message}`)
})
