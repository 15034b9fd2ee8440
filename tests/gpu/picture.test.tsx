import { useThree } from '@react-three/fiber'
import { createWorld, GrassField, Interior, ScreenGrade, Sky, Terrain, useTick } from 'backlot'
import { renderScene } from 'backlot/headless'
import { PNG } from 'pngjs'
import { Fn, vec3 } from 'three/tsl'
import { DataTexture, EquirectangularReflectionMapping, LinearToneMapping, PerspectiveCamera } from 'three/webgpu'
import { describe, expect, test, vi } from 'vitest'
import { difference, isGrassy, isOpaque, isSky, meanColor, roughness, share } from '../support/picture.js'
import { max, Meadow, min, open } from '../support/scene.js'

const GROUND = [0.55, 1]
const pictureOf = async (element, options) => (await open(element, options)).picture()

describe('the meadow', () => {
  test('is sky over blades, and equal seeds give equal pixels', async () => {
    const after = async (seed) => {
      const scene = await open(<Meadow flowers />, { seed })
      await scene.step(20)
      return scene.picture()
    }
    const picture = await after(7)
    expect(share(picture, isSky, [0, 0.2])).toBeGreaterThan(0.5)
    expect(share(picture, isGrassy, GROUND)).toBeGreaterThan(0.95)
    expect(roughness(picture, GROUND)).toBeGreaterThan(8)
    expect(difference(picture, await after(7)).max).toBe(0)
    expect(difference(picture, await after(8)).mean).toBeGreaterThan(5)
  })

  test.each([
    ['<GrassField>', <GrassField key="a" />, isGrassy, GROUND],
    ['<Terrain>', <Terrain key="a" />, isGrassy, GROUND],
    ['<Sky>', <Sky key="a" clouds={0} heading={3} />, isSky, [0, 0.3]],
  ])('%s shows alone, with no light given', async (_, element, expected, rows) => {
    expect(share(await pictureOf(element), expected, rows)).toBeGreaterThan(0.9)
  })

  test('a field with no terrain keeps its soil beside a building', async () => {
    const picture = await pictureOf([<GrassField key="a" />, <Interior key="b" position={[0, 60]} />])
    expect(share(picture, isOpaque, GROUND)).toBe(1)
  })

  test('holds steady 100 km out and after 24 hours', async () => {
    const world = createWorld({ seed: 7 })
    world.clock.step(24 * 3600 * 60)
    const scene = await open(<GrassField />, { world })
    const from = async (x) => (await scene.look([x, 0.8, 100_000], [x, 0.3, 99_997]), scene.picture())
    // Either side of this x the local origin moves. A float32 could not even tell the two places apart.
    const [before, after] = [await from(100_000 - 1e-6), await from(100_000 + 1e-6)]
    expect(difference(before, after).mean).toBeLessThan(0.15)
    expect(difference(after, await from(100_000.002)).mean).toBeGreaterThan(0.5)

    const bends = (await scene.blades()).map((blade) => blade.bendX)
    await scene.step(1, { delta: 0.002 })
    const moves = (await scene.blades()).map((blade, i) => Math.abs(blade.bendX - bends[i]))
    expect(max(moves)).toBeGreaterThan(0.0005)
    expect(max(moves)).toBeLessThan(0.03)
  })
})

