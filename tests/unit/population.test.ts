import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createWorld } from 'backlot/systems'
import { describe, expect, test } from 'vitest'
import { MAX_PEOPLE, Population } from '../../src/systems/crowd/sim/population.js'
import { ALWAYS, box, crowdOf, distance, gridTown } from '../support/population.js'
import { SOAK } from '../support/soak.js'

const area = { outline: box(-20, -20, 20, 20) }
const FAR = { focus: [160, 160] }

describe('options', () => {
  test.each([0, 1, 777])('an area has exactly its count of %i', (count) => {
    expect(crowdOf({ area, count }).run(0.2).population.stats().people).toBe(count)
  })

  test.each([0, 1, 300])('so has a town that is all in range, of %i', (count) => {
    expect(
      crowdOf({ layout: gridTown(2), count })
        .run(0.2)
        .population.stats().people,
    ).toBe(count)
  })

  test.each([
    [{ area, count: MAX_PEOPLE + 1 }, /<Crowd>: count is 100001.*100000/],
    [{ area: { outline: box(0, 0, 160, 160) }, density: 4 }, /density is 4.*limit is 100000/],
    [{ area, count: 1, density: 1 }, /count and density/],
    [{ area: { outline: box(0, 0, 9, 0) } }, /area.outline/],
    [{ area: { ...area, holes: [box(-21, -21, 21, 21)] } }, /no room to walk/],
    [{ area, behaviours: [{ name: 'sitting', clip: 'a', chance: 1 }] }, /behaviours\[0\].name.*taken/],
    [{ area, behaviours: [{ name: 'a', clip: 'a', chance: 2 }] }, /behaviours\[0\].chance is 2/],
  ])('bad ones are refused by name: %#', (options, message) => {
    expect(() => new Population(createWorld(), options)).toThrow(message)
  })
})

describe('the same seed', () => {
  test("gives the same identities whatever the town's size and the order of visits", () => {
    const ownOf = (crowd) =>
      crowd
        .everyone()
        .filter(({ id }) => id.startsWith('1,1:'))
        .map(({ id, identity }) => [id, identity])
    const first = ownOf(crowdOf({ layout: gridTown(3), radius: 40 }, { focus: [96, 96] }))
    const roundabout = crowdOf({ layout: gridTown(7), radius: 40 }, { focus: [400, 400] }).run(1)
    roundabout.focus = [96, 96]
    expect(first.length).toBeGreaterThan(30)
    expect(Object.fromEntries(ownOf(roundabout.run(0.1)))).toEqual(Object.fromEntries(first))
    expect(ownOf(crowdOf({ layout: gridTown(3), radius: 40 }, { focus: [96, 96], seed: 2 }))[0]).not.toEqual(first[0])
    expect(first.every(([, { height }]) => height >= 1.52 && height <= 1.9)).toBe(true)
  })

  test('gives the same state at 30, 60 and 144 Hz', () => {
    const [slow, ...others] = [30, 60, 144].map((hertz) => {
      const crowd = crowdOf({ layout: gridTown(2), radius: 40 })
      const { world } = crowd
      world.scheduler.add(
        'simulate',
        () => {
          crowd.focus = [world.clock.tick / 8, 5]
          if (world.clock.tick === 100) world.weather.getState().set({ state: 'rain' })
          if (world.clock.tick === 200) world.events.emit({ kind: 'impact', position: [30, 0, 5] })
        },
        { order: -1 },
      )
      return crowd.run(8, () => {}, hertz).everyone()
    })
    expect(slow.length).toBeGreaterThan(40)
    expect(others).toEqual([slow, slow])
  })

  test('is not shifted by a behaviour that never happens, a far attraction or the clips that load', () => {
    const behaviours = [{ name: 'stretching', clip: 'stretch', chance: 0.2 }]
    const plain = crowdOf({ area, count: 40, behaviours })
    const other = crowdOf({ area, count: 40, behaviours: [...behaviours, { name: 'never', clip: 'wave', chance: 0 }] })
    other.population.attract({ at: [500, 0] })
    other.population.clipIndices[0] = 20
    expect(other.run(10).everyone()).toEqual(plain.run(10).everyone())
  })
})

