import { ContactShadow, GrassField, ScreenGrade, Shelter, Sky, Terrain, useWorldUniforms, Weather } from 'backlot'
import { weatherSurface, windAt } from 'backlot/shaders'
import { useMemo } from 'react'
import { float, positionLocal, vec3 } from 'three/tsl'
import { MeshStandardNodeMaterial } from 'three/webgpu'
import { describe, expect, test, vi } from 'vitest'
import { LOOKS, WEATHERS } from '../../demo/choices.js'
import { Rocks } from '../../demo/scenery/Rocks.js'
import { Trees } from '../../demo/scenery/Trees.js'
import { difference, isGrassy, meanColor, share } from '../support/picture.js'
import { open } from '../support/scene.js'

const GROUND = [0.55, 1]
const brightness = (picture, rows) => meanColor(picture, rows).reduce((sum, value) => sum + value) / 3
const isSeen = (r, g, b, a) => a > 8
const pictureOf = async (element, options) => (await open(element, options)).picture()

test('a sweep through the day, each weather, each look, threat, events and qualities makes no pipeline', async () => {
  const tree = ({ hour = 12, state = 'clear', look = 'film', late = false }) => (
    <>
      <Sky hour={hour} />
      <Weather state={state} transition={0} />
      <Terrain />
      <GrassField flowers={late} />
      <ScreenGrade
        look={look}
        looks={LOOKS}
        transition={0}
        effects={['depthOfField']}
        depthOfField={late ? { distance: 3 } : undefined}
      />
      <Trees />
      <Rocks />
      <mesh position={[300, 0, 300]} castShadow>
        <boxGeometry />
        <meshLambertMaterial />
      </mesh>
      {late && <Shelter size={[3, 3, 3]} />}
      {late && <ContactShadow />}
    </>
  )
  const scene = await open(tree({}), { width: 96, height: 54, shadows: 'sun' })
  const { pipelines } = await scene.stats()
  const pictures = [await scene.picture()]
  const steps = [
    ...[5, 8, 19, 0].map((hour) => ({ hour })),
    ...WEATHERS.slice(1).map((state) => ({ state })),
    ...LOOKS.slice(1).map((look) => ({ look })),
  ]
  for (const step of steps) {
    await scene.rerender(tree(step))
    const picture = await scene.picture()
    for (const other of pictures) expect(difference(picture, other).mean).toBeGreaterThan(1)
    pictures.push(picture)
  }

  await scene.rerender(tree({ state: 'storm', late: true }))
  scene.world.threat.getState().set({ pinned: 1 })
  for (const kind of ['lightning', 'gust', 'impact']) scene.world.events.emit({ kind })
  for (const pinnedQuality of ['high', 'low']) {
    scene.world.settings.getState().set({ pinnedQuality })
    await scene.step(2)
  }
  await scene.look([300, 60, 310], [300, 0, 300])
  expect((await scene.stats()).pipelines).toBe(pipelines)
})

describe('the sky', () => {
  const field = (hour, ...more) => [<Sky key="a" hour={hour} heading={0} clouds={0} />, <GrassField key="b" />, ...more]

  test('dusk is warm, and night is dark but readable, with stars and a moon', async () => {
    const scene = await open(field(12), { width: 320, height: 180 })
    const noon = await scene.picture()
    await scene.rerender(field(19))
    await scene.look([0, 1.6, 6], [9, 1.6, 9])
    const [red, , blue] = meanColor(await scene.picture(), [0.3, 0.48])
    expect(red).toBeGreaterThan(blue * 1.2)

    await scene.rerender(field(0))
    await scene.look([0, 1.6, 6], [0, 1.06, 0])
    const night = await scene.picture()
    expect(brightness(night, GROUND)).toBeLessThan(brightness(noon, GROUND) * 0.6)
    expect(meanColor(night, GROUND)[1]).toBeGreaterThan(25)
    await scene.look([0, 1.6, 0], [0, 1.6 + 0.5, -1])
    const overhead = await scene.picture()
    expect(share(overhead, (r) => r > 170, [0.4, 0.6])).toBeGreaterThan(0.003)
    expect(share(overhead, (r) => r > 90, [0, 0.3])).toBeGreaterThan(0.0005)
  })

  test('lightning lights the ground in the frame after its event, unless the world is calm', async () => {
    const rise = async (calm) => {
      const scene = await open(field(0, <Weather key="c" state="overcast" />), { calm })
      const before = brightness(await scene.picture(), GROUND)
      scene.world.events.emit({ kind: 'lightning' })
      await scene.step()
      const picture = await scene.picture()
      return [brightness(picture, GROUND) / before, share(picture, (r) => r > 200, [0, 0.4])]
    }
    const [[flash, bolt], [calmFlash, calmBolt]] = [await rise(false), await rise(true)]
    expect(flash).toBeGreaterThan(1.8)
    expect(bolt).toBeGreaterThan(0)
    expect([calmFlash, calmBolt]).toEqual([expect.closeTo(1, 1), 0])
  })
})

