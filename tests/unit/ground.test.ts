import { createWorld } from 'backlot/systems'
import fc from 'fast-check'
import {
  BoxGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Ray,
  Raycaster,
  TorusKnotGeometry,
  Vector3,
} from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { MeshSurface } from '../../src/systems/ground/meshSurface.js'

function groundOf(sample, cellSize = 1) {
  const { ground } = createWorld().scope
  ground.provide(sample, cellSize, 1000)
  return ground
}

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000)

describe('the ground', () => {
  test('is the plane y = 0 without a terrain', () => {
    const { ground } = createWorld().scope
    expect([ground.present, ground.heightAt(3, 4)]).toEqual([false, 0])
    expect(ground.raycast(new Ray(new Vector3(1, 2, 3), new Vector3(0, -5, 0))).distance).toBeCloseTo(2)
  })

  test('gives the height and normal of a slope', () => {
    const ground = groundOf((x, z) => x * 0.5 - z * 0.25, 2)
    expect(ground.heightAt(-3.3, 1.7)).toBeCloseTo(-2.075)
    expect(ground.normalAt(5, 5).distanceTo(new Vector3(-0.5, 1, 0.25).normalize())).toBeLessThan(1e-9)
  })

  test('a ray stops where it first meets the ground', () => {
    const ground = groundOf((x, z) => Math.sin(x * 1.3) * Math.cos(z * 0.9) * 2)
    fc.assert(
      fc.property(
        between(-50, 50),
        between(-50, 50),
        between(-1, 1),
        between(-1, -0.05),
        between(-1, 1),
        (x, z, ...towards) => {
          const ray = new Ray(new Vector3(x, 3, z), new Vector3(...towards).normalize())
          const { point, distance } = ground.raycast(ray)
          expect(point.y).toBeCloseTo(ground.heightAt(point.x, point.z), 6)
          for (let t = 0; t < distance - 0.01; t += 0.05) {
            const before = ray.at(t, new Vector3())
            expect(before.y).toBeGreaterThan(ground.heightAt(before.x, before.z))
          }
        },
      ),
    )
  })

  test('a ray finds a thin ridge, falls through a hole, and respects far', () => {
    const ground = groundOf((x) => (x === 300 ? 2 : x < -5 ? NaN : 0))
    const level = new Ray(new Vector3(0, 1, 0.3), new Vector3(1, 0, 0))
    expect(ground.raycast(level).distance).toBeCloseTo(299.5)
    expect(ground.raycast(level, 100)).toBeNull()
    expect(ground.raycast(new Ray(new Vector3(-9, 1, 0), new Vector3(0, -1, 0)))).toBeNull()
  })

  test('a heightfield holds the ground column by column, centred on its bounds', () => {
    const field = groundOf((x, z) => (x === 1 && z === 4 ? NaN : x + z * 100)).heightfield({
      bounds: [-1.5, 2, 1, 3.2],
    })
    expect(field).toMatchObject({ columns: 3, rows: 2, center: [-0.5, 0, 3], scale: { x: 3, y: 1, z: 2 } })
    expect([...field.heights]).toEqual([198, 298, 398, 199, 299, 399, 200, 300, 400, 201, 301, 198])
    expect(() => groundOf(() => 0).heightfield({ bounds: [0, 0, 1e5, 1e5] })).toThrow(/Raise cellSize/)
  })
})

describe('a mesh as a surface', () => {
  test("agrees with three's raycaster under any transform, mirrored and instanced too", () => {
    const material = new MeshBasicMaterial({ side: DoubleSide })
    const knot = new Mesh(new TorusKnotGeometry(3, 1), material)
    knot.scale.set(-1, 2, 1.5)
    const boxes = new InstancedMesh(new BoxGeometry(2, 1, 2).toNonIndexed(), material, 2)
    boxes.setMatrixAt(1, new Matrix4().makeRotationZ(0.4).setPosition(5, 9, 0))
    const root = new Group().add(knot, boxes)
    root.position.set(100, 5, -40)
    root.rotation.set(1, 0.3, 0)

    const surface = new MeshSurface(root)
    let hits = 0
    for (let i = 0; i < 600; i++) {
      const [x, z] = [92 + ((i * 0.618) % 1) * 20, -50 + i / 25]
      const [hit] = new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(root)
      if (hit) hits++
      expect(hit ? Math.abs(surface.heightAt(x, z) - hit.point.y) < 1e-6 : Number.isNaN(surface.heightAt(x, z))).toBe(
        true,
      )
    }
    expect(hits).toBeGreaterThan(80)
  })
})
