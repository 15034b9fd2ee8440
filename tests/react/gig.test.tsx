import { BandGig, Crowd, Interior, planTown, Player, Sky, Terrain, Town, useBeat } from 'backlot'
import { mountScene } from 'backlot/testing'
import { createRef } from 'react'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { localX, localZ, worldX, worldZ } from '../../src/systems/base/frame.js'
import { framesWanted } from '../support/actors.js'

const plan = planTown({ seed: 3, size: 200 })

async function mount(element, options = {}) {
  const scene = await mountScene(element, { seed: 7, strict: true, ...options })
  onTestFinished(() => scene.unmount())
  return scene
}

async function until(scene, done, seconds) {
  for (let step = 0; !done(); step++) {
    expect(step / 10).toBeLessThan(seconds)
    await scene.step(1, { delta: 0.1 })
  }
}

const idsOf = (people) => people.map(({ id }) => id)

describe('outdoors', () => {
  test('with no props it is a whole show, and it leaves nothing behind', async () => {
    const gig = createRef()
    const scene = await mount(null)
    const { scope, stage } = scene.world
    const left = () => [
      scope.obstacles.size,
      scope.lights.size,
      scope.herds.size,
      scope.shelters.size,
      scope.ground.site,
      scope.throngs.size,
      stage.features.size,
    ]
    const before = left()
    await scene.rerender(<BandGig ref={gig} />)
    await scene.step(2)
    expect(gig.current).toMatchObject({ venue: null, on: true, queue: [], roster: [], beat: { playing: true } })
    expect(gig.current.players().map(({ role }) => role)).toEqual(['singer', 'guitar', 'bass', 'drums'])
    expect(gig.current.people()).toHaveLength(2000)
    expect(gig.current.admitOne()).toBeNull()
    const handle = gig.current
    await scene.rerender(null)
    expect(left()).toEqual(before)
    expect(() => handle.people()).toThrow(/<BandGig>.*unmounted/)
  })

  test('it stands where it is put, 100 km out on a slope, and live props move nobody', async () => {
    const gig = createRef()
    const tree = (props) => (
      <>
        <BandGig ref={gig} position={[1e5, 5]} heading={Math.PI / 2} lineUp={['singer']} {...props} />
        <Terrain heightAt={(x) => (x - 1e5) * 0.2} distance={60} />
      </>
    )
    const scene = await mount(tree({ audience: 1200 }))
    const [singer] = gig.current.players()
    const { platform } = gig.current
    const places = gig.current.people().map(({ position }) => position)
    expect(singer.position).toEqual([expect.closeTo(1e5 + 0.75), expect.any(Number), expect.closeTo(5)])
    expect(singer.position[1]).toBeGreaterThan(platform.depth * 0.2)
    expect(places.filter(([x]) => x > 1e5 - 2)).toEqual([])
    await scene.rerender(tree({ audience: 1500, bpm: 90, colors: ['red'] }))
    await scene.step()
    expect(gig.current.platform).toBe(platform)
    expect(gig.current.beat.bpm).toBe(90)
    expect(
      gig.current
        .people()
        .slice(0, 1200)
        .map(({ position }) => position),
    ).toEqual(places)
  })

  test('no grass grows under its deck, and the ground keeps its height', async () => {
    const scene = await mount(
      <>
        <Terrain heightAt={(x) => x * 0.2} distance={60} />
        <BandGig position={[0, 0]} heading={Math.PI / 2} audience={0} lineUp={['singer']} />
      </>,
    )
    await scene.step()
    const { site, heightAt } = scene.world.scope.ground
    expect([-1, 0.1, 4.4, 5.5].map((x) => site.growthAt(x, 3.4))).toEqual([1, 0, 0, 1])
    expect(heightAt(4, 0)).toBeCloseTo(0.8)
  })

  test('a crowd walks round the audience, and a player through it', async () => {
    const [gig, crowd, player] = [createRef(), createRef(), createRef()]
    const scene = await mount(
      <>
        <BandGig ref={gig} position={[0, -5]} audience={90} lineUp={['singer']} />
        <Crowd ref={crowd} count={80} />
        <Player ref={player} position={[0, 12]} />
      </>,
    )
    const audience = gig.current.people()
    const among = ({ position: [x, , z] }) =>
      audience.some(({ position }) => Math.hypot(position[0] - x, position[2] - z) < 0.45)
    await scene.step(20, { delta: 0.1 })
    for (let second = 0; second < 10; second++) {
      await scene.step(10, { delta: 0.1 })
      const walkers = crowd.current.near(0, 0, 15)
      expect(walkers.length).toBeGreaterThan(10)
      expect(walkers.filter(among)).toEqual([])
    }
    scene.world.input.virtual.key('KeyW', true)
    await until(scene, () => player.current.position.z < -2.5, 8)
  })

  test('it keeps its hours past midnight, and asks for no frames outside them', async () => {
    const gig = createRef()
    const tree = (hour) => (
      <>
        <Sky hour={hour} clouds={0} />
        <BandGig ref={gig} hours={[22, 2]} audience={10} lineUp={['bass']} />
      </>
    )
    const scene = await mount(tree(12))
    await scene.step(2)
    expect([gig.current.on, gig.current.people(), gig.current.players()]).toEqual([false, [], []])
    await scene.rerender(tree(1))
    await until(scene, () => gig.current.people().length === 10, 40)
    expect([gig.current.on, gig.current.beat.playing]).toEqual([true, true])

    await scene.rerender(<BandGig hours={[3, 4]} seed={2} audience={10} lineUp={['bass']} />)
    await scene.step(400, { delta: 0.1 })
    expect(await framesWanted(scene)).toBeLessThan(3)
  })

  test('useBeat tells two gigs apart, and rests with none', async () => {
    const heard = { main: [], tent: [] }
    let none
    function Listener() {
      useBeat(({ bpm }) => heard.main.push(bpm))
      useBeat(({ bpm }) => heard.tent.push(bpm), 'tent')
      none = useBeat('nowhere')
      return null
    }
    const small = { audience: 0, lineUp: ['singer'] }
    const scene = await mount(
      <>
        <Listener />
        <BandGig bpm={60} {...small} />
        <BandGig id="tent" bpm={180} position={[50, 0]} {...small} />
      </>,
    )
    await scene.step(19, { delta: 0.1 })
    expect(heard).toEqual({ main: [60, 60], tent: Array(6).fill(180) })
    expect(none).toMatchObject({ playing: false, beats: 0 })
  })
})

