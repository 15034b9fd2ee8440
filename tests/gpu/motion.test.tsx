import { createWorld, GrassField, Trampler } from 'backlot'
import { float, Fn, instancedArray, instanceIndex, vec2, vec3 } from 'three/tsl'
import { Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { spineAt } from '../../src/shaders/grass/spine.js'
import { max, mean, min, open } from '../support/scene.js'

const ABOVE = {
  quality: 'high',
  antialias: 'none',
  width: 64,
  height: 64,
  camera: { position: [0, 6, 0.01], target: [0, 0, 0] },
}

function windy(values) {
  const world = createWorld({ seed: 7 })
  world.weather.getState().set(values)
  return world
}

describe('wind', () => {
  test('a calm is still, and a wind leans the grass its way', async () => {
    const scene = await open(<GrassField />, { ...ABOVE, world: windy({ windStrength: 0 }) })
    const calm = await scene.blades()
    await scene.step(30)
    expect(await scene.blades()).toEqual(calm)

    scene.world.weather.getState().set({ windStrength: 1, windHeading: Math.PI / 2 })
    await scene.step(240)
    const blown = await scene.blades()
    const shift = (axis) => mean(blown.map((blade) => blade[axis])) - mean(calm.map((blade) => blade[axis]))
    expect(shift('bendX')).toBeLessThan(-0.25)
    expect(Math.abs(shift('bendZ'))).toBeLessThan(0.05)
  })

  test('gusts are fronts with lulls between, and sweep downwind', async () => {
    const camera = { position: [0, 30, 0.01], target: [0, 0, 0], fov: 75 }
    const scene = await open(<GrassField lean={0} />, {
      ...ABOVE,
      camera,
      world: windy({ windStrength: 1, windHeading: -Math.PI / 2 }),
    })
    const profile = async () => {
      const strip = (await scene.blades()).filter(({ z }) => Math.abs(z) < 2)
      return Array.from({ length: 40 }, (_, i) =>
        mean(strip.filter(({ x }) => Math.floor(x) === i - 20).map((blade) => blade.bendX)),
      )
    }
    const before = await profile()
    await scene.step(20)
    const after = await profile()
    const mismatch = (metres) => mean(before.slice(6, 34).map((bend, i) => Math.abs(after[i + 6 + metres] - bend)))
    const shifts = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5]
    expect(shifts.toSorted((a, b) => mismatch(a) - mismatch(b))[0]).toBe(3)
    expect(max(before)).toBeGreaterThan(min(before) * 2.5)
  })

  test('bending keeps a blade its length, so its tip dips', async () => {
    const { renderer } = await open(null)
    const spine = async (angle) => {
      const points = instancedArray(65, 'vec4')
      const pose = {
        root: vec3(0),
        length: float(1),
        bend: vec2(angle, 0),
        facing: float(0.3),
        press: float(0),
        gradient: vec2(0),
      }
      renderer.compute(
        Fn(
          () => void points.element(instanceIndex).xyz.assign(spineAt(pose, instanceIndex.toFloat().div(64)).position),
        )().compute(65),
      )
      const data = new Float32Array(await renderer.getArrayBufferAsync(points.value))
      return Array.from({ length: 65 }, (_, i) => new Vector3().fromArray(data, i * 4))
    }
    let lastTip = Infinity
    for (const angle of [0.01, 0.8, 2.1]) {
      const points = await spine(angle)
      expect(points.slice(1).reduce((sum, point, i) => sum + point.distanceTo(points[i]), 0)).toBeCloseTo(1, 2)
      expect(points[64].y).toBeLessThan(lastTip - 0.05)
      lastTip = points[64].y
    }
  })
})

describe('trampling', () => {
  const field = (trampler) => (
    <>
      <GrassField />
      {trampler}
    </>
  )

  test('blades lie over outward, shorten and stop swaying, then hold for 1 s and are up by 3 s', async () => {
    const scene = await open(field(null), { ...ABOVE, world: windy({ windStrength: 1 }) })
    const ring = async (from, to) =>
      (await scene.blades()).filter(({ x, z }) => Math.hypot(x, z) > from && Math.hypot(x, z) < to)
    const standing = await ring(0.32, 0.47)

    await scene.rerender(field(<Trampler />))
    const trodden = await ring(0.32, 0.47)
    expect(min(trodden.map(({ x, z, bendX, bendZ }) => (x * bendX + z * bendZ) / Math.hypot(x, z)))).toBeGreaterThan(
      1.1,
    )
    trodden.forEach((blade, i) => expect(blade.length).toBeLessThan(standing[i].length * 0.85))
    expect(min((await ring(0, 0.9)).map((blade) => blade.press))).toBeGreaterThan(0.55)
    expect(max((await ring(1.6, 3)).map((blade) => blade.press))).toBe(0)

    await scene.rerender(field(null))
    await scene.step(58)
    const held = await ring(0.32, 0.47)
    expect(max(held.map((blade, i) => Math.abs(blade.bendX - trodden[i].bendX)))).toBeLessThan(0.01)
    await scene.step(60)
    expect(mean((await ring(0.32, 0.47)).map((blade) => blade.press))).toBeCloseTo(0.5, 0.7)
    await scene.step(62)
    expect(max((await ring(0, 3)).map((blade) => blade.press))).toBe(0)
  })

  test.each([0, 100_000])('it reaches 36 m from a focus %i m out', async (x) => {
    const camera = { position: [x + 36, 6, 0.01], target: [x + 36, 0, 0] }
    const scene = await open(field(<Trampler position={[x + 36, 0, 0]} />), { ...ABOVE, camera, focus: [x, 0, 0] })
    const flat = (await scene.blades()).filter((blade) => blade.press > 0.95)
    expect(flat.length).toBeGreaterThan(100)
    expect(mean(flat.map((blade) => blade.x))).toBeCloseTo(x + 36, 1)
  })
})