describe('numbers', () => {
  const layout = gridTown(5)
  const outdoors = (setting, town = layout) => {
    const crowd = crowdOf({ layout: town }, { ...FAR, ...setting })
    return [0, 1, 2].reduce((sum) => sum + crowd.run(0.3).population.stats().outdoors, 0)
  }

  test('follow the hour and the weather from the first step', () => {
    const full = outdoors({})
    const pubs = gridTown(5, 5, { hours: () => [{ open: 12, close: 3 }] })
    expect(Math.abs(outdoors({ hour: 2 }) / full - 0.1)).toBeLessThan(0.02)
    expect(Math.abs(outdoors({ hour: 2 }, pubs) / full - 0.5)).toBeLessThan(0.03)
    expect(Math.abs(outdoors({ weather: 'overcast' }) / full - 0.9)).toBeLessThan(0.02)
    expect(Math.abs(outdoors({ weather: 'rain' }) / full - 0.44)).toBeLessThan(0.025)
    expect(crowdOf({ area, count: 50, steady: true }, { hour: 2, weather: 'rain' }).everyone()).toHaveLength(50)
  })

  test('settle within seconds of a jump, and nobody appears or vanishes in plain view but in a door', () => {
    const focus = [96, 69]
    const crowd = crowdOf({ layout: gridTown(3) }, { focus })
    const { poses, population, world } = crowd
    const full = population.stats().people
    let shown = null
    const pops = []
    const watch = () => {
      for (let i = 0; shown && i < poses.count; i++) {
        if (poses.presence[i] === shown[i] || Math.hypot(poses.x[i] - focus[0], poses.z[i] - focus[1]) > 28) continue
        if (Math.hypot(poses.x[i] - 95, poses.z[i] - 70.9) > 1) pops.push([poses.x[i], poses.z[i]])
      }
      shown = poses.presence.slice()
    }
    world.climate.setDay(2, Infinity)
    expect(crowd.run(4, watch).population.stats().people / full).toBeLessThan(0.22)
    expect(crowd.run(40, watch).population.stats().people / full).toBeLessThan(0.12)
    world.climate.setDay(13, Infinity)
    expect(crowd.run(9, watch).population.stats().people).toBe(full)
    expect(pops).toEqual([])
  })
})

describe('streaming', () => {
  test('keeps someone who is held, once, while their chunk goes and comes back', () => {
    const crowd = crowdOf({ layout: gridTown(8, 1), radius: 40 }, { focus: [30, 5] })
    const { population } = crowd
    const { id } = population.near(30, 5, 30)[0]
    const [slot, release] = [population.slotOf(id), population.hold(id)]
    for (const x of [450, 30, 450]) {
      crowd.focus = [x, 5]
      expect(
        crowd
          .run(2)
          .everyone()
          .filter((person) => person.id === id),
      ).toHaveLength(1)
      expect(population.slotOf(id)).toBe(slot)
    }
    release()
    expect(crowd.run(2).population.person(id)).toBeNull()
  })

  test('leaves nothing stale and keeps no more memory after 300 chunk loads', () => {
    setFlagsFromString('--expose-gc')
    // Freeing the code of earlier files would hide a leak.
    setFlagsFromString('--no-flush-bytecode')
    const collect = runInNewContext('gc')
    const layout = gridTown(20, 3, { hours: () => ALWAYS })
    const crowd = crowdOf({ layout, radius: 40, density: 0.08 }, { focus: [0, 96] })
    const { population } = crowd
    // Each length of the town loads over 50 chunks.
    const travel = (lengths) => {
      for (let step = 0; step < lengths * 640; step++) population.step(1280 - Math.abs(((2 * step) % 2560) - 1280), 96)
      collect()
      return process.memoryUsage().heapUsed
    }
    const before = travel(4)
    expect(travel(SOAK ? 60 : 6) - before).toBeLessThan(400_000)
    crowd.run(2)
    const inside = layout.places.flatMap(({ id }) => population.occupancyOf(id).people)
    expect(inside).toHaveLength(population.stats().doing.inside)
    expect(crowd.everyone().filter((person) => distance(person, [0, 96]) > 140)).toEqual([])
    expect(population.stats().people).toBeGreaterThan(30)
  })
})

test('the day of the week turns at midnight', () => {
  const { climate, scheduler } = createWorld()
  climate.setDay(23, 1)
  const days = Array.from({ length: 3 }, () => {
    for (let frame = 0; frame < 60; frame++) scheduler.frame(1 / 60)
    return climate.day
  })
  expect(days).toEqual([5, 6, 0])
})
