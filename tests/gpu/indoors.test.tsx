import { Crowd, Interior, Player, Sky, Town, useWorldUniforms, Weather } from 'backlot'
import { weatherSurface } from 'backlot/shaders'
import { createRef, useMemo } from 'react'
import { vec3 } from 'three/tsl'
import { Color, MeshStandardNodeMaterial, Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { parade } from '../support/parade.js'
import { difference } from '../support/picture.js'
import { open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

const FAR = 100_000
const SIZE = 64

/** A floor of two materials: a node material that takes the weather to the north, and a plain one to the south. */
function Floor() {
  const world = useWorldUniforms()
  const material = useMemo(() => new MeshStandardNodeMaterial(weatherSurface(world, { color: vec3(0.5) })), [world])
  return (
    <group position={[FAR, 0, 0]} rotation-x={-Math.PI / 2}>
      <mesh position-y={10} material={material}>
        <planeGeometry args={[40, 20]} />
      </mesh>
      <mesh position-y={-10}>
        <planeGeometry args={[40, 20]} />
        <meshStandardMaterial color="#bbb" />
      </mesh>
    </group>
  )
}

/** The least and the greatest green in each quarter of the picture, short of its middle. */
function quarters({ data }) {
  const range = (left, top) => {
    const greens = Array.from(
      { length: 24 * 24 },
      (_, i) => data[((top + Math.floor(i / 24)) * SIZE + left + (i % 24)) * 4 + 1],
    )
    return {
      least: Math.min(...greens),
      most: Math.max(...greens),
      mean: greens.reduce((a, b) => a + b) / greens.length,
    }
  }
  return { street: [range(2, 2), range(2, 38)], room: [range(38, 2), range(38, 38)] }
}

test('100 km out, a room keeps out the sun and the weather, and lights stay on their side, with no pipeline', async () => {
  const tree = (state) => (
    <>
      <Weather state={state} intensity={1} transition={0} />
      <Floor />
    </>
  )
  const scene = await open(tree('clear'), { width: SIZE, height: SIZE, shadows: 'none' })
  const { scope } = scene.world
  const seen = async () => {
    await scene.look([FAR, 4, 0.001], [FAR, 0, 0])
    return quarters(await scene.picture())
  }
  const bare = await seen()
  const { pipelines } = await scene.stats()

  // It lies to the east, and its door is out of the picture.
  const frame = { x: FAR, y: 0, z: 8, heading: Math.PI / 2 }
  const shape = { frame, minX: -1, maxX: 16, minZ: 0.1, maxZ: 9, height: 5, door: { width: 1, height: 2 } }
  const room = { ...shape, id: 'pub', ambient: new Color(0), shown: true }
  scope.rooms.set('pub', room)
  const dark = await seen()
  expect(dark.street).toEqual(bare.street)
  for (const half of [0, 1]) {
    expect(bare.room[half].least).toBeGreaterThan(100)
    expect(dark.room[half].most).toBeLessThan(12)
  }

  const position = new Vector3(FAR, 2, 0)
  const lamp = { position, direction: new Vector3(0, -1, 0), color: new Color(9, 9, 9), range: 9, cone: Math.PI, room }
  scope.lights.add(lamp)
  const within = await seen()
  expect(within.street).toEqual(bare.street)
  lamp.room = null
  const without = await seen()
  expect(without.room).toEqual(dark.room)
  for (const half of [0, 1]) {
    expect(within.room[half].least).toBeGreaterThan(40)
    expect(without.street[half].mean).toBeGreaterThan(bare.street[half].mean + 3)
  }
  Object.assign(lamp, { room, cone: 0.4 }).direction.set(1, -2, 1).normalize()
  const spot = await seen()
  expect(spot.room[0]).toEqual(dark.room[0])
  expect(spot.room[1].most).toBeGreaterThan(80)
  scope.lights.clear()

  room.ambient.setScalar(1.5)
  const dry = await seen()
  expect(dry.room[0].least).toBeGreaterThan(80)
  for (const state of ['rain', 'snow']) {
    await scene.rerender(tree(state))
    scene.world.climate.skipAhead()
    const { street, room } = await seen()
    expect(Math.abs(street[0].mean - bare.street[0].mean)).toBeGreaterThan(8)
    expect(Math.abs(room[0].mean - dry.room[0].mean)).toBeLessThan(4)
    expect(room[0].most - room[0].least).toBeLessThan(6)
  }

  room.shown = false
  expect((await seen()).room[1].least).toBeGreaterThan(dry.room[1].most)
  expect((await scene.stats()).pipelines).toBe(pipelines)
})

test('a player goes in and out of a town far off with no pipeline and no growth, and finds it dry', async () => {
  const [plan, player] = [parade(FAR), createRef()]
  const tree = (state, own = false) => (
    <>
      <Sky hour={12} clouds={0} />
      <Weather state={state} intensity={1} transition={0} />
      <Town plan={plan}>
        {SOAK && <Crowd count={40} steady />}
        <Interior place="the home" marks={{}}>
          <pointLight />
          <mesh position={[0, 1, 4]}>
            <boxGeometry />
            <meshStandardMaterial />
          </mesh>
        </Interior>
      </Town>
      <Player ref={player} position={[FAR + 38, 0]} camera={!own} />
    </>
  )
  const scene = await open(tree('rain'), { width: 96, height: 54 })
  const { scope, input, climate } = scene.world
  const walk = async (key, frames) => {
    input.virtual.key(key, true)
    await scene.step(frames)
    input.virtual.release()
  }
  await scene.step(1)
  const { pipelines } = await scene.stats()

  const held = []
  for (let round = 0; round < (SOAK ? 20 : 3); round++) {
    const [id, x] = [['the shop', 0], ['the pub', 8.5], ['the home', -14], ['the cafe', -7.5]][round % 4] // prettier-ignore
    player.current.teleport([FAR + x, -4.5], 0)
    await scene.step(1)
    await walk('KeyW', 55)
    expect([player.current.position.z < -7, scope.rooms.get(id).shown]).toEqual([true, true])
    expect((await scene.stats()).draws).toBeLessThan(30)
    await walk('KeyS', 70)
    expect(player.current.position.z).toBeGreaterThan(-6)
    player.current.teleport([FAR + 38, 0], 0)
    await scene.step(2)
    const { buffers, textures, bufferBytes } = await scene.stats()
    held.push([buffers, textures, bufferBytes, scope.rooms.size, scope.obstacles.size, scope.lights.size])
  }
  expect(held.slice(1)).toEqual(held.slice(1).map(() => held[1]))
  expect(held.at(-1)[2]).toBeLessThan(held[0][2] + 50_000)

  // Whatever falls moves between two frames. These views hold nobody.
  player.current.teleport([FAR, -4.5], 0)
  const stirred = async (from, to) => {
    await scene.look(from, to)
    const before = await scene.picture()
    await scene.step(3)
    return difference(before, await scene.picture()).max
  }
  for (const state of ['rain', 'snow']) {
    await scene.rerender(tree(state, true))
    climate.skipAhead()
    expect(await stirred([FAR + 3, 2.6, -7], [FAR - 4, 5.5, -10]), state).toBeLessThan(3)
    expect(await stirred([FAR + 3, 2.6, 2], [FAR - 4, 5.5, -1]), state).toBeGreaterThan(8)
  }

  // From the street, the painted door gives way to the room.
  const doorway = async () => {
    await scene.look([FAR, 1.2, -5.9], [FAR, 1.2, -7])
    return scene.picture()
  }
  const opened = await doorway()
  scene.scene.traverse((object) => object.name === 'Room' && object.layers.disableAll())
  expect(difference(opened, await doorway()).mean).toBeGreaterThan(15)
  expect((await scene.stats()).pipelines).toBe(pipelines)
})
