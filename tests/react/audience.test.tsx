import { Obstacle, Terrain } from 'backlot'
import { mountScene } from 'backlot/testing'
import { Vector3 } from 'three/webgpu'
import { describe, expect, onTestFinished, test } from 'vitest'
import { localX, localZ } from '../../src/systems/base/frame.js'
import { Poses } from '../../src/systems/figures/poses.js'
import { strangerOf } from '../../src/systems/figures/stranger.js'
import { Audience } from '../../src/systems/gig/audience/audience.js'
import { Moves } from '../../src/systems/gig/audience/moves.js'
import { GigPart, outdoors, steadyBeat } from '../support/gigParts.js'

async function watch(size, platform = outdoors(size), more = null) {
  const seen = { left: [] }
  const make = (stage, gig) => {
    const audience = new Audience(stage, gig, { size })
    audience.onLeft = (id) => seen.left.push(id)
    Object.assign(seen, { gig, audience })
    return audience
  }
  const scene = await mountScene(
    <>
      {more}
      <GigPart make={make} platform={platform} />
    </>,
    { seed: 7 },
  )
  onTestFinished(() => scene.unmount())
  await scene.step(2)
  const people = () => seen.audience.people().map((one) => ({ ...one, position: new Vector3(...one.position) }))
  return Object.assign(seen, { scene, people })
}

function leastGap(people) {
  const sorted = people.map(({ position }) => position).toSorted((a, b) => a.x - b.x)
  let least = Infinity
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x - a.x < least; j++)
      least = Math.min(least, Math.hypot(a.x - sorted[j].x, a.z - sorted[j].z))
  })
  return least
}

const shareDoing = (people, what) => people.filter(({ doing }) => doing === what).length / people.length
/** The cosine of the angle between where someone faces and a point. */
const facing = ({ position, heading }, x, z) =>
  new Vector3(-Math.sin(heading), 0, -Math.cos(heading)).dot(new Vector3(x - position.x, 0, z - position.z).normalize())

describe('outdoors', () => {
  test('5,000 stand apart on the ground, face the stage, and a third dance', async () => {
    const hills = (x, z) => Math.sin(x / 9) + Math.cos(z / 7)
    const { people, scene } = await watch(5000, outdoors(5000), <Terrain heightAt={hills} distance={60} />)
    const all = people()
    const { heightAt } = scene.world.scope.ground
    expect(all).toHaveLength(5000)
    expect(leastGap(all)).toBeGreaterThan(0.55)
    expect(all.filter((one) => facing(one, 0, -2) < 0.9 || one.position.z < 2)).toEqual([])
    expect(all.filter(({ position: { x, y, z } }) => Math.abs(y - heightAt(x, z)) > 1e-3)).toEqual([])
    expect(all.filter(({ identity: { height } }) => height < 1.4 || height > 2)).toEqual([])
    expect(shareDoing(all, 'dancing')).toBeCloseTo(1 / 3, 2)
    expect(shareDoing(all, 'swaying')).toBeGreaterThan(0.25)
    expect(shareDoing(all, 'clapping')).toBeGreaterThan(0.2)
  })

  test('a larger audience starts with the smaller one', async () => {
    const { people, audience, scene } = await watch(40, outdoors(2000))
    const few = people()
    audience.set({ size: 900 })
    await scene.step(1, { delta: 0 })
    expect(people()).toHaveLength(900)
    expect(people().slice(0, 40)).toEqual(few)
  })

  test('nobody stands in an obstacle or over a hole', async () => {
    const more = (
      <>
        <Terrain heightAt={(x) => (x > 6 ? null : 0)} distance={60} />
        <Obstacle position={[-3, 0, 8]} radius={2} />
      </>
    )
    const all = (await watch(400, outdoors(400), more)).people()
    expect(all).toHaveLength(400)
    expect(all.filter(({ position: { x, z } }) => x > 6.5 || Math.hypot(x + 3, z - 8) < 2.3)).toEqual([])
  })

  test('they cheer when a song ends, and then wait', async () => {
    const { people, gig, scene } = await watch(300)
    Object.assign(gig.beat, { playing: false, section: 'rest', engaged: 0, energy: 0, cheer: 1 })
    await scene.step(60)
    expect(shareDoing(people(), 'cheering')).toBe(1)
    gig.beat.cheer = 0
    await scene.step(60)
    expect(shareDoing(people(), 'waiting')).toBe(1)
  })

  test('at closing the back rows walk off first, and at opening all come back to their places', async () => {
    const { people, gig, scene } = await watch(300)
    const before = people().map(({ position }) => position)
    gig.on = false
    await scene.step(100, { delta: 0.1 })
    expect(people().length).toBeLessThan(200)
    expect(people()[0].doing).not.toBe('walking')
    expect(people().at(-1).doing).toBe('walking')
    await scene.step(210, { delta: 0.1 })
    expect(people()).toEqual([])
    gig.on = true
    await scene.step(310, { delta: 0.1 })
    expect(people().map(({ position }) => position)).toEqual(before)
  })

  test('they make way for the player, and close up again', async () => {
    const { people, scene } = await watch(300)
    const home = people()[50].position
    const position = home.clone().setX(home.x + 0.05)
    scene.world.scope.players.push({ position, stepped: position })
    await scene.step(60)
    expect(leastGap([...people(), { position }])).toBeGreaterThan(0.4)
    scene.world.scope.players.pop()
    await scene.step(120)
    expect(people()[50].position.distanceTo(home)).toBeLessThan(0.01)
  })
})