describe('the look', () => {
  const linearGreen = (picture) => {
    const greens = [...picture.data].filter((_, i) => i % 4 === 1 && picture.data[i + 2] > 127)
    return greens.reduce((sum, value) => sum + ((value / 255 + 0.055) / 1.055) ** 2.4, 0) / greens.length
  }

  test('soaked grass darkens to 70%, and snow whitens the tips', async () => {
    const scene = await open(<GrassField bounds={[-2, 3, 2, 5]} height={[0.4, 0.4]} />, {
      camera: { position: [0, 0.2, 6], target: [0, 0.2, 0], fov: 24 },
      quality: 'low',
    })
    scene.renderer.toneMapping = LinearToneMapping
    const under = async (values) => (
      scene.world.weather.getState().set(values),
      await scene.step(1, { delta: 0 }),
      scene.picture()
    )
    const dry = await under({})
    expect(linearGreen(await under({ wetness: 1 })) / linearGreen(dry)).toBeCloseTo(0.7, 1)
    const snowy = await under({ wetness: 0, snowCover: 1 })
    const isWhite = (r, g, b, a) => a > 127 && b > 150
    expect(share(snowy, isWhite, [0, 0.55]) / share(snowy, isOpaque, [0, 0.55])).toBeGreaterThan(0.5)
    expect(share(snowy, isWhite, [0.88, 1]) / share(snowy, isOpaque, [0.88, 1])).toBeLessThan(0.2)
  })

  test('noon does not darken the blades, and they glow toward a low sun', async () => {
    const scene = await open(<GrassField heightAt={() => 0} />)
    const lit = async (sunDirection) => (
      scene.world.weather.getState().set({ sunDirection }),
      await scene.step(1, { delta: 0 }),
      meanColor(await scene.picture())[1]
    )
    const [noon, behind, ahead] = [await lit([0, 1, 0]), await lit([0, 0.3, 1]), await lit([0, 0.3, -1])]
    expect(noon).toBeGreaterThan(behind)
    expect(ahead).toBeGreaterThan(behind * 1.05)
  })

  test('a far blade is never lost between pixels', async () => {
    const scene = await open(
      <GrassField bounds={[-3, -3, 3, 0]} spacing={1} width={0.0005} height={[1, 1]} lean={0} />,
      { quality: 'high', antialias: 'none' },
    )
    expect(share(await scene.picture(), isOpaque) * 192 * 108).toBeGreaterThan(150)
  })

  test("the terrain carries a field's colour past its last blade", async () => {
    const picture = await pictureOf(
      <>
        <Terrain relief={0} />
        <GrassField color="#8040a0" dryness={0} />
      </>,
      { camera: { position: [0, 14, 0], target: [0, 0, -50], fov: 20 } },
    )
    const [blades, beyond] = [meanColor(picture, [0.75, 1]), meanColor(picture, [0, 0.25])]
    expect(beyond[2]).toBeGreaterThan(beyond[1] * 1.5)
    beyond.forEach((value, channel) => expect(Math.abs(value - blades[channel])).toBeLessThan(14))
  })

  test('flowers grow when asked', async () => {
    const isPetal = (r, g, b) => b > 150
    const camera = { position: [0, 1.2, 2], target: [0, 0, 0] }
    expect(share(await pictureOf(<GrassField />, { camera }), isPetal)).toBe(0)
    expect(
      share(await pictureOf(<GrassField flowers={1} flowerColors={['white']} />, { camera }), isPetal),
    ).toBeGreaterThan(0.002)
  })
})

describe('the terrain', () => {
  const rough = (x, z) => Math.sin(x * 0.31) * Math.cos(z * 0.27) * 5 + Math.sin(x * 0.043 + z * 0.05) * 20

  test('shows no crack between levels, settled or while it streams', async () => {
    const scene = await open(<Terrain heightAt={rough} budget={0.3} />, {
      width: 320,
      height: 180,
      budgeted: true,
      camera: { position: [0, 330, 0], target: [0, 0, -150] },
    })
    expect(share(await scene.picture(), isOpaque)).toBe(1)
    for (let z = -90; z > -500; z -= 90) {
      await scene.look([z / 3, 330, z], [z / 3, 0, z - 150])
      expect(share(await scene.picture(), isOpaque)).toBe(1)
    }
  })

  test('has no pinholes where levels meet, seen edge on', async () => {
    const picture = await pictureOf(<Terrain heightAt={(x, z) => Math.hypot(x, z) * 0.3} />, {
      quality: 'medium',
      width: 320,
      height: 180,
      camera: { position: [0, 6, 0], target: [3, 7.5, -9], fov: 24 },
    })
    expect(share(picture, (r, g, b, a) => a < 255, [0.25, 1])).toBe(0)
  })

  test('has no sparks along the horizon under MSAA', async () => {
    const picture = await pictureOf(
      [<Sky key="a" clouds={0} heading={3} />, <Terrain key="b" heightAt={(x, z) => Math.abs(x + z * 0.3) * 0.1} />],
      { quality: 'medium', width: 240, height: 135 },
    )
    expect(share(picture, (r, g, b) => r > 235 || g < 25 || b > g + 75, [0.25, 0.45])).toBe(0)
  })

  test('is drawn where the ground says it is', async () => {
    const camera = new PerspectiveCamera(30, 16 / 9, 0.1, 3000)
    camera.position.set(3, 40, -7)
    camera.lookAt(3, 0, -7.01)
    const scene = await open(<Terrain heightAt={(x, z) => rough(x, z) / 2} />, { camera })
    // Clipping at a depth leaves exactly the ground that is higher than it.
    Object.assign(camera, { far: 40 }).updateProjectionMatrix()
    await scene.step()
    const { data, width, height } = await scene.picture()
    const wrong = []
    for (let i = 0; i < width * height; i += 7) {
      const ndc = [(((i % width) + 0.5) / width) * 2 - 1, 1 - ((Math.floor(i / width) + 0.5) / height) * 2]
      const point = camera.position
        .clone()
        .set(...ndc, 1)
        .unproject(camera)
      const clearance = point.y - scene.world.scope.ground.heightAt(point.x, point.z)
      if (data[i * 4 + 3] > 127 !== clearance < 0) wrong.push(Math.abs(clearance))
    }
    expect(
      min([share({ data, width, height }, isOpaque), 1 - share({ data, width, height }, isOpaque)]),
    ).toBeGreaterThan(0.1)
    expect(max(wrong)).toBeLessThan(0.01)
  })
})

