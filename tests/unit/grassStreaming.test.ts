import { createWorld, GrassSystem, Stage } from 'backlot/systems'
import { PerspectiveCamera, Scene } from 'three/webgpu'
import { afterEach, describe, expect, test, vi } from 'vitest'

afterEach(() => vi.restoreAllMocks())

function grow(options) {
  const [world, camera] = [createWorld(), new PerspectiveCamera()]
  const stage = new Stage({ world, camera, renderer: null, scene: new Scene() })
  const calls = []
  const heightAt = (x, z) => (calls.push([x, z]), options.heightAt?.(x, z) ?? 0)
  const field = new GrassSystem(stage, { ...options, heightAt })
  stage.budgeted = false
  camera.position.set(8, 2, 8)
  return { stage, camera, field, calls, frame: () => world.scheduler.frame(1 / 60) }
}

async function makeReady({ stage, frame }) {
  while (!stage.ready) {
    frame()
    await new Promise((resolve) => setTimeout(resolve))
  }
}

const tileOf = ([x, z]) => [Math.floor(x / 16), Math.floor(z / 16)]

describe('sampling', () => {
  test('smooth ground takes 17 × 17 heights a tile, once', async () => {
    const { field, calls, frame } = grow({ heightAt: (x, z) => Math.sin(x / 30) * 3 + z * 0.1 })
    frame()
    frame()
    expect(calls.length).toBe((await field.stats()).tiles * 17 * 17)
  })

  test('a crease is refined where it runs, and nowhere else', () => {
    const { calls, frame } = grow({ heightAt: (x) => -Math.abs(x - 5.4) * 0.3, bounds: [-32, -32, 32, 32] })
    frame()
    const extra = calls.filter(([x, z]) => x % 1 !== 0 || z % 1 !== 0).filter(([x]) => Math.abs(x) < 30)
    expect(extra.length).toBeGreaterThan(500)
    expect(Math.max(...extra.map(([x]) => Math.abs(x - 5.4)))).toBeLessThan(2)
  })

  test('nothing is asked outside the bounds, or where accept refuses a whole tile', () => {
    const { calls, frame } = grow({ bounds: [1, 2, 40, 9], accept: (x) => x < 12 })
    frame()
    expect(calls.length).toBeGreaterThan(0)
    expect(calls.filter(([x, z]) => x < 1 || x > 16 || z < 2 || z > 9)).toEqual([])
  })

  test('invalidating a region samples only the tiles that it touches', () => {
    const { field, calls, frame } = grow({})
    frame()
    calls.length = 0
    field.invalidate([20, 20, 24, 24])
    frame()
    expect(calls.length).toBe(17 * 17)
    expect(tileOf(calls[0])).toEqual([1, 1])
  })
})

describe('streaming', () => {
  test('tiles arrive within 60 m and leave beyond 72 m', async () => {
    const { camera, field, frame } = grow({ bounds: [1, 1, 15, 15] })
    const resident = []
    for (const gap of [61, 59, 71, 73, 61]) {
      camera.position.x = 16 + gap
      frame()
      resident.push((await field.stats()).tiles)
    }
    expect(resident).toEqual([0, 1, 1, 0, 0])
  })

  test('each frame keeps to its budget, and after a teleport the nearest tile comes first', async () => {
    const setup = grow({ budget: 2, heightAt: (x) => Math.abs((x % 16) - 5.3) * 0.3 })
    const { stage, camera, field, calls, frame } = setup
    await makeReady(setup)
    // On this clock each call of heightAt takes 0.05 ms, and nothing else takes any time.
    vi.spyOn(performance, 'now').mockImplementation(() => calls.length * 0.05)
    stage.budgeted = true
    camera.position.set(500, 2, 500)
    for (let i = 0; i < 3; i++) frame()

    camera.position.set(1000, 2, -1000)
    calls.length = 0
    do {
      const before = calls.length
      frame()
      expect(calls.length - before).toBeLessThanOrEqual(41)
    } while (!field.settled)

    const starts = calls.filter(
      ([x, z], i) => x % 16 === 0 && z % 16 === 0 && calls[i + 1]?.[0] === x + 1 && calls[i + 17]?.[1] === z + 1,
    )
    const distances = starts.map(([x, z]) =>
      Math.hypot(Math.max(x - 1000, 0, 984 - x), Math.max(z + 1000, 0, -1016 - z)),
    )
    expect(distances.length).toBe((await field.stats()).tiles)
    expect(distances).toEqual(distances.toSorted((a, b) => a - b))
  })

  test('a tile that is invalidated in every frame starves no other, and does not hold the world back', async () => {
    const { stage, field, calls, frame } = grow({ budget: 2 })
    vi.spyOn(performance, 'now').mockImplementation(() => calls.length * 0.1)
    stage.budgeted = true
    for (let i = 0; i < 400; i++) {
      field.invalidate([7, 7, 9, 9])
      frame()
      await Promise.resolve()
    }
    expect(await field.stats()).toMatchObject({ tiles: 61, pendingTiles: 1 })
    expect(stage.ready).toBe(true)
  })

  test('a frame with no finite camera or focus leaves nothing behind', () => {
    const { stage, camera, frame } = grow({})
    camera.position.x = NaN
    stage.world.scope.focus.follow({ x: Infinity, y: 0, z: 0 })
    frame()
    camera.position.x = 0
    frame()
    expect(stage.uniforms.gustOffset.value.toArray().every(Number.isFinite)).toBe(true)
  })

  test('it follows the focus and not the camera', () => {
    const { stage, calls, frame } = grow({})
    stage.world.scope.focus.follow([808, 0, 8])
    frame()
    expect(tileOf(calls[0])).toEqual([50, 0])
  })
})

describe('bad input', () => {
  test.each([
    [{ hideRadius: 60 }, /<GrassField>: hideRadius is 60\. It must exceed showRadius \(60\)/],
    [{ showRadius: 90, hideRadius: 72 }, /hideRadius is 72/],
    [{ spacing: 0 }, /<GrassField>: spacing is 0\. Give a finite number above 0/],
    [{ spacing: 0.004 }, /spacing 0\.004.* need room for [\d,]+ blades, and this device holds [\d,]+\. Raise spacing/],
    [{ spacing: 1e-9 }, /need room for/],
    [{ showRadius: 1e7 }, /showRadius 10000000/],
    [{ preset: 'moss' }, /preset is "moss"/],
    [{ bounds: [5, 0, 1, 1] }, /bounds is \[5, 0, 1, 1\]/],
    [{ height: 0.3 }, /height is 0\.3/],
    [{ color: 'grassy' }, /color is "grassy"/],
    [{ accept: true }, /accept is true/],
    [{ surface: new Scene() }, /heightAt and surface are both given/],
  ])('%o is refused by name', (options, message) => {
    expect(() => grow(options)).toThrow(message)
  })

  test.each([
    ['heightAt', () => NaN, /<GrassField>: heightAt\(-?[\d.]+, -?[\d.]+\) gave NaN/],
    ['heightAt', () => JSON.parse('{'), /heightAt\(-?[\d.]+, -?[\d.]+\) threw "/],
    ['accept', () => undefined, /accept\(-?[\d.]+, -?[\d.]+\) gave undefined/],
  ])('a faulty %s is reported once, with the coordinates', (name, callback, message) => {
    const onError = vi.fn()
    const { field, frame } = grow({ [name]: callback, onError })
    frame()
    expect(field.settled).toBe(true)
    expect(onError.mock.calls).toEqual([[expect.objectContaining({ message: expect.stringMatching(message) })]])
  })
})
