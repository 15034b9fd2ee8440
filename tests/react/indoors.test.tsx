import { Crowd, FollowCamera, Interior, Player, Sky, Terrain, Town } from 'backlot'
import { mountScene } from 'backlot/testing'
import { createRef } from 'react'
import { Vector3 } from 'three/webgpu'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { localX, localZ } from '../../src/systems/base/frame.js'
import { distanceToRoom } from '../../src/systems/world/room.js'
import { parade } from '../support/parade.js'
import { SOAK } from '../support/soak.js'

const plan = parade()

async function mount(element) {
  const scene = await mountScene(element, { seed: 7, strict: true })
  onTestFinished(() => scene.unmount())
  const { virtual } = scene.world.input
  const hold = async (key, frames, each = () => {}) => {
    virtual.key(key, true)
    for (let i = 0; i < frames; i += 5) await scene.step(5).then(each)
    virtual.release()
  }
  return Object.assign(scene, { hold, scope: scene.world.scope })
}

/** The cosine between where someone faces and the way to a point. */
const facing = ({ x, z, heading }, to) =>
  (-Math.sin(heading) * (to.x - x) - Math.cos(heading) * (to.z - z)) / Math.hypot(to.x - x, to.z - z)

describe('a player in a town', () => {
  const player = createRef()
  const street = (hour, town = {}, children = null) => (
    <>
      <Sky hour={hour} />
      <Town plan={plan} {...town}>
        {children}
      </Town>
      <Player ref={player} position={[0, -4]} />
    </>
  )

  test('goes in and out by the door and by no wall, and the camera goes too', async () => {
    const camera = createRef()
    const scene = await mount(street(12, {}, <FollowCamera ref={camera} distance={8} />))
    const { position } = player.current
    await scene.hold('KeyW', 80)
    const room = scene.scope.rooms.get('the shop')
    expect(position.z).toBeLessThan(-8.3)
    for (let turn = 0; turn < 6.3; turn += 0.35) {
      camera.current.yaw = turn
      await scene.step(8)
      expect(distanceToRoom(room, scene.camera.position), `yaw ${turn}`).toBe(0)
      expect(scene.camera.position.z).toBeLessThan(-6 - room.minZ)
    }
    camera.current.yaw = 0
    await scene.hold('KeyS', 90)
    expect(position.z).toBeGreaterThan(-5)
    await scene.step(60)
    expect(scene.camera.position.distanceTo(position)).toBeGreaterThan(7.5)

    player.current.teleport([2, -4], 0)
    await scene.hold('KeyW', 60)
    expect(position.z).toBeGreaterThan(-6)
    for (const key of ['KeyA', 'KeyW', 'KeyD']) {
      player.current.teleport([0, -7], 0)
      await scene.hold(key, 160, () => expect(distanceToRoom(room, position)).toBeLessThan(0.01))
    }
  })

  test('finds homes and closed places shut, and is not walled in at closing time', async () => {
    const scene = await mount(street(12))
    const open = () => [...scene.scope.rooms.keys()].sort()
    expect(open()).toEqual(['the cafe', 'the pub', 'the shop'])
    await scene.hold('KeyW', 60)
    await scene.rerender(street(21))
    expect(open()).toEqual(['the pub', 'the shop'])
    await scene.hold('KeyS', 90)
    expect(open()).toEqual(['the pub'])
    await scene.hold('KeyW', 90)
    expect(player.current.position.z).toBeGreaterThan(-6)

    await scene.rerender(street(21, { interiors: false }, <Interior place="the shop" />))
    expect(open()).toEqual(['the shop'])
    await scene.rerender(<Town plan={plan} />)
    expect([open(), scene.scope.lights.size]).toEqual([[], 0])
    await scene.rerender(null)
    expect(scene.scope.obstacles.size).toBe(0)
  })

  test('is greeted by one keeper, who turns to follow them, alike at any frame rate', async () => {
    const turned = []
    for (const rate of [30, 144]) {
      const interior = createRef()
      const scene = await mount(street(12, {}, <Interior ref={interior} place="shop" />))
      const pass = (seconds) => scene.step(seconds * rate, { delta: 1 / rate })
      await pass(0.5)
      expect(interior.current.people()).toMatchObject([{ role: 'keeper', doing: 'waiting', place: 'the shop' }])
      expect(interior.current.playerRoom).toBe(null)
      const [keeper] = interior.current.people()
      player.current.teleport([keeper.x > 0 ? -2.8 : 2.8, -12.6])
      expect(facing(keeper, player.current.position)).toBeLessThan(0.8)
      await pass(1.5)
      const [greeter] = interior.current.people()
      expect([greeter.doing, interior.current.playerRoom.id]).toEqual(['greeting', 'the shop'])
      expect(facing(greeter, player.current.position)).toBeGreaterThan(0.99)
      turned.push(greeter.heading)
      await scene.unmount()
    }
    expect(turned[0]).toBeCloseTo(turned[1], 3)
  })
})