describe('rain and snow', () => {
  const BIG = { width: 320, height: 180, quality: 'low', camera: { position: [0, 30, 0], target: [0, 30, -1] } }
  const falling = (weather, ...more) => [
    <Sky key="a" background={false} />,
    <Weather key="b" intensity={1} {...weather} />,
    ...more,
  ]

  /** How far streaks lean: positive when their feet are to the right of their heads. */
  function lean({ data, width, height }) {
    const overlap = (dx) => {
      let sum = 0
      for (let i = 2; i < width * (height - 5); i++) sum += data[i * 4 + 3] * data[(i + width * 4 + dx) * 4 + 3]
      return sum
    }
    return [-2, -1, 0, 1, 2].toSorted((a, b) => overlap(b) - overlap(a))[0]
  }

  test('rain leans with the wind, either way', async () => {
    const leans = []
    for (const [wind, windHeading] of [
      [0, 0],
      [0.8, -Math.PI / 2],
      [0.8, Math.PI / 2],
    ])
      leans.push(lean(await pictureOf(falling({ state: 'rain', wind, windHeading }), BIG)))
    expect(leans).toEqual([0, 2, -2])
  })

  test.each(['rain', 'snow'])('%s falls round the camera anywhere, and stays out of a shelter', async (state) => {
    const scene = await open(falling({ state }), BIG)
    await scene.look([1e5, 30, 0], [1e5, 30, -1])
    const outside = await scene.picture()
    expect(share(outside, isSeen)).toBeGreaterThan(0.01)
    await scene.step(5)
    expect(difference(outside, await scene.picture()).max).toBeGreaterThan(30)

    // A turned box whose face runs down the middle of the view.
    await scene.rerender(
      falling({ state }, <Shelter key="c" position={[1e5 + 25, 30, 0]} rotation-y={Math.PI / 2} size={[90, 90, 50]} />),
    )
    const { data, width } = await scene.picture()
    const seen = (from, to) =>
      data.filter((alpha, i) => i % 4 === 3 && alpha > 8 && (i >> 2) % width >= from && (i >> 2) % width < to).length
    expect([seen(0, 150) > 200, seen(170, 320)]).toEqual([true, 0])
  })

  test('rain splashes on the ground', async () => {
    const scene = await open(falling({ state: 'rain' }), {
      ...BIG,
      camera: { position: [0, 1, 0], target: [0, 0, -3] },
    })
    for (const mesh of scene.scene.getObjectByName('<Weather>').children)
      if (!mesh.material.name.includes('splash')) mesh.layers.set(1)
    await scene.step()
    const picture = await scene.picture()
    expect([share(picture, isSeen, [0.2, 1]) > 0.002, share(picture, isSeen, [0, 0.08])]).toEqual([true, 0])
  })
})

test('fog shows without a sky', async () => {
  const wall = (state) => [
    <Weather key="a" state={state} intensity={1} />,
    <mesh key="b" position-z={-80} scale={500}>
      <planeGeometry />
      <meshBasicMaterial color="red" />
    </mesh>,
  ]
  expect([meanColor(await pictureOf(wall('clear')))[2] < 50, meanColor(await pictureOf(wall('fog')))[2] > 150]).toEqual(
    [true, true],
  )
})

test('wet ground darkens where it is seen from above, and shines where it is seen edge on', async () => {
  const scene = await open([
    <Sky key="a" hour={8} heading={0} />,
    <Terrain key="b" relief={0} />,
    <GrassField key="c" accept={() => false} />,
  ])
  const gain = async (position, target, rows) => {
    const under = async (wetness) => (
      scene.world.weather.getState().set({ wetness }),
      await scene.look(position, target),
      meanColor(await scene.picture(), rows)
    )
    const [dry, wet] = [await under(0), await under(1)]
    return wet.map((value, channel) => value / dry[channel])
  }
  expect((await gain([0, 9, 0], [0, 0, -1], [0, 1]))[0]).toBeLessThan(0.9)
  expect((await gain([0, 1, 0], [0, 1, -9], [0.53, 0.65]))[2]).toBeGreaterThan(1.3)
})