describe('their moves', () => {
  function posed(count, beats, bpm = 120) {
    const [moves, poses] = [new Moves(count, 5), Object.assign(new Poses(count), { count })]
    for (let i = 0; i < count; i++) moves.cast(i, i)
    moves.write(poses, { ...steadyBeat({ clock: { time: 0 } }), bpm, beats }, 0, 0)
    return poses
  }

  test.each([16, 200_000])('at beat %i each is within a tenth of a beat of it, and no two are alike', (beats) => {
    const { along, clip } = posed(200, beats)
    const lags = [...along].map((seconds) => seconds * 2 - Math.round(seconds * 2))
    expect(Math.max(...lags.map(Math.abs))).toBeLessThan(0.1)
    expect(Math.max(...lags) - Math.min(...lags)).toBeGreaterThan(0.15)
    expect(new Set([...along].map((seconds, i) => `${clip[i]} ${seconds}`)).size).toBeGreaterThan(197)
    expect(new Set(clip).size).toBe(6)
  })

  test('at a fast tempo they go to half time', () => {
    const [from, to] = [16, 16.5].map((beats) => posed(50, beats, 220))
    for (let i = 0; i < 50; i++) expect(to.along[i] - from.along[i]).toBeCloseTo(0.125, 3)
  })
})

describe('in a room', () => {
  const frame = { x: 40, y: 2, z: -9, heading: 0.7 }
  const watchMarks = [0, 1, 2].flatMap((row) =>
    [0, 1, -1, 2].map((column) => ({ x: column * 0.88 - (row % 2) * 0.44, z: 5 - row * 0.8, heading: Math.PI })),
  )
  const shape = { frame, minX: -3, maxX: 3, minZ: 0.3, maxZ: 9, height: 3, door: { width: 1, height: 2.1 } }
  const platform = { ...outdoors(), room: { ...shape, id: 'pub', marks: { watch: watchMarks }, shown: true } }
  const guest = (n) => strangerOf(1, `guest ${n}`)
  const local = ({ position: { x, z } }) => [localX(frame, x, z), localZ(frame, x, z)]

  test('a guest walks from the door to the front, and only that place changes hands', async () => {
    const { people, audience, scene } = await watch(8, platform)
    const before = people()
    expect(before.filter(({ doing }) => doing === 'dancing').length).toBeOneOf([2, 3])
    audience.seat(guest(0))
    expect(people()[0]).toMatchObject({ ...guest(0), slot: 0, guest: true, doing: 'walking' })
    expect(local(people()[0])[1]).toBeLessThan(0.7)
    let last = people()[0].position
    for (let frame = 0; frame < 720; frame++) {
      await scene.step()
      expect(leastGap(people())).toBeGreaterThan(0.42)
      expect(people()[0].position.distanceTo(last)).toBeLessThan(0.05)
      last = people()[0].position
    }
    const after = people()
    expect(after.map(({ id }) => id)).toEqual([guest(0).id, ...before.slice(1).map(({ id }) => id)])
    after.forEach((one, i) => {
      expect(one.position.distanceTo(before[i].position)).toBeLessThan(0.01)
      expect(Math.cos(one.heading - before[i].heading)).toBeCloseTo(1, 3)
      expect(one.doing === 'dancing').toBe(before[i].doing === 'dancing')
    })
  })

  test('when it is full the earliest guest leaves by the door, and at closing all do', async () => {
    const { people, audience, scene, gig, left } = await watch(3, platform)
    for (const n of [0, 1, 2, 2, 3]) {
      audience.seat(guest(n))
      await scene.step(100, { delta: 0.1 })
    }
    expect(people().map(({ id }) => id)).toEqual(['guest 3', 'guest 1', 'guest 2'])
    expect(left).toEqual(['guest 0'])
    gig.on = false
    const lastSeen = new Map()
    for (let frame = 0; frame < 200; frame++) {
      await scene.step(1, { delta: 0.1 })
      for (const one of people()) lastSeen.set(one.id, local(one))
    }
    expect(people()).toEqual([])
    expect(left.toSorted()).toEqual([0, 1, 2, 3].map((n) => `guest ${n}`))
    for (const [x, z] of lastSeen.values()) expect(Math.hypot(x, z - 0.5)).toBeLessThan(0.3)
    gig.on = true
    await scene.step(200, { delta: 0.1 })
    expect(people().map(({ id, doing }) => [id, doing === 'walking'])).toEqual(
      [0, 1, 2].map((n) => [`audience:${n}`, false]),
    )
  })

  test('eight who leave together do not jam in the doorway', async () => {
    const { people, audience, scene } = await watch(8, platform)
    const shownOut = []
    audience.leadOut(({ id }) => shownOut.push(id))
    for (let n = 0; n < 8; n++) audience.seat(guest(n))
    await scene.step(130, { delta: 0.1 })
    expect(shownOut.toSorted()).toEqual(Array.from({ length: 8 }, (_, n) => `audience:${n}`))
    expect(people().filter(({ doing }) => doing === 'walking')).toEqual([])
  })

  test('a rush at the door loses nobody, and keeps everyone within the walls', async () => {
    const { people, audience, scene, left } = await watch(50, platform)
    expect(audience.size).toBe(12)
    for (let n = 0; n < 40; n++) audience.seat(guest(n))
    for (let frame = 0; frame < 600; frame++) {
      await scene.step(1, { delta: 0.1 })
      expect(people().filter((one) => Math.abs(local(one)[0]) > 2.81 || local(one)[1] < -1e-6)).toEqual([])
    }
    const ids = [...left, ...people().map(({ id }) => id)]
    expect(ids.toSorted()).toEqual(Array.from({ length: 40 }, (_, n) => `guest ${n}`).toSorted())
    expect(people()).toHaveLength(12)
    expect(leastGap(people())).toBeGreaterThan(0.8)
  })

  test('they are in the same places at any frame rate', async () => {
    const runs = []
    for (const rate of [30, 144]) {
      const { people, audience, scene } = await watch(8, platform)
      audience.seat(guest(0))
      await scene.step(rate * 3, { delta: 1 / rate })
      runs.push(people().flatMap(local))
    }
    expect(runs[1]).toEqual(runs[0].map((metres) => expect.closeTo(metres, 6)))
  })
})
