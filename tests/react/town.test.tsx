import { createWorld, planTown, Terrain, Town } from 'backlot'
import { mountScene } from 'backlot/testing'
import { Ray, Vector3 } from 'three/webgpu'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { measureGap } from '../../src/systems/ground/obstacle.js'
import { riverside } from '../support/riverside.js'

afterEach(() => vi.restoreAllMocks())

async function mount(element, options) {
  const scene = await mountScene(element, options)
  onTestFinished(() => scene.unmount())
  return scene
}

/** The tops of the obstacles that a body at a point would touch. */
function topsAt({ obstacles }, x, z) {
  const found = []
  return found
    .slice(0, obstacles.near(x, z, 1, found))
    .filter((solid) => measureGap(solid, x, z, {}).distance < 0.25)
    .map(({ top }) => top)
}

const slope = (x, z) => 30 + x / 10 + Math.sin(z / 30) * 5
const land = <Terrain key="land" heightAt={slope} distance={100} />
const town = <Town key="town" plan={riverside()} />

test('with no plan it is the town of the seed', async () => {
  const { world } = await mount(<Town size={120} />, { seed: 5 })
  expect(world.scope.town.nodes).toEqual(planTown({ seed: 5, size: 120 }).nodes)
})

test('an equal plan keeps the town, a changed one replaces it, and unmounting leaves nothing', async () => {
  const { world, rerender } = await mount(<Town plan={riverside()} />, { strict: true })
  const { scope } = world
  const [first, solids] = [scope.town, scope.obstacles.size]
  await rerender(<Town plan={riverside()} budget={3} />)
  expect(scope.town).toBe(first)
  await rerender(<Town plan={riverside(500, 0)} />)
  expect(scope.town.nodes[0]).toEqual([500, 0])
  expect([scope.obstacles.size, scope.ground.heightAt(0, 0), scope.ground.heightAt(500, 0)]).toEqual([solids, 0, -0.12])
  await rerender(null)
  expect([scope.town, scope.obstacles.size, scope.ground.heightAt(500, 0)]).toEqual([null, 0, 0])
})

test.each([
  ['before', [land]],
  ['after', [town]],
])('it levels a terrain mounted %s it, blends into it, and gives it back', async (_, first) => {
  const { world, rerender } = await mount(first)
  await rerender([land, town])
  const { heightAt, raycast } = world.scope.ground
  expect([heightAt(30, 5), heightAt(-40, 30), heightAt(80, 0)]).toEqual([30, 30, 29.88])
  expect(raycast(new Ray(new Vector3(30, 50, 20), new Vector3(0, -1, 0))).distance).toBeCloseTo(20)
  expect(topsAt(world.scope, 12, -12)).toEqual([40])
  const profile = Array.from({ length: 300 }, (_, i) => heightAt(100 + i, 0))
  expect(Math.max(...profile.slice(1).map((height, i) => Math.abs(height - profile[i])))).toBeLessThan(0.4)
  expect(profile.at(-1)).toBeCloseTo(slope(399, 0))
  await rerender([land])
  expect(heightAt(-40, 30)).toBeCloseTo(slope(-40, 30))
})

test('buildings, banks and furniture are in the way, and courtyards and bridges are not', async () => {
  const { scope } = (await mount(town)).world
  const spots = {
    wall: [35, -23],
    courtyard: [23, -23],
    bank: [50, 30],
    bridge: [50, 5],
    road: [60, 0],
    parapet: [60, 7],
    bench: [20.7, 12],
    lamp: [20, 4.6],
    tree: [-15, 20],
  }
  const open = Object.keys(spots).filter((name) => topsAt(scope, ...spots[name]).length === 0)
  expect(open).toEqual(['courtyard', 'bridge', 'road'])
  expect(topsAt(scope, 20, 12)).toEqual([0.45])
})

test.each([
  [[town, <Town key="other" plan={riverside()} />], /<Town>: this world already has a town/],
  [
    <group key="moved" name="stage left" position-x={1}>
      {town}
    </group>,
    /<Town>: .*"stage left"/,
  ],
  [<Town key="size" size={5} />, /<Town>: size is 5\. Give .* from 100 to 4000/],
  [<Town key="both" size={200} plan={riverside()} />, /<Town>: plan and size are both given/],
  [<Town key="plan" plan={{ version: 2 }} />, /<Town>: .*version/],
  [<Town key="budget" plan={riverside()} budget={0} />, /<Town>: budget is 0/],
])('refusal %# names its cause and leaves no town behind', async (element, message) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const world = createWorld()
  await expect(mount(element, { world })).rejects.toThrow(message)
  expect([world.scope.town, world.scope.obstacles.size]).toEqual([null, 0])
})
