import { useThree } from '@react-three/fiber'
import { Crowd, planTown, Town, useCrowd, useOccupancy, Obstacle, type CrowdHandle } from 'backlot'
import { mountScene } from 'backlot/testing'
import { createRef, useEffect } from 'react'
import { Ray, Raycaster, Vector3 } from 'three/webgpu'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { framesWanted, mount } from '../support/actors.js'

const everyone = (crowd) => crowd.near(0, 0, 2000)
const downOn = ({ position: [x, y, z] }) => new Ray(new Vector3(x, y + 10, z), new Vector3(0, -1, 0))
const plan = planTown({ seed: 3, size: 160 })

async function crowdWith(props = {}, wrap = (crowd) => crowd, mounter = mount) {
  const ref = createRef<CrowdHandle>()
  const tree = (more) => wrap(<Crowd ref={ref} {...props} {...more} />)
  const scene = await mounter(tree({}))
  return { scene, crowd: ref.current, set: (more) => scene.rerender(tree(more)) }
}

async function fresh(element) {
  const scene = await mountScene(element, { seed: 7 })
  onTestFinished(() => scene.unmount())
  return scene
}

const inTown = (crowd) => <Town plan={plan}>{crowd}</Town>

describe('where it walks', () => {
  test.each([0, 1, 250])('a count of %i with no other props gives so many', async (count) => {
    const { scene, crowd } = await crowdWith({ count })
    await scene.step(5)
    expect(everyone(crowd)).toHaveLength(count)
  })

  test('streets of its own hold everyone within their width', async () => {
    const streets = [
      {
        points: [
          [-40, 5],
          [40, 5],
        ],
        width: 6,
      },
    ]
    const { scene, crowd } = await crowdWith({ streets })
    await scene.step(120)
    expect(everyone(crowd).length).toBeGreaterThan(5)
    for (const { position } of everyone(crowd)) expect(Math.abs(position[2] - 5)).toBeLessThan(3.1)
  })

  test('it takes to a town that mounts later, and leaves with it', async () => {
    const ref = createRef<CrowdHandle>()
    const tree = (town) => (
      <>
        <Crowd ref={ref} />
        {town && <Town plan={plan} />}
      </>
    )
    const scene = await mount(tree(false))
    expect((await ref.current.stats()).chunks).toBe(1)
    await scene.rerender(tree(true))
    expect((await ref.current.stats()).chunks).toBeGreaterThan(3)
    await scene.rerender(tree(false))
    expect((await ref.current.stats()).chunks).toBe(1)
  })

  test('inline props cause no rebuild, and a new count does', async () => {
    const inline = () => ({
      area: {
        outline: [
          [0, 0],
          [30, 0],
          [0, 30],
        ],
      },
      behaviours: [{ name: 'waving', clip: 'wave', chance: 0.1 }],
      cast: [],
    })
    const { crowd, set } = await crowdWith({ count: 20, ...inline() })
    const followed = crowd.follow(everyone(crowd)[0].id)
    await set(inline())
    expect(followed.active).toBe(true)
    await set({ count: 30 })
    expect([followed.active, everyone(crowd).length]).toEqual([false, 30])
  })

  test('the state is the same at 30, 60 and 144 Hz', async () => {
    const states = []
    for (const rate of [30, 60, 144]) {
      const { scene, crowd } = await crowdWith({}, inTown, fresh)
      while (scene.world.clock.tick < 114) await scene.step(1, { delta: 1 / rate })
      while (scene.world.clock.tick < 120) await scene.step(1, { delta: 1 / 144 })
      states.push(everyone(crowd))
    }
    expect(states[0].length).toBeGreaterThan(50)
    expect(states[1]).toEqual(states[0])
    expect(states[2]).toEqual(states[0])
  })

  test('it asks for frames only while the clock runs', async () => {
    const { scene } = await crowdWith({ count: 5 })
    expect(await framesWanted(scene, 20)).toBe(20)
    scene.world.clock.pause()
    expect(await framesWanted(scene, 20)).toBeLessThan(4)
  })
})

