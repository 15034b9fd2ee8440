import { Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { measureGap } from '../../src/systems/ground/obstacle.js'
import { checkPlan } from '../../src/systems/plan/checkPlan.js'
import { townFromGeoJSON } from '../../src/systems/plan/geojson/townFromGeoJSON.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'
import { planTown } from '../../src/systems/plan/planTown.js'
import { corpusFile } from '../support/corpus.js'
import { box, crowdOf, distance, gridTown } from '../support/population.js'
import { SOAK } from '../support/soak.js'

const gapTo = (outline, { position: [x, , z] }, radius = 0) => measureGap({ outline, radius }, x, z, {}).distance
const area = { outline: box(-15, -15, 15, 15) }
const WALK = 1

/** Runs a day, with a storm and alarms, and returns whoever was seen in something solid, or not at a number. */
function faultsOver(layout, seconds, density) {
  const crowd = crowdOf({ layout, radius: 50, density })
  const { world, population } = crowd
  const near = ([x, z]) => Math.hypot(x, z) < 250
  const buildings = layout.buildings.filter(({ outline }) => outline.some(near))
  const posts = [...layout.lamps, ...layout.trees, ...layout.benches.map(({ at }) => at)].filter(near)
  const isFault = (person) =>
    !Number.isFinite(person.position[0] + person.position[2] + person.heading) ||
    posts.some((post) => distance(person, post) < 0.2) ||
    buildings.some(
      ({ outline, holes = [] }) => gapTo(outline, person) < 0 && holes.every((hole) => gapTo(hole, person) > 0),
    )
  const faults = []
  world.climate.setDay(13, seconds)
  expect(population.stats().people).toBeGreaterThan(20)
  for (let look = 0, looks = SOAK ? 400 : 6; look < looks; look++) {
    world.weather.getState().set({ state: look % 6 === 4 ? 'storm' : 'clear' })
    world.events.emit({ kind: 'impact', position: [(look * 17) % 40, 0, 0], radius: 25 })
    faults.push(
      ...crowd
        .run(seconds / looks)
        .everyone()
        .filter((person) => !person.place && isFault(person)),
    )
  }
  return faults
}

test('nobody is in a wall or at NaN through a day in a seeded town', () => {
  const plan = planTown({ seed: 3, ...(!SOAK && { size: 200 }) })
  const layout = layOut(checkPlan(plan, 'test'))
  // A post in the middle of every walk, since the town's own stand out of the way.
  const lamps = layout.walks.map(({ from, to }) =>
    layout.corners[from].map((at, axis) => (at + layout.corners[to][axis]) / 2),
  )
  expect(faultsOver({ ...layout, lamps }, ...(SOAK ? [86_400, 0.03] : [30]))).toEqual([])
})

test.runIf(SOAK).for(['berlin', 'bristol'])('nor in %s', (name, context) => {
  const plan = townFromGeoJSON(corpusFile(context, `maps/${name}.geojson`).toString())
  expect(faultsOver(layOut(checkPlan(plan, 'test')), 1200)).toEqual([])
})

test('in an area they stay out of holes and each other, and do not drift to its edge', () => {
  const hole = box(5, 5, 12, 12)
  const outline = box(-20, -20, 20, 20)
  const crowd = crowdOf({ area: { outline, holes: [hole] }, count: 390 }, { focus: [70, 0] }).run(15)
  const looks = Array.from({ length: 8 }, () => crowd.run(2).everyone())
  const share = (is) => looks.flatMap((all) => all.filter((person) => is(person, all))).length / (8 * 390)
  expect(share((person) => gapTo(hole, person) < 0.1 || gapTo(outline, person) > -0.1)).toBe(0)
  expect(
    share((a, all) =>
      all.some(
        (b) =>
          a !== b && Math.abs(a.position[0] - b.position[0]) < 0.3 && distance(a, [b.position[0], b.position[2]]) < 0.3,
      ),
    ),
  ).toBeLessThan(0.01)
  expect(share((person) => distance(person, [0, 0]) < 11)).toBeGreaterThan(0.2)
})

test('100 km out they keep to the walks and the right, face where they go, and step as they move', () => {
  const offset = 64 * 1600
  const layout = gridTown(2, 2, { offset, hours: () => null, benches: false })
  const crowd = crowdOf({ layout }, { focus: [offset, offset] })
  const { poses } = crowd
  const seen = { steps: 0, askew: 0, slip: 0, turn: 0, jump: 0, side: 0, sides: 0 }
  let last
  crowd.run(
    6,
    () => {
      for (let i = 0; last && i < poses.count; i++) {
        if (poses.clip[i] !== WALK || last.clip[i] !== WALK) continue
        const [x, z] = [poses.x[i] - last.x[i], poses.z[i] - last.z[i]]
        const moved = Math.hypot(x, z)
        seen.steps++
        seen.askew += -Math.sin(poses.heading[i]) * x - Math.cos(poses.heading[i]) * z < 0.85 * moved
        seen.slip += Math.abs(poses.along[i] - last.along[i] - moved) > 1e-3
        seen.turn = Math.max(seen.turn, Math.acos(Math.cos(poses.heading[i] - last.heading[i])) * 144)
        seen.jump = Math.max(seen.jump, moved * 144)
        const south = poses.z[i] - offset - 5
        if (Math.abs(south) > 2) continue
        seen.sides++
        seen.side += south * x > 0
      }
      last = {
        x: poses.x.slice(),
        z: poses.z.slice(),
        heading: poses.heading.slice(),
        along: poses.along.slice(),
        clip: poses.clip.slice(),
      }
    },
    144,
  )
  expect(Math.max(seen.askew, seen.slip) / seen.steps).toBeLessThan(0.02)
  expect(seen.turn).toBeLessThan(4.6)
  expect(seen.jump).toBeLessThan(3.5)
  expect(seen.side / seen.sides).toBeGreaterThan(0.65)
  const offWalk = (person) =>
    layout.walks.every(({ from, to }) => gapTo([layout.corners[from], layout.corners[to]], person, 1.5) > 0)
  expect(crowd.run(20).everyone().filter(offWalk)).toEqual([])
})

test('they keep clear of the player, and of an obstacle that comes late and moves', () => {
  const crowd = crowdOf({ area, count: 150 })
  const { scope } = crowd.world
  scope.players.push({ stepped: new Vector3(-5, 0, 0) })
  scope.obstacles.add({ outline: box(-15, 8, 15, 15), bottom: 3, top: 4 })
  let [remove, least, looked] = [() => {}, Infinity, false]
  for (let step = 0; step < 120; step++) {
    const outline = box(step / 20, -2, 3 + step / 20, 2)
    remove()
    remove = scope.obstacles.add({ outline })
    crowd.run(0.1, () => (looked ||= crowd.poses.headTurn.some((turn) => Math.abs(turn) > 0.5)))
    for (const person of step > 8 ? crowd.population.near(0, 0, 11) : [])
      least = Math.min(least, gapTo(outline, person), distance(person, [-5, 0]) - 0.3)
  }
  expect(least).toBeGreaterThan(0.05)
  expect(looked).toBe(true)
  expect(crowd.everyone().filter(({ position }) => position[2] > 9).length).toBeGreaterThan(5)
})

test('on open ground they go round a large obstacle, and do not pile up along it', () => {
  const outline = box(-6, -3, 6, 3)
  const crowd = crowdOf({ area: { outline: box(-23, -23, 23, 23) }, count: 150 })
  crowd.world.scope.obstacles.add({ outline })
  crowd.run(30)
  const looks = Array.from({ length: 20 }, () => crowd.run(1.5).everyone()).flat()
  const [share, rim] = [looks.filter((person) => gapTo(outline, person) < 1).length / looks.length, 36 + Math.PI]
  expect(share / (rim / 46 ** 2)).toBeLessThan(2)
})

test('they stand on the ground, follow it when it changes, and survive a hole in it', () => {
  const crowd = crowdOf({ area, count: 30 }).run(0.1, () => {})
  const { poses } = crowd
  crowd.world.scope.ground.provide((x, z) => (z > 5 ? NaN : 7 + x / 10), 1, 100)
  crowd.run(1, () => {})
  for (let i = 0; i < 30; i++)
    expect(Math.abs(poses.y[i] - 7 - poses.x[i] / 10)).toBeLessThan(poses.z[i] < 3 ? 0.03 : 10)
})

test('rain speeds them by 14% and raises some umbrellas, and threat hurries them', () => {
  const paceOf = (weather, pinned) => {
    const crowd = crowdOf({ area: { outline: box(-150, -150, 150, 150) }, count: 80, steady: true }, { weather })
    crowd.world.threat.getState().set({ pinned })
    const before = crowd.run(1.5, () => {}).everyone()
    const paces = crowd
      .run(0.4)
      .everyone()
      .map((now, i) => distance(now, [before[i].position[0], before[i].position[2]]) / 0.4 / now.identity.pace)
    return [paces.toSorted((a, b) => a - b)[55], crowd.poses.umbrella.filter((open) => open === 1).length / 80]
  }
  const [[dry, none], [wet, some], [afraid]] = [paceOf('clear', 0), paceOf('rain', 0), paceOf('clear', 1)]
  expect(wet / dry).toBeCloseTo(1.14, 2)
  expect(afraid / dry).toBeGreaterThan(1.3)
  expect([none, some > 0.3 && some < 0.7]).toEqual([0, true])
})
