import { createServer } from 'node:http'
import { createWorld, GrassField, parseCube, ScreenGrade } from 'backlot'
import { uniform, vec3, vec4 } from 'three/tsl'
import { DataUtils } from 'three/webgpu'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { difference, meanColor, roughness, share } from '../support/picture.js'
import { max, mean, open } from '../support/scene.js'

const FRONT = { camera: { position: [0, 0, 5], target: [0, 0, 0] } }
const pictureOf = async (element, options) => (await open(element, { ...FRONT, ...options })).picture()
const cubeOf = (map, header = '') =>
  `${header}\nLUT_3D_SIZE 2\n${[0, 1, 2, 3, 4, 5, 6, 7].map((i) => map([i & 1, (i >> 1) & 1, i >> 2]).join(' ')).join('\n')}`
const pixel = ({ data, width }, x, y) => Array.from(data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3))

function Card({ color, size = 40, z = 0, ...props }) {
  return (
    <mesh position-z={z} {...props}>
      <planeGeometry args={[size, size]} />
      <meshBasicNodeMaterial {...(color.isNode ? { fragmentNode: vec4(color, 1) } : { color })} />
    </mesh>
  )
}

const cards = (grade, spot = [6, 6, 6]) => (
  <>
    <Card color={[0.2, 0.1, 0.05]} z={-10} />
    <Card color={spot} size={0.6} rotation-z={0.3} />
    {grade}
  </>
)

const EVERYTHING = {
  look: 'crt',
  looks: ['focus'],
  depthOfField: { distance: 2 },
  lut: parseCube(cubeOf(([r, g, b]) => [b, g, r])),
  grade: (color) => color.mul(2),
}

test.each(['none', 'msaa', 'fxaa', 'traa'])(
  'under %s, every effect runs, and at amount 0 changes nothing',
  async (antialias) => {
    const gathered = async (grade) => {
      const scene = await open(cards(grade), { ...FRONT, antialias })
      await scene.step(8, { draw: 'all' })
      return scene.picture()
    }
    const plain = await gathered(null)
    expect(difference(plain, await gathered(<ScreenGrade {...EVERYTHING} amount={0} />)).max).toBeLessThanOrEqual(1)
    const [red, , blue] = meanColor(await gathered(<ScreenGrade {...EVERYTHING} />), [0.1, 0.3])
    expect(blue).toBeGreaterThan(red * 1.3)

    const [behind, ahead] = [pixel(plain, 5, 5)[2], pixel(plain, 96, 54)[2]]
    expect(share(plain, (r, g, b) => b > behind + 12 && b < ahead - 3) > 0.0005).toBe(antialias !== 'none')
  },
)

test('what was not declared costs no draw, and the neutral look is the picture itself', async () => {
  const draws = async (grade) => (await (await open(cards(grade), FRONT)).stats()).draws
  const plain = await draws(null)
  expect([await draws(<ScreenGrade look="neutral" />), await draws(<ScreenGrade look="noir" bloom={false} />)]).toEqual(
    [plain, plain],
  )
  expect(await draws(<ScreenGrade look="neutral" effects={['bloom']} />)).toBeGreaterThan(plain)
  expect(
    difference(
      await pictureOf(cards(null)),
      await pictureOf(cards(<ScreenGrade look="neutral" looks={['crt', 'focus', 'noir']} />)),
    ).max,
  ).toBeLessThanOrEqual(1)
})

test('a change of look blends over its time, also while the clock is paused', async () => {
  const scene = await open(cards(<ScreenGrade look="neutral" looks={['noir']} />), FRONT)
  scene.world.clock.pause()
  await scene.rerender(cards(<ScreenGrade look="noir" looks={['noir']} transition={1} />))
  const colorfulness = async (frames) => {
    await scene.step(frames)
    const [red, , blue] = meanColor(await scene.picture(), [0.2, 0.35])
    return red - blue
  }
  const [start, middle, end] = [await colorfulness(1), await colorfulness(29), await colorfulness(31)]
  expect([start > middle + 15, middle > end + 15, Math.abs(end) < 8]).toEqual([true, true, true])
})

