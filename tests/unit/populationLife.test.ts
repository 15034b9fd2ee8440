import { describe, expect, test } from 'vitest'
import { SEAT } from '../../src/systems/cast/clips.js'
import { sitDown, standUp } from '../../src/systems/cast/motion/sit.js'
import { SITTING } from '../../src/systems/crowd/sim/errands.js'
import { CLIP } from '../../src/systems/crowd/sim/people.js'
import { SEATED_HEIGHT, seatedHeight } from '../../src/systems/crowd/sim/seats.js'
import { FIGURE_CLIPS } from '../../src/systems/figures/poses.js'
import { box, crowdOf, distance, gridTown } from '../support/population.js'

const area = { outline: box(-25, -25, 25, 25) }
const DOOR = [31, 6.6]

test('what the simulation knows of the clips is what they are', () => {
  expect(SITTING).toEqual({ down: sitDown().duration, up: standUp().duration, offset: SEAT.offset })
  expect(Object.keys(CLIP).map((name) => FIGURE_CLIPS.indexOf(name))).toEqual(Object.values(CLIP))
})

describe('stops', () => {
  test('35% sit where a seat is free, and 40% of the rest look around', () => {
    // One long walk with far more seats than sitters. People are first seen in the middle of their stops.
    const benches = Array.from({ length: 1000 }, (_, k) => ({
      at: [2 * (k >> 1), k & 1 ? 3 : -3],
      facing: k & 1 ? 0 : Math.PI,
      walk: 0,
    }))
    const walks = [{ from: 0, to: 1, halfWidth: 2, crossing: false, bustle: 1 }]
    const layout = {
      ...gridTown(0),
      benches,
      corners: [
        [0, 0],
        [1000, 0],
      ],
      walks,
    }
    const stops = [1, 2, 3, 4, 5, 6].flatMap((seed) =>
      crowdOf({ layout, count: 1300, radius: 600 }, { focus: [500, 0], seed })
        .population.near(0, 0, Infinity)
        .filter(({ doing, partner }) => doing !== 'walking' && !partner),
    )
    const count = (doing) => stops.filter((person) => person.doing === doing).length
    expect(Math.abs(count('sitting') / stops.length - 0.35)).toBeLessThan(0.04)
    expect(Math.abs(count('looking') / (stops.length - count('sitting')) - 0.4)).toBeLessThan(0.05)
  })

  test('sitters face out of the bench, browsers face the window, and pairs keep together and talk', () => {
    const crowd = crowdOf({ layout: gridTown(2) }, { focus: [64, 64] })
    const looks = Array.from({ length: 15 }, () => crowd.run(4).everyone())
    const doing = (name) => looks.flat().filter((person) => person.doing === name)
    const mostly = (people, is) => people.filter(is).length / people.length
    expect(
      mostly(
        doing('sitting'),
        ({ position, heading, identity }) =>
          Math.cos(heading) < -0.999 &&
          Math.abs((position[2] % 64) - 55.1 - (SEAT.offset * seatedHeight(identity.height)) / 1.75) < 0.01,
      ),
    ).toBe(1)
    expect(
      mostly(doing('browsing'), ({ position, heading }) => Math.cos(heading) < -0.9 && position[2] % 64 > 5.3),
    ).toBeGreaterThan(0.75)
    expect(mostly(doing('talking'), ({ partner }) => partner)).toBeGreaterThan(0.9)
    const last = looks.at(-1)
    const pairs = last.filter(({ partner }) => partner)
    expect(pairs.length / last.length).toBeGreaterThan(0.1)
    expect(
      mostly(pairs, ({ partner, position: [x, , z] }) => distance(crowd.population.person(partner), [x, z]) < 1.3),
    ).toBeGreaterThan(0.8)
  })

  test('the tall and the short are drawn to fit a bench, with no jump on the way down or up', () => {
    const { poses, run } = crowdOf({ layout: gridTown(2) }, { focus: [64, 64] })
    const [last, seated] = [new Map(), new Set()]
    let [jump, changes] = [0, 0]
    run(60, () => {
      for (let i = 0; i < poses.count; i++) {
        if (!poses.presence[i]) continue
        const change = Math.abs(poses.height[i] - last.get(poses.look[i])) || 0
        if (change > 0) changes++
        jump = Math.max(jump, change)
        last.set(poses.look[i], poses.height[i])
        if (poses.clip[i] === CLIP.sit) seated.add(poses.height[i])
      }
    })
    expect(Math.min(...seated)).toBeCloseTo(SEATED_HEIGHT.least, 5)
    expect(Math.max(...seated)).toBeCloseTo(SEATED_HEIGHT.most, 5)
    expect(changes).toBeGreaterThan(100)
    expect(jump).toBeLessThan(0.005)
  })

  test('a behaviour happens where it says, with the clip that has loaded for it', () => {
    const behaviours = [
      { name: 'stretching', clip: 'stretch', chance: 1, duration: 30, where: { at: [10, 0], reach: 8 } },
    ]
    const { population, poses, run } = crowdOf({ area, count: 80, behaviours })
    expect(population.clipNames).toEqual(['stretch'])
    population.clipIndices[0] = 17
    const doers = run(8, () => {})
      .everyone()
      .filter(({ doing }) => doing === 'stretching')
    expect(doers.length).toBeGreaterThan(3)
    expect(doers.every((person) => distance(person, [10, 0]) < 10)).toBe(true)
    expect(doers.filter(({ id }) => poses.clip[population.slotOf(id)] === 17).length).toBeGreaterThan(doers.length / 2)
  })
})

