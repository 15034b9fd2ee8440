import { OrbitControls, PerspectiveCamera } from '@react-three/drei'
import { useFrame } from '@react-three/fiber'
import { FlightDirector, Obstacle, Terrain, useSpeed, useTick } from 'backlot'
import { createRef } from 'react'
import { Euler, Object3D, OrthographicCamera, Vector2, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { framesWanted } from '../support/actors.js'
import { jolt, least, most, refusal, velocities, watched } from '../support/camera.js'

const KINDS = ['bank', 'dive', 'climb', 'kick', 'roll', 'shake']
const LEVEL = { camera: { position: [0, 5, 0], target: [0, 5, -1] } }
const anglesOf = ({ quaternion }) => new Euler().setFromQuaternion(quaternion, 'YXZ')
const numbersOf = ({ position, quaternion, rotation, fov, zoom, projectionMatrix }) =>
  [position, quaternion, rotation, projectionMatrix].flatMap((part) => part.toArray()).concat(fov, zoom)

describe('manoeuvres', () => {
  test('follow sin², to the side that they are told, and come back exactly', async () => {
    const { director, run } = await watched(<FlightDirector />, LEVEL)
    director.enqueue({ kind: 'bank', duration: 2, dir: -1, intensity: 0.5 })
    const frames = await run(2.5)
    for (const frame of [14, 59, 99])
      expect(anglesOf(frames[frame]).z).toBeCloseTo(0.21 * Math.sin((Math.PI * (frame + 1)) / 120) ** 2, 9)
    expect(frames[59].position.x).toBeCloseTo(-0.35, 9)
    expect(frames.at(-1).position.toArray()).toEqual([0, 5, 0])
  })

  test('a roll makes one whole turn, whatever its intensity', async () => {
    const { director, run } = await watched(<FlightDirector />, LEVEL)
    director.enqueue({ kind: 'roll', duration: 2, intensity: 0.3 })
    const turns = velocities(await run(2.2, 240)).map(({ angular }) => angular.z / 240)
    expect(turns.reduce((a, b) => a + b)).toBeCloseTo(-2 * Math.PI, 2)
    expect(most(turns)).toBeLessThanOrEqual(1e-12)
  })

  test('a chain has no jump in position or velocity, at its joints or where steps overlap or are cancelled', async () => {
    const joltAt = async (rate) => {
      const { director, run, frames } = await watched(<FlightDirector />, LEVEL)
      await run(0.1, rate)
      const steps = [...KINDS, 'roll', 'bank'].map((kind) => director.enqueue({ kind, duration: 0.5137 }))
      await run(0.7, rate)
      director.enqueue({ kind: 'kick', overlap: true })
      steps[2].cancel()
      await run(2, rate)
      steps[6].cancel()
      await run(0.2, rate)
      director.cancel()
      await run(0.6, rate)
      expect(frames.at(-1).position.toArray()).toEqual([0, 5, 0])
      return jolt(frames)
    }
    const [coarse, fine] = [await joltAt(250), await joltAt(1000)]
    expect(fine.linear / coarse.linear).toBeLessThan(0.3)
    expect(fine.angular / coarse.angular).toBeLessThan(0.3)
  })

  test('one clock runs through a chain: the same track and the same events at 30, 60 and 144 Hz', async () => {
    const runs = []
    for (const rate of [30, 60, 144]) {
      const { director, run, events } = await watched(<FlightDirector />, LEVEL)
      for (const kind of KINDS) director.enqueue({ kind, duration: 0.412 })
      const frames = (await run(2.5, rate)).filter((_, i) => (i + 1) % (rate / 6) === 0)
      runs.push({ events, track: frames.flatMap(({ position, quaternion }) => [...position, ...quaternion]) })
    }
    expect(runs[0].events.map(({ manoeuvre, tick }) => [manoeuvre, tick])).toEqual(
      KINDS.map((kind, i) => [kind, Math.ceil(i * 0.412 * 60)]),
    )
    for (const { events, track } of runs.slice(1)) {
      expect(events).toEqual(runs[0].events)
      expect(track).toEqual(runs[0].track.map((value) => expect.closeTo(value, 8)))
    }
  })

  test('over OrbitControls the pose is exactly what it would have been', async () => {
    const poses = []
    for (const count of [0, 30]) {
      const { director, run, scene } = await watched(
        <>
          <OrbitControls makeDefault autoRotate autoRotateSpeed={20} />
          <FlightDirector shake={count && 0.01} />
        </>,
      )
      for (let i = 0; i < count; i++) director.enqueue({ kind: KINDS[i % 6], duration: 0.2 })
      await run(3.05)
      poses.push(numbersOf(scene.camera))
    }
    expect(poses[1]).toEqual(poses[0])
  })

  test("over a useFrame that adds to the camera's angles, too", async () => {
    function Spin() {
      useFrame(({ camera }) => void ((camera.rotation.y += 0.1), (camera.position.x += 0.01)))
      return null
    }
    const { director, run, scene } = await watched(<Spin />, LEVEL)
    const { y } = scene.camera.rotation
    director.enqueue({ kind: 'roll', duration: 2 })
    await run(1)
    expect(scene.camera.rotation.y).toBeCloseTo(y + 6, 9)
    expect(scene.camera.position.y).toBe(5)
  })

  test('on a camera with a turned and scaled parent, and on one that takes over midway', async () => {
    const tree = (second) => (
      <group position={[10, 3, 0]} rotation-y={Math.PI / 2} scale={4}>
        <PerspectiveCamera key={second} makeDefault position={[0, second ? 2 : 1, 0]} />
        <FlightDirector />
      </group>
    )
    const { director, run, scene, rerender } = await watched(tree(0))
    const first = scene.camera
    director.enqueue({ kind: 'kick', duration: 1 })
    expect([...(await run(0.5)).at(-1).position]).toEqual([10, 7, -0.5].map((metres) => expect.closeTo(metres, 9)))
    await rerender(tree(1))
    expect((await run(0.25)).at(-1).position.z).toBeCloseTo(-0.25, 9)
    expect([[...first.position], [...scene.camera.position]]).toEqual([
      [0, 1, 0],
      [0, 2, 0],
    ])
  })

  test('on an orthographic camera, a widening view is its zoom', async () => {
    const camera = new OrthographicCamera(-5, 5, 5, -5)
    const zooms = []
    function Zoom() {
      useTick('render', () => zooms.push(camera.zoom))
      return null
    }
    const { director, run } = await watched(<Zoom />, { camera })
    director.enqueue({ kind: 'dive', duration: 1 })
    await run(0.5)
    expect([zooms.at(-1), camera.zoom]).toEqual([expect.closeTo(Math.exp(-0.14)), 1])
  })

  test('labels and the pointer line up with the picture', async () => {
    const point = new Vector3(1, 6, -8)
    const spots = {}
    function Label() {
      // As drei's Html does it.
      useFrame(({ camera }) => (camera.updateMatrixWorld(), (spots.label = point.clone().project(camera))))
      useFrame(({ camera }) => (spots.drawn = point.clone().project(camera)), 1)
      return <FlightDirector />
    }
    const { director, run, get, scene } = await watched(<Label />, LEVEL)
    director.enqueue({ kind: 'roll', duration: 1 })
    await run(0.4)
    expect(spots.label.distanceTo(spots.drawn)).toBeLessThan(1e-9)
    expect(point.clone().project(scene.camera).distanceTo(spots.drawn)).toBeGreaterThan(0.1)
    const { events, pointer, raycaster } = get()
    raycaster.setFromCamera(pointer.copy(spots.drawn), scene.camera)
    expect(raycaster.ray.distanceToPoint(point)).toBeGreaterThan(0.5)
    events.compute({}, get())
    expect(raycaster.ray.distanceToPoint(point)).toBeLessThan(1e-6)
  })

  test('parallax leans toward the pointer, and leaves nothing behind', async () => {
    const { run, get, scene } = await watched(<FlightDirector parallax />, LEVEL)
    get().pointer.copy(new Vector2(1, 0))
    expect((await run(3)).at(-1).position.x).toBeCloseTo(0.35, 3)
    expect(scene.camera.position.x).toBe(0)
    expect(await framesWanted(scene)).toBe(1)
  })

  test('a dive stops short of the ground', async () => {
    const { director, run } = await watched(null, { camera: { position: [0, 0.5, 0], target: [0, 0.5, -1] } })
    director.enqueue({ kind: 'dive', intensity: 4 })
    expect(least((await run(2)).map(({ position }) => position.y))).toBeCloseTo(0.15)
  })

  test('the queue is bounded, and a bad manoeuvre is refused by name', async () => {
    const { director } = await watched(<FlightDirector />)
    expect(Array.from({ length: 100 }, () => director.enqueue({ kind: 'bank' })).filter(Boolean)).toHaveLength(32)
    for (const duration of [0, -1, NaN, Infinity, '2'])
      expect(() => director.enqueue({ kind: 'bank', duration })).toThrow(/^<FlightDirector>: duration is /)
    for (const kind of ['loop', 'constructor'])
      expect(() => director.enqueue({ kind })).toThrow(`kind is "${kind}". Use one of "bank"`)
  })
})

describe('reactions', () => {
  test.each(['simulate', 'update'])(
    'an intrusion in %s gives a kick away from it in that same frame',
    async (phase) => {
      let due = false
      function Intruder() {
        useTick(phase, () => due && seen.world.events.emit({ kind: 'intrusion', dir: [1, 0, 0] }))
        return <FlightDirector />
      }
      const seen = await watched(<Intruder />, LEVEL)
      seen.director.enqueue({ kind: 'climb', duration: 100, intensity: 0 })
      await seen.run(0.5)
      due = true
      const [frame] = await seen.run(1 / 60)
      expect(frame.position.x).toBeLessThan(-1e-3)
      expect(seen.events.filter(({ manoeuvre }) => manoeuvre === 'kick')).toMatchObject([{ side: -1, duration: 0.55 }])
    },
  )

  test("the user's own kinds answer their own events, and may start an envelope", async () => {
    const kinds = { hop: { duration: 1, up: 2, envelope: { duration: 1, shape: 'swell', targets: { bloom: 3 } } } }
    const { run, world } = await watched(
      <FlightDirector kinds={kinds} reactions={{ gust: 'hop', intrusion: null }} />,
      LEVEL,
    )
    world.events.emit({ kind: 'intrusion' })
    world.events.emit({ kind: 'gust', intensity: 0.5 })
    expect([...(await run(0.5)).at(-1).position]).toEqual([0, expect.closeTo(6), 0])
    expect(world.conductor.multipliers.bloom).toBeCloseTo(2.5)
  })

  test('calm suppresses manoeuvres and shake, and eases out what is playing', async () => {
    const { director, run, world, events } = await watched(<FlightDirector shake={0.02} />, LEVEL)
    director.enqueue({ kind: 'bank', duration: 10 })
    await run(4)
    world.settings.setState({ calm: true })
    expect(director.enqueue({ kind: 'roll' })).toBeNull()
    world.events.emit({ kind: 'intrusion' })
    const frames = await run(1)
    expect(frames[2].position.x).toBeGreaterThan(0.5)
    expect([...frames[30].position, anglesOf(frames[30]).z]).toEqual([0, 5, 0, expect.closeTo(0, 12)])
    expect(events.filter(({ kind }) => kind === 'manoeuvre')).toHaveLength(1)
  })
})

test('speed is a base times a multiplier, and each ramps', async () => {
  const speeds = []
  function Reader({ speed: base }) {
    const speed = useSpeed()
    useTick('simulate', () => speeds.push(speed()))
    return <FlightDirector speed={base} />
  }
  const { director, run, rerender } = await watched(<Reader speed="slow" />)
  expect(director.speed()).toBe(0.32)
  director.rampSpeed(2, 1)
  await run(1.1)
  expect(director.speed()).toBe(0.64)
  await rerender(<Reader speed="fast" />)
  await run(0.5)
  director.rampSpeed(0.5)
  await run(2)
  expect(director.speed()).toBe(1.4)
  const changesOf = (values) => values.slice(1).map((value, i) => value - values[i])
  expect(most(changesOf(speeds).map(Math.abs))).toBeLessThan(0.09)
  expect(most(changesOf(changesOf(speeds)).map(Math.abs))).toBeLessThan(0.01)
})

describe('shots', () => {
  const subject = [4, 2, -20]
  const onScreen = ({ position, quaternion, fov }, point, aspect = 16 / 9) => {
    const { x, y, z } = new Vector3(...point).sub(position).applyQuaternion(quaternion.clone().invert())
    const spread = Math.tan((fov * Math.PI) / 360) * -z
    return [x / spread / aspect, y / spread]
  }
  const from = ({ position }) => position.clone().sub(new Vector3(...subject))

  test('each does what it is named for, with its subject where it is wanted', async () => {
    const { director, run } = await watched(null, LEVEL)
    const shoot = async (shot) => {
      director.shoot({ subject, blend: 0, duration: 2, ...shot })
      const frames = await run(1.95)
      for (const frame of frames)
        expect(onScreen(frame, subject)).toEqual((shot.offset ?? [0, 0]).map((share) => expect.closeTo(share, 1)))
      return [from(frames[0]), from(frames.at(-1)), frames[0].fov]
    }
    const orbit = await shoot({ kind: 'orbit', bearing: [0, 2], distance: 5, height: 0 })
    expect([orbit[0].angleTo(orbit[1]), orbit[1].length()]).toEqual([expect.closeTo(1.93, 1), expect.closeTo(5)])
    const dolly = await shoot({ kind: 'dolly' })
    expect(dolly[1].length()).toBeLessThan(dolly[0].length() / 2)
    const crane = await shoot({ kind: 'crane' })
    expect(crane[1].y - crane[0].y).toBeGreaterThan(3)
    const frame = await shoot({ kind: 'frame', offset: [0.4, -0.3], fov: 30 })
    expect([frame[1], frame[2]]).toEqual([frame[0], expect.closeTo(30)])
  })

  test('a follow shot swings in behind its subject, and stays out of walls', async () => {
    const car = new Object3D()
    function Drive() {
      useTick('update', (delta) => (car.position.x += 5 * delta))
      return <Obstacle position={[40, 0, 0]} size={[30, 9, 1]} />
    }
    const { director, run } = await watched(<Drive />, LEVEL)
    car.position.set(0, 1, 2)
    director.shoot({ kind: 'follow', subject: car, distance: 6, height: 2, hold: true })
    expect([...(await run(6)).at(-1).position.sub(car.position)]).toEqual(
      [-6, 2, 0].map((metres) => expect.closeTo(metres, 1)),
    )
    director.shoot({ kind: 'follow', subject: car, bearing: -Math.PI / 2, distance: 6, height: 0, blend: 0 })
    expect(least((await run(3)).map(({ position }) => position.z))).toBeGreaterThan(0.5)
  })

  test('a cut lands in its frame, both ways', async () => {
    const { director, run, events } = await watched(null, LEVEL)
    await run(0.1)
    director.shoot({ kind: 'frame', subject, bearing: 0, distance: 3, height: 0, blend: 0, duration: 0.5 })
    const frames = await run(1)
    expect(new Set(frames.map(({ position }) => position.z.toFixed(6)))).toEqual(new Set(['-17.000000', '0.000000']))
    expect([frames[0].position.z, frames[0].owned, frames.at(-1).owned]).toEqual([-17, true, false])
    expect(events.map(({ kind }) => kind)).toEqual(['cut', 'cut'])
  })

  test('blends in, between shots and out have no jump, and the controls wait meanwhile', async () => {
    const joltAt = async (rate) => {
      const { director, run, frames, get } = await watched(
        <>
          <OrbitControls makeDefault />
          <FlightDirector />
        </>,
      )
      await run(0.1, rate)
      director.shoot({ kind: 'orbit', subject, blend: 1 })
      await run(0.5, rate)
      expect(get().controls.enabled).toBe(false)
      director.shoot({ kind: 'crane', subject: [-9, 1, 0], blend: 1, duration: 1.5 })
      await run(2.7, rate)
      expect(get().controls.enabled).toBe(true)
      expect(frames.at(-1).position.distanceTo(frames[0].position)).toBeLessThan(1e-9)
      return jolt(frames)
    }
    const [coarse, fine] = [await joltAt(250), await joltAt(1000)]
    expect(fine.linear / coarse.linear).toBeLessThan(0.3)
    expect(fine.angular / coarse.angular).toBeLessThan(0.3)
  })

  test('an orbit rises over a hill and a tower, and the way to it over a wall', async () => {
    const hill = (x, z) => 6 * Math.exp(-((x - 14) ** 2 + (z + 20) ** 2) / 20)
    const { director, run, world } = await watched(
      <>
        <Terrain heightAt={hill} distance={80} />
        <Obstacle position={[-6, 4, -20]} size={[3, 8, 3]} />
        <Obstacle position={[0, 7, -5]} size={[40, 14, 1]} />
      </>,
      LEVEL,
    )
    director.shoot({ kind: 'orbit', subject, distance: 10, height: 0, bearing: [0, 7], duration: 6 })
    const inside = ({ position: { x, y, z } }) =>
      y < world.scope.ground.heightAt(x, z) + 0.3 ||
      (Math.abs(x + 6) < 1.7 && Math.abs(z + 20) < 1.7 && y < 8) ||
      (Math.abs(z + 5) < 0.6 && y < 14)
    expect((await run(8)).filter(inside)).toEqual([])
  })

  test('a subject is found by name, and a wrong one is answered with the right ones', async () => {
    const ref = createRef()
    const { run } = await watched(
      <FlightDirector ref={ref} subjects={{ well: { at: subject, size: 10, heading: 0 } }} />,
    )
    ref.current.shoot({ kind: 'frame', subject: 'well', blend: 0 })
    expect(from((await run(0.1))[0]).z).toBeLessThan(-25)
    expect(() => ref.current.shoot({ kind: 'frame', subject: 'wall' })).toThrow('subject is "wall". Use one of "well"')
    expect(() => ref.current.shoot({ kind: 'pan' })).toThrow('kind is "pan"')
  })
})

test.each([
  [{ speed: 'warp' }, 'speed is "warp"'],
  [{ reactions: { gust: 'wobble' } }, 'reactions.gust.kind is "wobble"'],
  [{ kinds: { hop: { up: 1 } } }, 'kinds.hop.duration is undefined'],
  [{ kinds: { hop: { duration: 1, upp: 1 } } }, 'a key of kinds.hop is "upp"'],
])('%j is refused by name', async (props, message) => {
  expect(await refusal(<FlightDirector {...props} />)).toContain(`<FlightDirector>: ${message}`)
})