describe('each effect', () => {
  const withOnly = (effect) => pictureOf(cards(<ScreenGrade look="neutral" {...effect} />))

  test('bloom spills round what is bright, vignette darkens corners, and grain roughens', async () => {
    const plain = await withOnly({})
    expect(pixel(await withOnly({ bloom: 1 }), 110, 54)[2]).toBeGreaterThan(pixel(plain, 110, 54)[2] + 25)
    const vignetted = await withOnly({ vignette: 1 })
    expect([pixel(vignetted, 2, 2)[0] < pixel(plain, 2, 2)[0] * 0.6, pixel(vignetted, 110, 54)]).toEqual([
      true,
      pixel(plain, 110, 54),
    ])
    expect(roughness(await withOnly({ grain: 0.5 }), [0, 0.3])).toBeGreaterThan(roughness(plain, [0, 0.3]) + 3)
  })

  test('aberration parts red from blue toward the edges', async () => {
    const edge = (grade) =>
      pictureOf([<Card key="a" color="black" z={-1} />, <Card key="b" color="white" size={1} position-x={3} />, grade])
    const isFringe = (r, g, b) => Math.abs(r - b) > 80
    expect([
      share(await edge(null), isFringe),
      share(await edge(<ScreenGrade key="c" look="neutral" aberration={3} />), isFringe) > 0.002,
    ]).toEqual([0, true])
  })

  test('depth of field blurs what is out of focus, and leaves the rest', async () => {
    const sharpest = async (depthOfField) => {
      const picture = await pictureOf(cards(<ScreenGrade look="neutral" depthOfField={depthOfField} />, [0, 0, 1]))
      return max(
        Array.from({ length: 30 }, (_, i) => Math.abs(pixel(picture, 81 + i, 54)[2] - pixel(picture, 80 + i, 54)[2])),
      )
    }
    const sharp = await sharpest(null)
    expect(await sharpest({ distance: 1, range: 2, blur: 6 })).toBeLessThan(sharp * 0.6)
    expect(await sharpest({ distance: 5, range: 100, blur: 6 })).toBeGreaterThan(sharp * 0.9)
  })

  test.each([NaN, Infinity])('a pixel of %f does not spread through bloom', async (value) => {
    const bad = (grade) => [
      <Card key="a" color={[0.2, 0.1, 0.05]} z={-1} />,
      <Card key="b" color={vec3(uniform(value))} size={0.09} />,
      grade,
    ]
    const [plain, bloomed] = [
      await pictureOf(bad(null)),
      await pictureOf(bad(<ScreenGrade key="c" look="neutral" bloom={1} />)),
    ]
    expect(pixel(plain, 96, 54)).not.toEqual(pixel(plain, 5, 5))
    const background = pixel(plain, 5, 5)
    expect(
      share(bloomed, (r, g) => Math.abs(r - background[0]) + Math.abs(g - background[1]) > 2) * 192 * 108,
    ).toBeLessThanOrEqual(16)
  })
})