describe("the user's own things", () => {
  test('their lights, environment and fog take the place of ours', async () => {
    const blue = Object.assign(
      new DataTexture(
        new Uint8Array(64 * 32 * 4).map((_, i) => (i % 4 >= 2 ? 255 : 0)),
        64,
        32,
      ),
      { mapping: EquirectangularReflectionMapping, needsUpdate: true },
    )
    const under = async (own) =>
      meanColor(await pictureOf([<GrassField key="grass" color="#fff" dryness={0} />, own]), GROUND)
    const [red, lit, fogged] = [
      await under(<ambientLight key="a" color="red" />),
      await under(<primitive key="a" object={blue} attach="environment" />),
      await under(<fog key="a" attach="fog" args={['#000', 0, 1]} />),
    ]
    expect(red[0]).toBeGreaterThan(red[1] * 3)
    expect(lit[2]).toBeGreaterThan(Math.max(lit[1] * 3, 60))
    expect(max(fogged)).toBeLessThan(2)
  })

  test('with render={false} the host draws the same picture', async () => {
    function Host() {
      const { gl, scene, camera } = useThree()
      useTick('render', () => gl.render(scene, camera))
      return null
    }
    expect(share(await pictureOf(<GrassField />, { render: false }), isOpaque)).toBe(0)
    const hosted = await pictureOf([<GrassField key="a" />, <Host key="b" />], { render: false })
    expect(difference(hosted, await pictureOf(<GrassField />)).max).toBeLessThanOrEqual(1)
  })
})

describe('<ScreenGrade>', () => {
  const square = (grade) => (
    <>
      <mesh position={[0, 1, 0]} rotation-z={0.3}>
        <planeGeometry args={[3, 3]} />
        <meshBasicMaterial color={[0.2, 0.1, 0.4]} />
      </mesh>
      {grade}
    </>
  )

  test('at amount 0 changes nothing, and amount is live', async () => {
    const grade = vi.fn((color) => color.bgr)
    const scene = await open(square(null), { quality: 'medium' })
    const plain = await scene.picture()
    await scene.rerender(square(<ScreenGrade grade={(color) => grade(color)} amount={0} />))
    expect(difference(plain, await scene.picture()).max).toBeLessThanOrEqual(1)

    const [built, { pipelines }] = [grade.mock.calls.length, await scene.stats()]
    await scene.rerender(square(<ScreenGrade grade={(color) => grade(color)} amount={1} />))
    expect(difference(plain, await scene.picture()).max).toBeGreaterThan(20)
    expect([grade.mock.calls.length, (await scene.stats()).pipelines]).toEqual([built, pipelines])
    await scene.rerender(square(null))
    expect(difference(plain, await scene.picture()).max).toBe(0)
  })

  test('works in linear light, before tone mapping', async () => {
    const graded = await pictureOf(square(<ScreenGrade grade={(color, amount) => color.mul(amount)} amount={4} />))
    const scene = await open(square(null))
    scene.renderer.toneMappingExposure *= 4
    await scene.step()
    expect(difference(graded, await scene.picture()).max).toBeLessThanOrEqual(1)
  })

  test.each([
    ['low', false],
    ['medium', true],
  ])('at %s quality, MSAA through the pass is %s', async (quality, smooth) => {
    const picture = await pictureOf(square(<ScreenGrade />), { quality })
    expect(share(picture, (r, g, b, a) => a > 0 && a < 255) > 0.002).toBe(smooth)
  })

  test('a grade that returns no node is refused', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {})
    await expect(renderScene(<ScreenGrade grade={() => void vec3(1)} />, { width: 8, height: 8 })).rejects.toThrow(
      /<ScreenGrade>: grade returned undefined/,
    )
    vi.restoreAllMocks()
  })
})

describe('renderScene', () => {
  test('writes the pixels as a PNG, at a width that needs padding', async () => {
    const scene = await open(<Sky />, { width: 70, height: 30 })
    expect(Uint8Array.from(PNG.sync.read(Buffer.from(await scene.png())).data)).toEqual(await scene.pixels())
  })

  test('fails on a shader that three cannot build', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {})
    const broken = (
      <mesh>
        <boxGeometry />
        <meshBasicNodeMaterial colorNode={Fn(() => JSON.parse('{'))()} />
      </mesh>
    )
    await expect(open(broken).then(() => 'drawn')).rejects.toThrow(/TSL: .*JSON/)
    vi.restoreAllMocks()
  })

  test('fails on a validation error', async () => {
    const scene = await open(null)
    scene.renderer.backend.device.createBuffer({ size: 4, usage: 0 })
    await expect(scene.step()).rejects.toThrow(/WebGPU raised an error:\n.*usage/i)
  })

  test('defaults to ACES at 1.05, and to the quality that suits the adapter', async () => {
    const { renderer, world, stats } = await open(null, { quality: undefined })
    const software = /llvmpipe|swiftshader/i.test((await stats()).adapter)
    expect([renderer.toneMapping, renderer.toneMappingExposure]).toEqual([4, 1.05])
    expect(world.status.getState()).toMatchObject({
      ready: true,
      backend: 'webgpu',
      quality: software ? 'minimal' : 'high',
    })
  })
})