test.each([
  [{ audience: -1 }, /audience is -1/],
  [{ audience: 1e6 }, /audience is 1000000.*50/],
  [{ bpm: NaN }, /bpm is NaN/],
  [{ audio: 7 }, /audio is 7.*URL/],
  [{ colors: ['bleu'] }, /colors\[0\] is "bleu"/],
  [{ hours: [5] }, /hours is/],
  [{ lineUp: ['kazoo'] }, /kazoo/],
  [{ queue: 'long' }, /queue is "long"/],
  [{ venue: 'a', position: [0, 0] }, /venue.*position/],
])('%j is refused by name', async (props, message) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => vi.restoreAllMocks())
  const failure = await mount(<BandGig audience={0} {...props} />).catch((error) => error)
  expect(failure.message).toMatch(/^<BandGig>/)
  expect(failure.message).toMatch(message)
})

describe('in a town', () => {
  test('a walker is followed from the street to the queue, to the front row, and out again at closing', async () => {
    const [gig, crowd, onAdmit] = [createRef(), createRef(), vi.fn()]
    const tree = (hour) => (
      <Town plan={plan}>
        <Sky hour={hour} />
        <Crowd ref={crowd} />
        <BandGig ref={gig} hours={[19, 22]} queue={{ interval: Infinity }} onAdmit={onAdmit} />
      </Town>
    )
    const scene = await mount(tree(20))
    const { room, frame: stage } = gig.current.platform
    scene.world.scope.focus.follow([room.frame.x, 0, room.frame.z])
    await scene.step(20, { delta: 0.1 })
    expect(gig.current.people().filter(({ slot }) => slot !== null)).toHaveLength(8)

    const walkers = new Map()
    const newcomer = () => {
      for (const one of crowd.current.near(room.frame.x, room.frame.z, 40))
        if (one.doing === 'walking' && !idsOf(gig.current.queue).includes(one.id)) walkers.set(one.id, one)
      return gig.current.queue.find(({ id }) => walkers.has(id))
    }
    while (gig.current.admitOne());
    await until(scene, newcomer, 90)
    const { id, identity } = walkers.get(newcomer().id)
    let admitted = null
    await until(scene, () => (admitted = gig.current.admitOne())?.id === id, 5)
    expect(admitted.identity).toEqual(identity)
    expect(onAdmit).toHaveBeenLastCalledWith(admitted)

    const inside = () => gig.current.people().find((one) => one.id === id)
    let last = crowd.current.person(id).position
    const watching = () => {
      const [x, , z] = (inside() ?? crowd.current.person(id)).position
      expect(Math.hypot(x - last[0], z - last[2])).toBeLessThan(0.45)
      last = [x, 0, z]
      return inside() && inside().doing !== 'walking'
    }
    await until(scene, watching, 40)
    expect(inside()).toMatchObject({ identity, guest: true })
    expect(crowd.current.person(id).doing).toBe('inside')
    expect(idsOf(crowd.current.near(last[0], last[2], 30))).not.toContain(id)
    expect(idsOf(gig.current.roster).filter((other) => other === id)).toHaveLength(1)
    const seated = gig.current.people().filter(({ slot }) => slot !== null)
    expect(seated.map(({ guest }) => guest)).toEqual(
      seated
        .map(({ guest }) => guest)
        .toSorted()
        .toReversed(),
    )
    for (const {
      position: [x, y, z],
      heading,
      identity,
      doing,
    } of seated) {
      if (doing === 'walking') continue
      expect(y).toBeCloseTo(room.frame.y, 4)
      expect(identity.height).toBeLessThan(Math.min(2, room.height))
      expect(localZ(stage, x, z)).toBeLessThan(-0.3)
      expect(Math.abs(localX(stage, x, z))).toBeLessThan(4)
      expect(Math.cos(heading - stage.heading)).toBeLessThan(-0.6)
    }

    await scene.rerender(tree(22.5))
    await until(scene, () => !gig.current.on && !inside() && crowd.current.person(id)?.doing !== 'inside', 60)
    const [x, , z] = crowd.current.person(id).position
    expect(Math.hypot(x - room.frame.x, z - room.frame.z)).toBeLessThan(1)
    expect(gig.current.roster).toEqual([])
    await until(scene, () => gig.current.people().length === 0, 60)
  })

  test('each gig takes a pub of its own, and a wrong venue is answered with right ones', async () => {
    const gigs = [createRef(), createRef()]
    const scene = await mount(
      <Town plan={plan}>
        <BandGig ref={gigs[0]} />
        <BandGig ref={gigs[1]} />
      </Town>,
    )
    const venues = gigs.map(({ current }) => plan.places.find(({ id }) => id === current.venue))
    expect(venues.map(({ kind }) => kind)).toEqual(['pub', 'pub'])
    expect(venues[0]).not.toBe(venues[1])
    vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => vi.restoreAllMocks())
    const wrong = <Town plan={plan}>{<BandGig key="new" venue="<b>nowhere" />}</Town>
    await expect(scene.rerender(wrong)).rejects.toThrow(`no such place. Use one such as "${venues[0].id}"`)
  })

  test('a player who walks onto the stage goes through no musician, and at closing only the kit is in the way', async () => {
    const [gig, player] = [createRef(), createRef()]
    const tree = (hour) => (
      <Interior place="pub">
        <Sky hour={hour} />
        <BandGig ref={gig} hours={[20, 23]} audience={0} />
        <Player ref={player} />
      </Interior>
    )
    const scene = await mount(tree(21))
    const { frame } = gig.current.platform
    const marks = gig.current.players().map(({ position }) => position)
    const nearestTo = async ([x, , z]) => {
      const across = localX(frame, x, z)
      player.current.teleport([worldX(frame, across, -1), worldZ(frame, across, -1)], frame.heading + Math.PI)
      await scene.step()
      let nearest = Infinity
      scene.world.input.virtual.key('KeyW', true)
      for (let step = 0; step < 45; step++) {
        await scene.step(1, { delta: 1 / 30 })
        nearest = Math.min(nearest, Math.hypot(player.current.position.x - x, player.current.position.z - z))
      }
      scene.world.input.virtual.release()
      return nearest
    }
    for (const mark of marks) expect(await nearestTo(mark)).toBeGreaterThan(0.55)
    await scene.rerender(tree(23.5))
    expect(await nearestTo(marks[0])).toBeLessThan(0.15)
    expect(await nearestTo(marks[3])).toBeGreaterThan(1)
  })

  test('inside an <Interior> that stands alone, it plays there', async () => {
    const gig = createRef()
    await mount(
      <Interior place="pub">
        <BandGig ref={gig} />
      </Interior>,
    )
    expect(gig.current.platform.room).not.toBeNull()
    expect(gig.current.people()).toHaveLength(8)
  })
})