describe('asking and directing', () => {
  test("a ray picks the first person on it, through three's raycaster too", async () => {
    let three
    const Probe = () => void (three = useThree())
    const { crowd } = await crowdWith({ count: 40 }, (element) => (
      <>
        {element}
        <Probe />
      </>
    ))
    for (const person of everyone(crowd).slice(5, 15)) {
      expect(crowd.pick(downOn(person)).id).toBe(person.id)
      const { origin, direction } = downOn(person)
      const [hit] = new Raycaster(origin, direction).intersectObject(three.scene)
      expect(hit.person.id).toBe(person.id)
      expect(hit.point.y).toBeCloseTo(person.identity.height, 2)
    }
    expect(crowd.pick(new Ray(new Vector3(0, 2.5, 50), new Vector3(0, 0, -1)))).toBeNull()
  })

  test('nobody is picked through a wall', async () => {
    const wall = (
      <Obstacle position={[0, 2, 20]}>
        <mesh>
          <boxGeometry args={[40, 4, 2]} />
        </mesh>
      </Obstacle>
    )
    const { scene, crowd } = await crowdWith({ count: 1 }, (element) => (
      <>
        {element}
        {wall}
      </>
    ))
    await scene.step(2)
    const [x] = everyone(crowd)[0].position
    const from = (z) => crowd.pick(new Ray(new Vector3(x, 1, z), new Vector3(0, 0, -1)))
    expect(from(15)).not.toBeNull()
    expect(from(25)).toBeNull()
  })

  test('a followed person has a live position, and goes where they are sent', async () => {
    const { scene, crowd } = await crowdWith({ count: 10 })
    const followed = crowd.follow(everyone(crowd)[0].id)
    const arrival = crowd.send(followed.id, [6, -6])
    let result
    void arrival.then((value) => (result = value))
    for (let i = 0; i < 60 && !result; i++) await scene.step(5, { delta: 0.1 })
    expect(result).toBe('arrived')
    expect(followed.position.distanceTo(new Vector3(6, 0, -6))).toBeLessThan(1.5)
    expect(crowd.follow('nobody')).toBeNull()
  })

  test('attractions are live, and outlast a rebuild', async () => {
    const attractions = [{ at: [0, 0], share: 1, stay: 600 }]
    const { scene, crowd, set } = await crowdWith({ count: 30, attractions })
    const watching = async () => {
      await scene.step(150, { delta: 0.1 })
      return (await crowd.stats()).doing.watching
    }
    await set({ count: 31 })
    expect(await watching()).toBeGreaterThan(15)
    await set({ count: 31, attractions: [] })
    expect(await watching()).toBe(0)
  })

  test("as the plan changes, an id may outlast it, and a child's effect finds the new town", async () => {
    const renamed = (prefix) => ({ ...plan, places: plan.places.map((place, i) => ({ ...place, id: prefix + i })) })
    const asked = []
    let shown
    function Sign({ prefix }) {
      const crowd = useCrowd()
      shown = useOccupancy('old0')
      useEffect(() => void (crowd && asked.push([prefix, crowd.occupancyOf(`${prefix}0`).count])), [crowd, prefix])
      return null
    }
    const tree = (prefix) => (
      <Town plan={renamed(prefix)}>
        <Crowd count={0} />
        <Sign prefix={prefix} />
      </Town>
    )
    const scene = await mount(tree('old'))
    await scene.step()
    await scene.rerender(tree('new'))
    await scene.step()
    expect([asked.at(-1), shown.count]).toEqual([['new', 0], 0])
  })

  test('useOccupancy follows a place, and renders only when that changes', async () => {
    const seen = []
    let crowd
    const home = plan.places
      .filter(({ kind }) => kind === 'cafe')
      .sort((a, b) => Math.hypot(...a.door) - Math.hypot(...b.door))[0]
    function Sign() {
      crowd = useCrowd()
      seen.push(useOccupancy(home.id))
      return null
    }
    const tree = (peopled) => (
      <>
        {inTown(peopled && <Crowd />)}
        <Sign />
      </>
    )
    const scene = await fresh(tree(true))
    const counts = new Set()
    for (let i = 0; i < 120; i++) {
      if (i % 20 === 0) void crowd.send(crowd.near(...home.door, 60)[0].id, home.id)
      await scene.step(3, { delta: 0.1 })
      expect(seen.at(-1)).toEqual(crowd.occupancyOf(home.id))
      counts.add(seen.at(-1).count)
    }
    expect(counts.size).toBeGreaterThan(1)
    expect(seen.length).toBeLessThan(60)
    await scene.rerender(tree(false))
    await scene.step()
    expect([crowd, seen.at(-1).count]).toEqual([null, 0])
  })
})

test.each([
  { element: <Crowd count={100_001} />, message: /<Crowd>: count is 100001.*100000/ },
  { element: <Crowd count={NaN} />, message: /count is NaN/ },
  { element: <Crowd cast="a.glb" />, message: /cast is "a.glb"\. Give a list/ },
  { element: <Crowd streets={[[[0, 0]]]} />, message: /<Crowd>: streets\[0\]/ },
  { element: <Crowd streets={[]} area={{ outline: [] }} />, message: /area and streets are both given/ },
  { element: <Crowd attractions={[{ at: [1] }]} />, message: /at is \[1\]/ },
  {
    element: (
      <group position-x={1}>
        <Crowd />
      </group>
    ),
    message: /<Crowd>: it works in world space/,
  },
  {
    element: inTown(
      <>
        <Crowd />
        <Crowd />
      </>,
    ),
    message: /already has a crowd/,
  },
])('it refuses by name: $message', async ({ element, message }) => {
  const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => quiet.mockRestore())
  await expect(fresh(element).then((scene) => scene.step(2))).rejects.toThrow(message)
})