describe('occupants', () => {
  const [crowd, interior] = [createRef(), createRef()]
  const busy = (inside) => (
    <>
      <Sky hour={12} />
      <Town plan={plan}>
        <Crowd ref={crowd} count={200} />
        {inside && <Interior ref={interior} />}
      </Town>
    </>
  )

  test('up to three browse: real ones, off the street, apart, on the floor and facing the shelves', async () => {
    const scene = await mount(busy(true))
    const [browsed, last] = [new Set(), new Map()]
    let [most, crowded] = [0, 0]
    for (let moment = 0; moment < (SOAK ? 3000 : 200); moment++) {
      await scene.step(2, { delta: 0.1 })
      for (const room of interior.current.rooms) {
        const people = interior.current.people().filter(({ place }) => place === room.id)
        const occupants = crowd.current.occupancyOf(room.id).people
        const browsers = people.filter(({ role }) => role === 'browser')
        expect(people.length - browsers.length).toBe(1)
        most = Math.max(most, browsers.length)
        crowded = Math.max(crowded, occupants.length)
        for (const { x, y, z, identity } of people) {
          expect(identity.height >= 1.4 && identity.height <= Math.min(2, room.height)).toBe(true)
          expect(Math.abs(y - scene.scope.ground.heightAt(x, z))).toBeLessThan(0.01)
          expect(distanceToRoom(room, new Vector3(x, y, z))).toBe(0)
        }
        for (const one of browsers) {
          expect(occupants.find(({ id }) => id === one.id).identity).toEqual(one.identity)
          expect(crowd.current.person(one.id).doing).toBe('inside')
          last.set(one.id, localZ(room.frame, one.x, one.z))
          if (one.doing !== 'browsing') continue
          browsed.add(one.id)
          const found = []
          const [x, z] = [one.x - Math.sin(one.heading) * 0.6, one.z - Math.cos(one.heading) * 0.6]
          scene.scope.obstacles.near(x, z, 1, found)
          const spans = (outline, axis, at) => outline.some((p) => p[axis] < at) && outline.some((p) => p[axis] > at)
          const before = found.filter(({ top, outline }) => top < 2.5 && spans(outline, 0, x) && spans(outline, 1, z))
          expect(before).toHaveLength(1)
          for (const other of people)
            if (other !== one) expect(Math.hypot(other.x - one.x, other.z - one.z)).toBeGreaterThan(0.4)
        }
      }
      // Whoever has gone was last seen at the door.
      for (const [id, depth] of last) {
        if (crowd.current.person(id)?.doing === 'inside') continue
        expect(depth).toBeLessThan(1)
        last.delete(id)
      }
    }
    expect([most, crowded > 3, browsed.size > 3]).toEqual([3, true, true])
  })

  test('the crowd is the same whether or not rooms are open', async () => {
    const films = []
    for (const inside of [false, true]) {
      const scene = await mount(busy(inside))
      await scene.step(120, { delta: 0.1 })
      expect(scene.scope.rooms.size).toBe(inside ? 3 : 0)
      films.push(crowd.current.near(0, 0, 60))
      await scene.unmount()
    }
    expect(films[0].length).toBeGreaterThan(20)
    expect(films[1]).toEqual(films[0])
  })
})

