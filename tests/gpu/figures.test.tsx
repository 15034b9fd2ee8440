import { DataUtils } from 'three/webgpu'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { Poses } from '../../src/systems/figures/poses.js'
import { openFigures, place, silhouette, throng } from '../support/figures.js'
import { figureGlb } from '../support/modelFiles.js'
import { difference, share } from '../support/picture.js'
import { mean } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

/** Looks this far apart have the same built-in body. */
const BODY_COUNT = 24
const CLOSE = [
  [0, 1.1, 5],
  [0, 1.1, 0],
]
const AMONG = [[0, 3, 12], [0, 1, 0], 40]

const floor = (
  <mesh rotation-x={-Math.PI / 2} receiveShadow>
    <planeGeometry args={[400, 400]} />
    <meshBasicMaterial />
  </mesh>
)

/** The rows of a picture that differ from another's. */
function changedRows(a, b) {
  const row = ({ data, width }, y) => data.subarray(y * width * 4, (y + 1) * width * 4)
  return Array.from({ length: a.height }, (_, y) => y).filter((y) => Buffer.compare(row(a, y), row(b, y)))
}

describe('figures', () => {
  let scene, made
  beforeAll(async () => {
    scene = await openFigures()
    made = await scene.stats()
  })
  afterAll(() => scene.unmount())

  test('nobody costs no draw, and one person stands on the ground at their height', async () => {
    scene.aim(...CLOSE)
    const empty = await scene.draw([])
    expect([empty.draws, silhouette(empty).area]).toEqual([0, 0])

    const pixelsInMetre = scene.height / (2 * 5 * Math.tan(Math.PI / 12))
    for (const height of [1.4, 2]) {
      const shape = silhouette(await scene.draw([{ height }]))
      expect(shape.height / pixelsInMetre / height).toBeCloseTo(1.02, 1)
      expect(Math.abs(shape.bottom - scene.height / 2 - 1.1 * pixelsInMetre)).toBeLessThan(3)
    }
    for (const bad of [{ x: NaN }, { height: Infinity }, { presence: 0 }, { z: 9 }])
      expect((await scene.draw([bad])).tiers).toEqual([0, 0, 0, 0])
  })

  test('each has their own clip, phase, crossfade, head turn, look, presence and umbrella', async () => {
    scene.aim(...CLOSE)
    const draw = (person) => scene.draw([{ height: 2, ...person }])
    const idle = await draw({})
    const { top, height, area } = silhouette(idle)

    const heights = []
    for (const lastWeight of [0, 0.5, 1]) heights.push(silhouette(await draw({ clip: 'sit', lastWeight })).height)
    expect(heights[0]).toBeLessThan(height * 0.85)
    expect(Math.abs(heights[1] - (heights[0] + height) / 2)).toBeLessThan(3)
    expect(heights[2]).toBe(height)
    expect(difference(await draw({ clip: 200 }), idle).max).toBe(0)

    const stride = (along) => draw({ clip: 'walk', heading: Math.PI / 2, along })
    const start = await stride(0.3)
    const [little, more] = [difference(await stride(0.305), start).mean, difference(await stride(0.6), start).mean]
    expect(little).toBeGreaterThan(0)
    expect(little).toBeLessThan(more / 4)

    const turned = changedRows(await draw({ headTurn: 1 }), idle)
    expect(turned.length).toBeGreaterThan(10)
    expect(turned.at(-1)).toBeLessThan(top + height / 2)

    const recoloured = [await draw({ look: BODY_COUNT }), await draw({ look: 2 * BODY_COUNT })]
    expect(recoloured.map((picture) => silhouette(picture).area)).toEqual([area, area])
    expect(Math.max(...recoloured.map((picture) => difference(picture, idle).max))).toBeGreaterThan(40)
    expect(silhouette(await draw({ look: 1 })).area).not.toBe(area)
    expect(silhouette(await draw({ presence: 0.3 })).area / area).toBeCloseTo(0.3, 1)

    const [furled, open] = [silhouette(await draw({ umbrella: 0.45 })), silhouette(await draw({ umbrella: 1 }))]
    expect(furled.top).toBeLessThan(top - 10)
    expect(open.right - open.left).toBeGreaterThan((furled.right - furled.left) * 1.4)
  })

  // At the size where two tiers meet, hysteresis shows whichever was shown last.
  test.each([
    [0, 90, 0.05],
    [1, 48, 0.05],
    ...(SOAK ? [0.05, 0.2, 0.4, 0.6, 0.7, 0.85, 1, 1.2] : [0.05, 0.6, 1]).map((elevation) => [2, 22, elevation]),
  ])('tier %i and the next match within 5% at %i pixels, from %f rad up', async (tier, pixels, elevation) => {
    const [distance, across] = [54, 6 << tier]
    const eye = [0, 0.9 + distance * Math.sin(elevation), distance * Math.cos(elevation)]
    const zoom = (size) =>
      scene.aim(eye, [0, 0.9, 0], (Math.atan((1.75 * scene.height) / (2 * distance * size)) * 360) / Math.PI)
    const shapes = [[], []]
    for (let first = 0; first < 4 * across; first += across) {
      const gap = (1.75 * scene.width) / across / pixels
      const row = Array.from({ length: across }, (_, i) => ({
        // Each falls differently on the grid of pixels.
        x: (i - (across - 1) / 2) * gap + Math.sin(first + i) * 0.1,
        y: Math.cos(first + i) * 0.1,
        look: first + i,
        heading: first + i,
      }))
      for (const [coarser, from] of [1.2, 0.8].entries()) {
        zoom(pixels * from)
        await scene.draw(row)
        zoom(pixels)
        const picture = await scene.draw()
        expect(picture.tiers[tier + coarser]).toBe(across)
        const column = scene.width / across
        shapes[coarser].push(...row.map((_, i) => silhouette(picture, [i * column, (i + 1) * column])))
      }
    }
    const ratio = (key) => mean(shapes[1].map((shape) => shape[key])) / mean(shapes[0].map((shape) => shape[key]))
    expect(Math.abs(ratio('height') - 1)).toBeLessThan(0.05)
    expect(Math.abs(ratio('brightness') - 1)).toBeLessThan(0.05)
  })

  test('an impostor walks, and shows the side that the mesh would', async () => {
    scene.aim([0, 1, 24], [0, 1, 0])
    const widths = async (heading) => {
      const all = []
      for (let along = 0; along < 1.4; along += 0.2) {
        const picture = await scene.draw([{ clip: 'walk', heading, along }])
        expect(picture.tiers).toEqual([0, 0, 0, 1])
        all.push(silhouette(picture).right - silhouette(picture).left)
      }
      return Math.max(...all) - Math.min(...all)
    }
    expect(await widths(Math.PI / 2)).toBeGreaterThan(3)
    expect(await widths(Math.PI)).toBeLessThan(3)
    // A seated figure's knees are ahead of its head.
    for (const side of [-1, 1]) {
      const picture = await scene.draw([{ clip: 'sit', heading: (-side * Math.PI) / 2 }])
      const whole = silhouette(picture)
      const head = silhouette({ ...picture, height: whole.top + 3 })
      expect((whole.left + whole.right - head.left - head.right) * side).toBeGreaterThan(1)
    }
  })

  test('draws do not grow with the count, and nothing is made after the world is ready', async () => {
    scene.aim(...AMONG)
    const [few, many] = [await scene.draw(throng(50, 30)), await scene.draw(throng(SOAK ? 5000 : 1500, 120))]
    expect(many.draws).toBe(few.draws)
    expect(many.draws).toBeLessThanOrEqual(12)
    expect(many.tiers[3]).toBeGreaterThan(500)
    const { pipelines, textures, draws } = await scene.stats()
    expect([pipelines, textures]).toEqual([made.pipelines, made.textures])
    expect(draws).toBeLessThanOrEqual(many.draws + 2)
    const { allocations } = await scene.stats()
    await scene.draw(throng(900, 50))
    expect((await scene.stats()).allocations).toBe(allocations)
  })

  test('the picture is the same 100 km out', async () => {
    const at = async (out) => {
      scene.aim([out + 0.3, 1.1, 5 - out], [out + 0.3, 1.1, -out])
      return scene.draw([{ x: out + 0.123, z: -out - 0.321, clip: 'walk', along: 0.4 }])
    }
    const home = await at(0)
    expect(difference(await at(100_001), home).mean).toBeLessThan(0.02)
  })

  test('culling on the CPU gives the same lists and the same picture', async () => {
    const other = await openFigures({ cpu: true })
    onTestFinished(() => other.unmount())
    const pictures = []
    for (const each of [scene, other]) {
      each.aim(...AMONG)
      await each.draw([])
      await each.draw(throng(600, 60))
      each.aim([0, 3, 13], [0, 1, 0], 40)
      pictures.push(await each.draw())
    }
    expect(other.renderer.info.compute.calls).toBe(0)
    expect(pictures[1].tiers).toEqual(pictures[0].tiers)
    expect(pictures[1].triangles).toBe(pictures[0].triangles)
    expect(difference(...pictures).mean).toBeLessThan(0.01)
  })

  test('everyone has a contact shadow, and someone out of view still casts a sun shadow into it', async () => {
    await scene.show({}, floor)
    const darkness = (picture) => share(picture, (r, g, b) => r === g && r < 215 && Math.abs(r - b) < 2)
    for (const height of [6, 40]) {
      scene.aim([0, height, height], [0, 0, 0])
      expect(darkness(await scene.draw([]))).toBe(0)
      expect(darkness(await scene.draw([{}]))).toBeGreaterThan(0)
    }

    await scene.show(
      {},
      <mesh key="lit" rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[40, 40]} />
        <meshLambertMaterial />
      </mesh>,
    )
    const sun = scene.mounted.stage.uniforms.sunDirection.value
    const height = 2
    const head = [(-sun.x / sun.y) * height * 0.85, 0, (-sun.z / sun.y) * height * 0.85]
    scene.aim([head[0] * 0.99, 1, head[2] * 0.99], head, 3)
    const [lit, shaded] = [await scene.draw([]), await scene.draw([{ height }])]
    expect(shaded.tiers).toEqual([0, 0, 0, 0])
    expect(silhouette(shaded).brightness).toBeLessThan(silhouette(lit).brightness * 0.9)
  })

  test('a cast takes its shares by look, and a model that fails keeps its stand-ins', async () => {
    const [file, onError] = [await figureGlb(), vi.fn()]
    const broken = new Uint8Array(64)
    const pair = [
      { x: -1, look: 2 },
      { x: 1, look: 3 },
    ]
    await scene.show({})
    scene.aim(...CLOSE)
    const halves = async () => {
      const picture = await scene.draw(pair)
      return [0, 0.5].map((from) => silhouette(picture, [from * scene.width, (from + 0.5) * scene.width]))
    }
    const builtIn = await halves()

    await scene.show({ cast: [broken, file], onError })
    const mixed = await halves()
    expect(mixed[0]).toEqual(builtIn[0])
    expect(mixed[1].area).not.toBe(builtIn[1].area)
    expect(mixed[1].height / builtIn[1].height).toBeCloseTo(1, 0.7)
    expect(onError.mock.calls.map(([error]) => error.message)).toEqual([expect.stringMatching(/^<Test>: /)])

    const { allocations } = await scene.stats()
    await scene.show({ cast: [broken, file], onError })
    expect((await scene.stats()).allocations).toBe(allocations)

    // With more room, the same cast stays in the picture, and those who did not fit join it.
    const roomy = new Poses(5002)
    place(roomy, [...pair, ...Array(4999).fill({ presence: 0 }), { z: -3 }])
    scene.mounted.figures.read(roomy)
    expect(await halves()).toEqual(mixed)
    await scene.show({ cast: [broken, file], onError })
    expect((await scene.draw()).tiers.reduce((a, b) => a + b)).toBe(3)
    expect(onError).toHaveBeenCalledTimes(1)
  })
})

