import { createWorld } from 'backlot/systems'
import { Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { Trampling } from '../../src/systems/grass/trampling.js'

function setUp(groundAt = () => 0) {
  const { scope } = createWorld()
  const trampling = new Trampling(scope, groundAt)
  let time = 0
  return {
    scope,
    flatness: (x, z) => trampling.map.flatness(x, z),
    add(x, y, z) {
      const body = {
        radius: 0.9,
        at: new Vector3(x, y, z),
        asked: 0,
        locate: (out) => Boolean(++body.asked && out.copy(body.at)),
      }
      scope.bodies.add(body)
      return body
    },
    run(seconds, each = () => {}) {
      for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
        each()
        trampling.update((time += 1 / 60), new Vector3(0, 2, 5))
      }
    },
  }
}

test('grass stays down for 1 s, and is up again by 3 s', () => {
  const { scope, add, run, flatness } = setUp()
  add(0, 0, 0)
  run(5)
  scope.bodies.clear()
  run(1)
  expect(flatness(0, 0)).toBeGreaterThan(0.99)
  run(1)
  expect(flatness(0, 0)).toBeCloseTo(0.5, 0)
  run(1)
  expect(flatness(0, 0)).toBe(0)
})

test('a body at rest presses as soon as its ground arrives', () => {
  let ground = NaN
  const { add, run, flatness } = setUp(() => ground)
  add(0, 0, 0)
  run(1 / 60)
  ground = 0
  run(1 / 60)
  expect(flatness(0, 0)).toBe(1)
})

test('a fast body leaves an unbroken trail, and a teleported or airborne one none', () => {
  const { add, run, flatness } = setUp()
  const [runner, jumper] = [add(-30, 0, 0), add(-30, 0, 10)]
  add(0, 3, 20)
  run(0.1)
  jumper.at.x = 30
  run(0.3, () => (runner.at.x += 3))
  for (let x = -29; x < 20; x += 0.3) expect(flatness(x, 0)).toBeGreaterThan(0.99)
  expect([flatness(0, 10), flatness(0, 20), flatness(30, 10)]).toEqual([0, 0, 1])
})

test("500 bodies all press, are asked for a fraction of the time, and never weaken the player's trail", () => {
  const trailWith = (crowd) => {
    const { add, run, flatness } = setUp()
    const player = add(-3, 0, 0)
    const others = Array.from({ length: crowd }, (_, i) => add((i % 25) * 2.8 - 35, 0, Math.floor(i / 25) * 3.5 - 34))
    run(2, () => [player, ...others].forEach((body) => (body.at.x += 0.02)))
    for (const { at } of others) expect(flatness(at.x - 0.2, at.z)).toBeGreaterThan(0.9)
    return {
      trail: Array.from({ length: 20 }, (_, i) => flatness(-4 + i * 0.2, 0)),
      asked: others.reduce((sum, body) => sum + body.asked, 0),
    }
  }
  const [alone, crowded] = [trailWith(0), trailWith(500)]
  alone.trail.forEach((flat, i) => expect(crowded.trail[i]).toBeGreaterThanOrEqual(flat))
  expect(crowded.asked / 120).toBeLessThan(85)
})

test('a trail stays put as the focus moves, and does not wrap round or come back when the time does', () => {
  const { scope, add, run, flatness } = setUp()
  const body = add(-30, 0, 0)
  run(0.1)
  scope.bodies.delete(body)
  scope.focus.position.x = 5
  run(0.1)
  expect(flatness(-30, 0)).toBe(1)
  scope.focus.position.x = 45
  run(0.1)
  expect(flatness(50, 0)).toBe(0)

  const walker = add(45, 0, 0)
  run(0.1)
  walker.at.z = 20
  run(1024.3)
  expect(flatness(45, 0)).toBe(0)
})

test('everyone in a herd presses the grass within a quarter of a second, and the absent do not', () => {
  const { scope, run, flatness } = setUp()
  const x = Float64Array.from({ length: 900 }, (_, i) => (i % 30) * 2.5 - 37.5)
  const z = x.map((_, i) => Math.floor(i / 30) * 2.5 - 37.5)
  const presence = Float32Array.from(x, (_, i) => Number(i % 7 > 0))
  scope.herds.add({ count: 900, x, z, presence })
  run(0.25)
  expect(presence.map((_, i) => Math.round(flatness(x[i], z[i])))).toEqual(presence)
})