describe('places', () => {
  test('hide a visitor for 5 to 20 s, let them out of the same door, and empty at closing time', () => {
    const crowd = crowdOf({ layout: gridTown(1, 1, { hours: () => [{ open: 9, close: 17 }] }), density: 0.4 })
    const { population, world, poses } = crowd
    const stays = []
    let [before, version] = [[], -1]
    crowd.run(70, () => {
      if (version === population.occupancyVersion) return
      version = population.occupancyVersion
      const { people } = population.occupancyOf('shop 0 0')
      for (const { id, since } of before.filter((one) => !people.some((other) => other.id === one.id))) {
        stays.push(world.clock.time - since)
        expect(distance(population.person(id), DOOR)).toBeLessThan(0.7)
      }
      for (const { id } of people) expect(poses.presence[population.slotOf(id)]).toBeLessThan(0.2)
      before = people
    })
    expect(stays.length).toBeGreaterThan(4)
    expect(stays.toSorted((a, b) => a - b)[stays.length >> 1]).toBeGreaterThan(14)
    expect([Math.min(...stays) > 4.95, Math.max(...stays) <= 20]).toEqual([true, true])
    while (population.occupancyOf('shop 0 0').people.every(({ since }) => world.clock.time - since > 0.5))
      crowd.run(0.25)
    world.climate.setDay(17, Infinity)
    expect(crowd.run(4).population.occupancyOf('shop 0 0').count).toBe(0)
    expect(() => population.occupancyOf('nowhere')).toThrow(/<Crowd>: the place is "nowhere".*"shop 0 0"/)
  })

  test('draw more in rain', () => {
    const insideShare = (weather) => {
      const { people, doing } = crowdOf(
        { layout: gridTown(12), radius: 600, steady: true },
        { focus: [384, 384], weather },
      ).population.stats()
      return doing.inside / people
    }
    expect(insideShare('rain') / insideShare('clear')).toBeGreaterThan(1.3)
  })
})

describe('the app', () => {
  test.each([
    ['an area', { area, count: 150 }],
    ['a street', { layout: gridTown(1), density: 0.4 }],
  ])('makes those near an event in %s look, then scatter', (_, options) => {
    const { world, population, run } = crowdOf(options)
    const at = options.area ? [0, 0] : [5, 30]
    const near = population.near(...at, 9).filter(({ doing }) => doing === 'walking')
    const now = () => near.map(({ id }) => population.person(id))
    world.events.emit({ kind: 'impact', position: [at[0], 0, at[1]], radius: 10 })
    run(0.65)
    expect(new Set(now().map(({ doing }) => doing))).toEqual(new Set(['startled']))
    expect(population.near(...at, 99).filter((one) => one.doing === 'startled' && distance(one, at) > 12)).toEqual([])
    run(4)
    expect(
      now().filter((one, i) => distance(one, at) > distance(near[i], at) + 3).length / near.length,
    ).toBeGreaterThan(0.8)
    expect(run(5).population.stats().doing.fleeing).toBe(0)
    expect(() => world.events.emit({ kind: 'impact', position: [1, 2] })).toThrow(/position.*\[x, y, z\]/)
  })

  test('sends someone round a hole, and hears when it cannot be done', async () => {
    const { population, run, everyone } = crowdOf({ area: { ...area, holes: [box(-3, -18, 3, 18)] }, count: 20 })
    const { id } = everyone().find(({ position }) => position[0] < -5)
    expect(await population.send(id, [0, 0])).toBe('unreachable')
    const [first, second] = [population.send(id, [9, 9]), population.send(id, [8, 0])]
    let least = Infinity
    run(80, () => (least = Math.min(least, distance(population.person(id), [8, 0]))))
    const last = population.send(id, [-9, 0])
    population.dispose()
    expect(await Promise.all([first, second, last])).toEqual(['cancelled', 'arrived', 'cancelled'])
    expect(least).toBeLessThan(0.4)
  })

  test('sends someone into a place in another chunk', async () => {
    const { population, run, everyone } = crowdOf({ layout: gridTown(2, 1), density: 0.03 })
    const { id } = everyone().find(({ position }) => position[0] < 57)
    const sent = population.send(id, 'shop 1 0')
    for (let second = 0; second < 200 && population.person(id).doing !== 'inside'; second++) run(1)
    run(0.1)
    expect([await sent, population.person(id).place]).toEqual(['arrived', 'shop 1 0'])
  })

  test('gathers people round an attraction until it is removed', () => {
    const { population, run } = crowdOf({ area, count: 100 })
    const remove = population.attract({ at: [0, 0], reach: 15, share: 0.6, stay: 60, clip: 'clap' })
    const watching = run(15)
      .everyone()
      .filter(({ doing }) => doing === 'watching')
    const faces = ({ position: [x, , z], heading }) =>
      (Math.sin(heading) * x + Math.cos(heading) * z) / Math.hypot(x, z) > 0.8
    expect(watching.length).toBeGreaterThan(10)
    expect(watching.filter((one) => distance(one, [0, 0]) < 7 && faces(one)).length / watching.length).toBeGreaterThan(
      0.75,
    )
    remove()
    expect(run(4).population.stats().doing.watching).toBe(0)
  })
})
