import {
  BandGig,
  Crowd,
  Film,
  Player,
  Town,
  FlightPath,
  GrassField,
  Location,
  Megacity,
  ScreenGrade,
  Sky,
  Terrain,
  Weather,
} from 'backlot'
import { useFrame, useThree } from '@react-three/fiber'
import { Director } from 'backlot/systems'
import { createRef } from 'react'
import { expect, test } from 'vitest'
import { difference, isGrassy, meanColor, share } from '../support/picture.js'
import { open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

const SMALL = { width: 128, height: 72 }

function Swatch({ color }) {
  return (
    <mesh>
      <boxGeometry args={[200, 4000, 200]} />
      <meshBasicMaterial color={color} side={1} fog={false} />
    </mesh>
  )
}

test('going there and back makes no pipeline, with a sky, weather, grade and lights for each location', async () => {
  const film = createRef()
  const scene = await open(
    <Film ref={film} itinerary={false}>
      <Location name="meadow">
        <Sky hour={12} />
        <Terrain distance={300} />
        <GrassField showRadius={20} />
        <pointLight position={[0, 50, 0]} />
        <ScreenGrade />
        <FlightPath />
      </Location>
      <Location name="city">
        <Sky hour={0} />
        <Weather state="rain" />
        <Megacity />
        {SOAK && <Crowd count={20} />}
        <pointLight intensity={500} position={[0, 5, 0]} />
        <mesh castShadow>
          <sphereGeometry />
          <meshStandardMaterial />
        </mesh>
        <ScreenGrade look="dusk" grain={0.05} />
        <FlightPath />
      </Location>
    </Film>,
    { ...SMALL, shadows: 'sun' },
  )
  const { pipelines } = await scene.stats()
  const grassy = []
  for (const name of ['city', 'meadow']) {
    film.current.go(name)
    for (let i = 0; i < 27; i++) await scene.step(5, { delta: 0.1 })
    grassy.push(share(await scene.picture(), isGrassy))
  }
  expect(grassy[0]).toBeLessThan(0.05)
  expect(grassy[1]).toBeGreaterThan(0.3)
  expect((await scene.stats()).pipelines).toBe(pipelines)
})

test.runIf(SOAK)('a whole wet town with a gig and a player makes no pipeline there and back', async () => {
  const film = createRef()
  const scene = await open(
    <>
      <Film ref={film} itinerary={false}>
        <Location name="city">
          <Sky hour={0} />
          <Megacity />
          <FlightPath />
        </Location>
        <Location name="town">
          <Sky hour={20.5} />
          <Weather state="rain" />
          <Terrain distance={400} />
          <GrassField showRadius={20} />
          <Town>
            <Crowd count={60} />
            <BandGig />
          </Town>
          <Player />
        </Location>
      </Film>
      <ScreenGrade />
    </>,
    { ...SMALL, shadows: 'sun', antialias: 'traa' },
  )
  const { pipelines } = await scene.stats()
  for (const name of ['town', 'city', 'town']) {
    film.current.go(name)
    for (let i = 0; i < 16; i++) await scene.step(10, { delta: 0.1 })
    expect([scene.world.stage.backstage.current.group.name, (await scene.stats()).pipelines]).toEqual([name, pipelines])
  }
})

test.runIf(SOAK)("a hidden town's lamps light nothing in the current location", async () => {
  const pictureBeside = async (hidden) => {
    const scene = await open(
      <>
        <Sky hour={0} />
        <Film itinerary={false}>
          <Location name="field" camera={{ position: [0, 3, 30], target: [0, 0, 0] }}>
            <GrassField showRadius={60} />
          </Location>
          <Location name="town">{hidden}</Location>
        </Film>
      </>,
      SMALL,
    )
    await scene.step()
    return scene.picture()
  }
  expect(difference(await pictureBeside(<Town />), await pictureBeside(null)).max).toBeLessThanOrEqual(1)
})

test('a host that draws for itself sees no light of a hidden location, nor what hangs from one', async () => {
  function Host() {
    const { gl, scene, camera } = useThree()
    useFrame(() => gl.render(scene, camera), 1)
    return null
  }
  const film = createRef()
  const scene = await open(
    <>
      <Film ref={film} itinerary={false}>
        {['red', 'blue'].map((color) => (
          <Location key={color} name={color}>
            <ambientLight color={color} intensity={3}>
              <mesh position={[0, 1, 0]}>
                <boxGeometry args={[color === 'red' ? 0.01 : 90, 90, 0.01]} />
                <meshBasicMaterial color={color} fog={false} />
              </mesh>
            </ambientLight>
          </Location>
        ))}
      </Film>
      <mesh>
        <boxGeometry args={[200, 4000, 200]} />
        <meshLambertMaterial side={1} fog={false} />
      </mesh>
      <Sky lights={false} background={false} />
      <Host />
    </>,
    { ...SMALL, render: false },
  )
  const { pipelines } = await scene.stats()
  const lit = async (steps) => (
    await scene.step(steps, { delta: 0.1 }),
    meanColor(await scene.picture()).map((value) => value > 100)
  )
  expect(await lit(1)).toEqual([true, false, false])
  film.current.go('blue', 'fade')
  expect(await lit(9)).toEqual([false, false, false])
  expect(await lit(15)).toEqual([false, false, true])
  expect((await scene.stats()).pipelines).toBe(pipelines)
})

test.each([
  ['a warp', false, 3.6],
  ['a fade', true, 0.7],
])('no frame of %s shows the swap', async (_, calm, closes) => {
  const filmOf = async (first, second) => {
    const film = createRef()
    const scene = await open(
      <Film ref={film} itinerary={false}>
        <Location name="a">
          <Swatch color={first} />
          <Sky hour={12} background={false} />
        </Location>
        <Location name="b">
          <Swatch color={second} />
          <Sky hour={first === second ? 12 : 0} background={false} />
        </Location>
      </Film>,
      { ...SMALL, calm },
    )
    const swapped = () => scene.world.stage.backstage.current.group.name === 'b'
    const frames = []
    film.current.go('b')
    await scene.step(closes * 10 - 3, { delta: 0.1 })
    for (let i = 0; i < (calm ? 16 : 32); i++) {
      await scene.step(1, { delta: 0.1 })
      frames.push({ swapped: swapped(), picture: await scene.picture() })
    }
    return frames
  }
  const [plain, loud] = [await filmOf('gray', 'gray'), await filmOf('red', 'lime')]
  const shown = loud.map(({ picture }, i) => difference(picture, plain[i].picture).max)
  const swap = loud.findIndex(({ swapped }) => swapped)
  expect(Math.max(...shown.slice(swap - 1, swap + 3))).toBeLessThanOrEqual(1)
  expect(Math.min(shown[0], shown.at(-1))).toBeGreaterThan(10)
  const light = Math.max(...meanColor(loud[swap].picture))
  expect(calm ? light === 0 : light > 100).toBe(true)
})

test('under TRAA a cut leaves nothing of the frames before it', async () => {
  function Stripes() {
    // Fine stripes give the history a wide range of colours to hide in, and no motion tells it that it is stale.
    return Array.from({ length: 120 }, (_, i) => (
      <mesh key={i} position={[(i - 60) * 0.08, 1, 0]}>
        <planeGeometry args={[0.08, 9]} />
        <meshBasicMaterial color={i % 2 ? 'white' : 'black'} />
      </mesh>
    ))
  }
  const changeOf = async (cuts) => {
    const scene = await open(<Stripes />, { ...SMALL, antialias: 'traa' })
    await scene.step(12, { draw: 'all' })
    const before = await scene.picture()
    scene.scene.traverse(
      ({ material }) => material?.isMeshBasicMaterial && material.color.setScalar(1 - material.color.r),
    )
    if (cuts) Director.of(scene.world).cut()
    await scene.step()
    return difference(before, await scene.picture()).mean
  }
  expect(await changeOf(true)).toBeGreaterThan(2 * (await changeOf(false)))
})