describe('<Interior>', () => {
  test('with no props is a shop round the camera, on ground that it levels and gives back', async () => {
    const interior = createRef()
    const slope = (x, z) => 0.2 * x + 0.1 * z
    const land = <Terrain heightAt={slope} distance={64} />
    const scene = await mount([<Interior key="room" ref={interior} />])
    expect(distanceToRoom(interior.current.rooms[0], scene.camera.position)).toBe(0)
    await scene.rerender([<Interior key="room" ref={interior} />, { ...land, key: 'land' }])
    const { heightAt } = scene.scope.ground
    const [keeper] = interior.current.people()
    for (const height of [keeper.y, heightAt(3, 0), heightAt(-3, 0), heightAt(0, 7.5)])
      expect(height).toBeCloseTo(0.65, 1)
    expect(heightAt(30, 0)).toBeCloseTo(6)
    await scene.rerender([{ ...land, key: 'land' }])
    expect([heightAt(3, 0), scene.scope.obstacles.size]).toEqual([expect.closeTo(0.6), 0])
  })

  test('puts your own room behind a door, with its keeper on your mark, and leaves a player in world space', async () => {
    const [interior, box, player] = [createRef(), createRef(), createRef()]
    const tree = () => (
      <Town plan={plan}>
        <Interior ref={interior} place="the home" marks={{ counter: [1, 5] }}>
          {(room) => (
            <>
              <mesh ref={box} position={[0, 1, room.maxZ]} />
              <Player ref={player} position={[-14, -4]} />
            </>
          )}
        </Interior>
      </Town>
    )
    const scene = await mount(tree())
    const [room] = interior.current.rooms
    expect(box.current.getWorldPosition(new Vector3()).toArray()).toEqual(
      [-14, 1, -15.6].map((at) => expect.closeTo(at, 1)),
    )
    const [{ x, z, ...keeper }] = interior.current.people()
    expect([localX(room.frame, x, z), localZ(room.frame, x, z)]).toEqual([expect.closeTo(1), expect.closeTo(5)])
    expect(facing({ x, z, ...keeper }, room.frame)).toBeCloseTo(1)
    await scene.hold('KeyW', 60)
    expect(interior.current.playerRoom).toBe(room)
    await scene.rerender(tree())
    expect(interior.current.rooms[0]).toBe(room)
  })

  test.each([
    [{ place: 'nowhere' }, /<Interior>.*"nowhere".*no such place.*"the shop"/],
    [{ place: 'the home' }, /home.*your own room/],
    [{ marks: {} }, /needs a place/],
    [{ place: 'shop', marks: { browse: [[40, 2]] } }, /marks\.browse\[0\].*Keep it in the room/],
    [{ place: 'shop', marks: { till: [0, 2] } }, /"till"/],
    [{ size: [2, 3, 8] }, /width in size.*2/],
    [{ position: [0] }, /position/],
    [{ place: 'the shop', position: [0, 0] }, /stands by itself/],
  ])('refuses %j', async (props, message) => {
    const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => quiet.mockRestore())
    const town = (
      <Town plan={plan}>
        <Interior {...props} />
      </Town>
    )
    await expect(mount(town)).rejects.toThrow(message)
  })

  test('says once that an id needs a town, and takes its place when one comes', async () => {
    const onError = vi.fn()
    const room = <Interior key="room" place="the pub" onError={onError} />
    const scene = await mount([room])
    await scene.step(3)
    expect(onError.mock.calls).toEqual([[expect.objectContaining({ message: expect.stringMatching(/no town/) })]])
    await scene.rerender([room, <Town key="town" plan={plan} />])
    expect(scene.scope.rooms.get('the pub').marks.stage).not.toBe(null)
  })
})
