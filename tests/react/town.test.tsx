import { createWorld, planTown, Player, Terrain, Town, townFromGeoJSON } from 'backlot'
import { mountScene } from 'backlot/testing'
import { createRef } from 'react'
import { Ray, Vector3 } from 'three/webgpu'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { measureGap } from '../../src/systems/ground/obstacle.js'
import { at } from '../support/actors.js'
import { line, mapOf, road } from '../support/maps.js'
import { riverside } from '../support/riverside.js'
import { SOAK } from '../support/soak.js'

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

test('the kiosk of a place with no building is in the way', async () => {
  const places = [{ id: 'papers', kind: 'shop', door: [0, -7], facing: Math.PI }]
  const nodes = [-20, 20].map((x) => [x, 0])
  const { world } = await mount(<Town plan={{ version: 1, nodes, streets: [{ from: 0, to: 1 }], places, trees: [] }} />)
  expect([topsAt(world.scope, 0, -8), topsAt(world.scope, 0, -6.5)]).toEqual([[3.6], []])
})

test('a map is converted in a render only when its features or the options change', () => {
  const map = mapOf(road())
  const plan = townFromGeoJSON(map, { size: 80 })
  expect(townFromGeoJSON(map, { size: 80 })).toBe(plan)
  expect(townFromGeoJSON(map, { size: 60 }).nodes).not.toEqual(plan.nodes)
  map.features.push(line({ highway: 'footway' }, 0, -25, 0, 25))
  expect(townFromGeoJSON(map, { size: 60 }).report.read.ways).toBe(2)
})

test.each([
  ['no terrain', null],
  ...(SOAK ? [['a terrain', <Terrain key="flat" heightAt={() => 0} distance={64} />]] : []),
])('with %s, a player stands astride a kerb, steps up it and stops at a wall', async (_, terrain) => {
  const ref = createRef()
  const scene = await mount([
    terrain,
    town,
    <Player key="you" ref={ref} position={[30, 0, -4]} heading={Math.PI / 2} />,
  ])
  const player = ref.current
  await scene.step(30)
  const [left, right] = ['leftFoot', 'rightFoot'].map((bone) => at(player.animator, bone))
  expect([left.z > -4, right.z < -4]).toEqual([true, true])
  expect(right.y - left.y).toBeGreaterThan(0.08)

  player.teleport([30, 0, 0])
  await scene.step(20)
  expect(player.position.y).toBeCloseTo(-0.12)
  scene.world.input.virtual.key('KeyD', true)
  await scene.step(180)
  expect(player.position.y).toBeCloseTo(0)
  expect(player.position.z).toBeCloseTo(-7.7, 0.5)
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
  [
    <Town key="color" plan={{ ...riverside(), buildings: [{ ...riverside().buildings[0], color: 'bluish' }] }} />,
    /<Town>: plan.buildings\[0\].color is "bluish"/,
  ],
  [<Town key="budget" plan={riverside()} budget={0} />, /<Town>: budget is 0/],
])('refusal %# names its cause and leaves no town behind', async (element, message) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const world = createWorld()
  await expect(mount(element, { world })).rejects.toThrow(message)
  expect([world.scope.town, world.scope.obstacles.size]).toEqual([null, 0])
})