describe('a lookup table', () => {
  const halve = parseCube(cubeOf((color) => color.map((value) => value / 2)))
  const corner = async (grade) => pixel(await pictureOf(cards(grade)), 5, 5)

  test('works on displayed values by default, on linear light if it says so, and over its own domain', async () => {
    const plain = await corner(null)
    const near = (values) => values.map((value) => expect.closeTo(value, -0.5))
    expect(await corner(<ScreenGrade lut={halve} />)).toEqual(near(plain.map((value) => value / 2)))
    expect(await corner(<ScreenGrade lut={halve} lutSpace="linear" />)).toEqual(
      near(await corner(<ScreenGrade grade={(color) => color.mul(0.5)} />)),
    )
    expect(
      await corner(
        <ScreenGrade
          lut={parseCube(
            cubeOf((color) => color.map((value) => value * 4 - 1), 'DOMAIN_MIN -1 -1 -1\nDOMAIN_MAX 3 3 3'),
          )}
        />,
      ),
    ).toEqual(near(plain))
  })

  test('loads from a URL and changes with no new pipeline; a wrong file is reported and the last one stays', async () => {
    const server = createServer((request, response) =>
      response.end(request.url === '/good.cube' ? cubeOf(([r, g, b]) => [b, g, r]) : 'LUT_3D_SIZE 2\n0 0'),
    )
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    onTestFinished(() => void server.close())
    const [onError, url] = [vi.fn(), `http://127.0.0.1:${server.address().port}`]
    const scene = await open(cards(<ScreenGrade lut={null} />), FRONT)
    const [plain, { pipelines }] = [pixel(await scene.picture(), 5, 5), await scene.stats()]
    for (const file of ['good', 'bad']) {
      await scene.rerender(cards(<ScreenGrade lut={`${url}/${file}.cube`} onError={onError} />))
      expect(pixel(await scene.picture(), 5, 5)).toEqual(plain.toReversed().map((value) => expect.closeTo(value, -0.5)))
    }
    expect((await scene.stats()).pipelines).toBe(pipelines)
    expect(onError.mock.calls).toEqual([
      [expect.objectContaining({ message: expect.stringMatching(/bad\.cube", line 2: a row needs 3 numbers/) })],
    ])
  })
})

test('under TRAA, the motion vectors of swaying grass are how far it has moved', async () => {
  const world = createWorld({ seed: 7 })
  world.weather.getState().set({ windStrength: 0, windHeading: -Math.PI / 2 })
  const stalk = <GrassField bounds={[0, 0, 4, 4]} spacing={4} jitter={0} height={[1, 1]} width={0.08} lean={0} />
  const scene = await open(stalk, {
    world,
    antialias: 'traa',
    width: 256,
    height: 256,
    camera: { position: [2, 0.5, 4.2], target: [2, 0.5, 2] },
  })
  const render = vi.spyOn(scene.renderer, 'render')
  let target
  render.mockImplementationOnce(function (...args) {
    target = this.getRenderTarget()
    return Object.getPrototypeOf(this).render.apply(this, args)
  })

  /** The mean column of the blades, and their mean motion along it, in pixels. */
  const measure = async (delta) => {
    await scene.step(1, { delta })
    const [color, motion] = [
      await scene.renderer.readRenderTargetPixelsAsync(target, 0, 0, 256, 256, 0),
      await scene.renderer.readRenderTargetPixelsAsync(target, 0, 0, 256, 256, 1),
    ]
    const covered = [...Array(256 * 256).keys()].filter((i) => color[i * 4 + 3] > 0)
    return {
      column: mean(covered.map((i) => i % 256)),
      motion: mean(covered.map((i) => DataUtils.fromHalfFloat(motion[i * 4]) * 128)),
    }
  }
  await measure(0.02)
  const still = await measure(0.02)
  expect(Math.abs(still.motion)).toBeLessThan(0.01)

  world.weather.getState().set({ windStrength: 1 })
  let [moved, last] = [0, still]
  for (let frame = 0; frame < 12; frame++) moved += (last = await measure(0.05)).motion
  expect(last.column - still.column).toBeGreaterThan(6)
  expect(moved / (last.column - still.column)).toBeCloseTo(1, 0.3)
})

test('TRAA asks for frames until it has gathered, and then for none', async () => {
  const scene = await open(cards(null), { ...FRONT, antialias: 'traa', width: 32, height: 18 })
  let asked = true
  scene.world.wanted.subscribe(() => (asked = true))
  let frames = 0
  for (scene.camera.position.x = 1; asked && frames < 100; frames++) {
    asked = false
    await scene.step()
  }
  expect(frames).toBe(25)
})