test('motion vectors follow both place and pose, and all is freed', async () => {
  const scene = await openFigures({ antialias: 'traa', shadows: 'none', width: 128, height: 128 })
  onTestFinished(() => scene.unmount())
  const bind = vi.spyOn(scene.renderer, 'setRenderTarget')
  /** For each pixel that moves, its move across the picture in pixels. */
  const moves = async (from, to) => {
    for (const people of [from, to]) {
      place(scene.poses, people)
      await scene.step()
    }
    const [target] = bind.mock.calls.find(([bound]) => bound?.textures.length === 2)
    const halves = await scene.renderer.readRenderTargetPixelsAsync(target, 0, 0, 128, 128, 1)
    const across = Array.from(halves, DataUtils.fromHalfFloat).filter((_, i) => i % 4 === 0)
    return across.map((move) => move * 64).filter((move) => Math.abs(move) > 0.05)
  }

  for (const distance of [4, 25]) {
    scene.aim([0, 1, distance], [0, 1, 0])
    const pixelsInMetre = 64 / (distance * Math.tan(Math.PI / 12))
    expect((await moves([{}], [{}])).length).toBe(0)
    expect(mean(await moves([{}], [{ x: 0.2 }])) / pixelsInMetre).toBeCloseTo(0.2, 1.5)
  }
  scene.aim([0, 1, 4], [0, 1, 0])
  const walker = { clip: 'walk', heading: Math.PI / 2 }
  const swings = await moves([{ ...walker, along: 0.3 }], [{ ...walker, along: 0.4 }])
  expect([Math.min(...swings) < -2, Math.max(...swings) > 2]).toEqual([true, true])
  // Someone new in a slot has not come from where the last one stood.
  expect((await moves([{ x: 0.5 }], [{ look: 5 }])).length).toBe(0)
  expect((await moves([], [{ look: 5, x: 0.3 }])).length).toBe(0)

  await scene.show(null)
  const bare = await scene.stats()
  await scene.show({})
  expect((await scene.stats()).textures).toBeGreaterThan(bare.textures)
  await scene.show(null)
  expect(await scene.stats()).toMatchObject({ buffers: bare.buffers, textures: bare.textures, bytes: bare.bytes })
})