test("the user's own material leans with the wind, darkens when wet, and takes snow on top", async () => {
  function Prop() {
    const world = useWorldUniforms()
    const material = useMemo(
      () =>
        new MeshStandardNodeMaterial({
          ...weatherSurface(world, { color: vec3(0.3, 0.05, 0.02), roughness: float(1) }),
          positionNode: positionLocal.add(windAt(world, vec3(0))),
        }),
      [world],
    )
    return (
      <mesh material={material}>
        <sphereGeometry args={[2]} />
      </mesh>
    )
  }
  const scene = await open(<Prop />, { camera: { position: [0, 0, 6], target: [0, 0, 0] } })
  const under = async (values) => (
    scene.world.weather.getState().set({ windStrength: 0, wetness: 0, snowCover: 0, ...values }),
    await scene.step(1, { delta: 0 }),
    scene.picture()
  )
  const middle = ({ data, width }) => {
    const columns = [...data.keys()].filter((i) => i % 4 === 3 && data[i] > 127).map((i) => (i >> 2) % width)
    return columns.reduce((sum, x) => sum + x) / columns.length
  }
  const dry = await under({})
  expect(middle(await under({ windStrength: 1, windHeading: -Math.PI / 2 }))).toBeGreaterThan(middle(dry) + 3)
  expect(meanColor(await under({ wetness: 1 }))[0]).toBeLessThan(meanColor(dry)[0] * 0.92)
  const snowy = await under({ snowCover: 0.8 })
  expect([meanColor(snowy, [0.1, 0.22])[2] > 170, meanColor(snowy, [0.6, 0.9])[2] < 60]).toEqual([true, true])
})

describe('shadows', () => {
  const camera = { position: [0, 5, 4], target: [0, 0, 0], fov: 25 }

  test('any number of contact discs take one draw, and darken the grass', async () => {
    const discs = (count, y = 0) => [
      <GrassField key="a" />,
      ...Array.from({ length: count }, (_, i) => (
        <ContactShadow key={i} radius={2} position={[i && (i % 9) - 4, y, i && -3 - i / 20]} />
      )),
    ]
    const scene = await open(discs(0), { camera })
    const [bare, { draws }] = [brightness(await scene.picture(), [0.4, 0.6]), await scene.stats()]
    await scene.rerender(discs(200))
    expect(brightness(await scene.picture(), [0.4, 0.6])).toBeLessThan(bare * 0.85)
    expect((await scene.stats()).draws).toBe(draws + 1)
    await scene.rerender([
      discs(0),
      <group key="hidden" visible={false}>
        <ContactShadow radius={2} />
      </group>,
    ])
    expect(brightness(await scene.picture(), [0.4, 0.6])).toBe(bare)
    await scene.rerender(discs(1, 20))
    expect(brightness(await scene.picture(), [0.4, 0.6])).toBe(bare)
  })

  test("blades take the sun's shadow at high quality, and not below", async () => {
    const lit = async (quality) => {
      const roof = (
        <mesh key="b" position={[6, 6.4, -4.8]} castShadow>
          <boxGeometry args={[9, 0.1, 9]} />
        </mesh>
      )
      return brightness(
        await pictureOf([<GrassField key="a" heightAt={() => 0} />, roof], { quality, antialias: 'none', camera }),
      )
    }
    expect(await lit('high')).toBeLessThan((await lit('medium')) * 0.65)
  })
})

test('a GLSL material gives one warning that names it, and the rest draws', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const scene = await open(
    <>
      <GrassField />
      <mesh name="portal" position={[0, 0, 3]}>
        <boxGeometry args={[9, 9, 1]} />
        <shaderMaterial name="swirl" />
      </mesh>
    </>,
  )
  await scene.step(3, { draw: 'all' })
  expect(warn.mock.calls.flat().filter((text) => !/THREE\.Clock/.test(text))).toEqual([
    expect.stringMatching(/"swirl" \(ShaderMaterial\) on "portal" is GLSL/),
  ])
  expect(share(await scene.picture(), isGrassy, GROUND)).toBeGreaterThan(0.9)
  warn.mockRestore()
})
