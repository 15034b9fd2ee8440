import { useWorldUniforms, Weather } from 'backlot'
import { weatherSurface } from 'backlot/shaders'
import { useMemo } from 'react'
import { vec3 } from 'three/tsl'
import { Color, MeshStandardNodeMaterial, Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { open } from '../support/scene.js'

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
