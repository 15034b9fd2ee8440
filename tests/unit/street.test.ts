import { CrowdSystem } from 'backlot/systems'
import { describe, expect, test } from 'vitest'
import { localX, localZ } from '../../src/systems/base/frame.js'
import { Table } from '../../src/systems/crowd/sim/table.js'
import { layLine } from '../../src/systems/gig/street/line.js'
import { Surroundings } from '../../src/systems/gig/street/surroundings.js'
import { distanceToSides, inRing, inShape } from '../../src/systems/plan/polygon.js'
import {
  apart,
  block,
  both,
  DOOR,
  FEW,
  figureOf,
  ids,
  night,
  terrace,
  VENUE,
  watchForPops,
} from '../support/gigNight.js'
import { box, distance, gridTown } from '../support/population.js'
import { SOAK } from '../support/soak.js'
import { pubsOf, seededTown, streetOf } from '../support/street.js'

describe('the queue', () => {
  test('is seeded, and there in the first frame', () => {
    const queues = [1, 1, 2, 3, 4, 5].map((seed) => night({ seed }).entrance.queue)
    expect(queues[1]).toEqual(queues[0])
    expect(new Set(queues.map((queue) => ids(queue).join())).size).toBe(5)
    expect(new Set(queues.map(({ length }) => length)).size).toBeGreaterThan(1)
  })

  both('with %s holds 2 to 6 along the wall, drains by itself, and nobody pops', (_, crowd) => {
    const admitted = []
    const { street, entrance, entered } = night({
      crowd,
      seats: 2,
      options: { onAdmit: (guest) => admitted.push(guest) },
    })
    const first = entrance.queue
    const noPops = watchForPops(street, terrace)
    const seen = { lengths: new Set(), gap: Infinity, passer: Infinity, samples: 0, placed: 0 }
    street.run(SOAK ? 600 : 70, () => {
      noPops()
      seen.lengths.add(entrance.queue.length)
      if (street.world.clock.tick % 10 > 0) return
      const figures = street.figures()
      const line = entrance.queue.map(({ identity }) => figures.find(({ look }) => look === identity.look))
      for (const one of line) {
        for (const other of figures) if (other !== one) seen.gap = Math.min(seen.gap, apart(one, other))
        const aside = one.x - DOOR[0]
        const facesDoor = Math.sin(one.heading) * Math.sign(aside) > 0
        seen.samples++
        if (Math.abs(one.z - 6.1) < 0.1 && Math.abs(aside) > 1 && Math.abs(aside) < 5.2 && facesDoor) seen.placed++
      }
    })
    expect(Math.min(...seen.lengths)).toBeGreaterThanOrEqual(2)
    expect(Math.max(...seen.lengths)).toBeLessThanOrEqual(6)
    expect(seen.gap).toBeGreaterThan(0.38)
    expect(seen.placed / seen.samples).toBeGreaterThan(0.85)
    expect(admitted.length).toBeGreaterThan(3)
    expect(admitted.slice(0, 3)).toEqual(first.slice(0, 3))
    expect(entered).toEqual(expect.arrayContaining(admitted.slice(0, -1)))
  })

  both('with %s, admitOne lets in the head, and the rest shuffle up', (_, crowd) => {
    const admitted = []
    const { street, entrance, entered } = night({
      crowd,
      options: { queue: { interval: Infinity }, onAdmit: (one) => admitted.push(one) },
    })
    const [head, second] = entrance.queue
    street.run(20)
    const [front] = figureOf(street, head)
    expect(entrance.admitOne()).toEqual(head)
    expect([admitted, entrance.queue[0], entrance.roster.at(-1)]).toEqual([[head], second, head])
    street.run(8)
    expect(entered).toContainEqual(head)
    expect(figureOf(street, head)).toEqual([])
    expect(apart(figureOf(street, second)[0], front)).toBeLessThan(0.15)

    const rest = entrance.queue
    expect(rest.map(() => entrance.admitOne())).toEqual(rest)
    expect(entrance.admitOne()).toBeNull()
    street.run(30)
    expect(entered.filter(({ id }) => ids(rest).includes(id))).toEqual(rest)
  })

  test('is fed from out of plain view where there is no other door', () => {
    const { street, entered } = night({ town: block, crowd: null, seats: 1, options: { queue: { interval: 1 } } })
    street.focus.x -= 10
    street.run(60, watchForPops(street, block))
    expect(entered.length).toBeGreaterThan(6)
  })

  test('moves more slowly while the focus is in a full house', () => {
    const [outside, inside] = [0, 3].map((metres) => {
      const { street, entered } = night({ crowd: null, seats: 1 })
      const frame = { x: DOOR[0], y: 0, z: DOOR[1], heading: 0 }
      street.world.scope.rooms.set(VENUE, { frame, minX: -3, maxX: 3, maxZ: 8, height: 3 })
      street.focus.z += metres - 1
      street.run(150)
      return entered.length
    })
    expect(inside).toBeGreaterThan(2)
    expect(inside).toBeLessThan(0.7 * outside)
  })

  test('is gone round, not through, even where it is of strangers', () => {
    const { street, entrance } = night({ crowd: null, options: { queue: { interval: Infinity } } })
    street.run(40)
    const line = entrance.queue.map((guest) => figureOf(street, guest)[0])
    const crowd = new CrowdSystem(street.stage, { count: 150, steady: true })
    street.run(2)
    let [least, passed] = [Infinity, 0]
    street.run(25, () => {
      if (street.world.clock.tick % 6 > 0) return
      for (const one of crowd.near(line[1].x, line[1].z, 2)) {
        least = Math.min(least, ...line.map(({ x, z }) => distance(one, [x, z])))
        passed++
      }
    })
    expect(passed).toBeGreaterThan(100)
    expect(least).toBeGreaterThan(0.38)
  })

  both('with %s stands in a zone, and moves when that does', (_, crowd) => {
    const zone = box(20, 0.5, 23, 3)
    const { street, entrance, entered } = night({ crowd, options: { queue: { zone } } })
    const inZone = (outline) =>
      entrance.queue.filter((guest) => figureOf(street, guest).every(({ x, z }) => inRing([x, z], outline)))
    const [head] = entrance.queue
    expect(inZone(zone)).toEqual(entrance.queue)
    expect(street.run(40, () => ids(entered).includes(head.id))).toBe(true)
    const other = box(36, 1, 42, 2.5)
    entrance.set({ queue: { zone: other, interval: Infinity } })
    expect(street.run(60, () => inZone(other).length >= 2)).toBe(true)
    entrance.set({ queue: false })
    street.run(10)
    expect([entrance.queue, street.world.scope.obstacles.size]).toEqual([[], 0])
  })

  test('finds a clear line at every pub of a town', () => {
    const town = seededTown(3)
    expect(pubsOf(town).length).toBeGreaterThan(2)
    for (const pub of pubsOf(town)) {
      const frame = { x: pub.door[0], z: pub.door[1], heading: pub.facing }
      const line = layLine(new Surroundings(town, pub), undefined)
      expect(line.length).toBeGreaterThan(3)
      for (const { at } of line) {
        expect(town.buildings.some((shape) => inShape(at, shape) || distanceToSides(at, shape) < 0.3)).toBe(false)
        expect(town.places.every(({ door }) => Math.hypot(at[0] - door[0], at[1] - door[1]) > 1)).toBe(true)
        expect(Math.abs(localX(frame, ...at))).toBeGreaterThan(1)
        expect(localZ(frame, ...at)).toBeGreaterThan(-1.2)
      }
    }
  })

  test('takes the side that a lamp does not block', () => {
    const sideWith = (x) => {
      const town = { ...block, lamps: [[x, 6]] }
      return Math.sign(layLine(new Surroundings(town, town.places[0]), undefined)[0].at[0] - DOOR[0])
    }
    expect([sideWith(DOOR[0] + 2), sideWith(DOOR[0] - 2)]).toEqual([-1, 1])
  })

  both('moves out of an obstacle, has no place between two, and comes back when they go: %s', (_, crowd) => {
    const { street, entrance } = night({ crowd, options: { queue: { interval: Infinity } } })
    const sides = () =>
      new Set(entrance.queue.flatMap((guest) => figureOf(street, guest)).map(({ x }) => Math.sign(x - DOOR[0])))
    const skipAt = (side) => {
      const [from, to] = [1.3, 3].map((metres) => DOOR[0] + side * metres).toSorted((a, b) => a - b)
      return street.world.scope.obstacles.add({ outline: box(from, 5.6, to, 6.6), top: 1.2 })
    }
    street.run(1)
    const [side] = sides()
    const skips = [skipAt(side)]
    street.run(2)
    expect(street.run(90, () => entrance.queue.length >= 2 && !sides().has(side))).toBe(true)
    skips.push(skipAt(-side))
    street.run(2)
    expect(entrance.queue).toEqual([])
    for (const remove of skips) remove()
    expect(street.run(90, () => entrance.queue.length >= 2)).toBe(true)
  })

  test('scatters at an event, and lets go of someone who is sent elsewhere', async () => {
    const { street, entrance } = night({ options: { queue: { interval: Infinity } } })
    const [head, second] = entrance.queue
    const sent = street.crowd.send(second.id, [10, 5])
    street.run(40)
    expect(await sent).toBe('arrived')
    expect(ids(entrance.queue)).not.toContain(second.id)
    street.world.events.emit({ kind: 'bang', position: [DOOR[0], 0, 4] })
    expect(street.run(3, () => street.crowd.person(head.id).doing === 'fleeing')).toBe(true)
  })

  test.each([
    [{ queue: 3 }, '<BandGig>: queue is 3. Give true, false or { zone, interval }.'],
    [{ queue: { interval: 0 } }, 'queue.interval is 0'],
    [{ queue: { zone: [[0, 0]] } }, 'three or more'],
    [
      { queue: { zone: box(20, 20, 30, 30) } },
      'open ground for two or more people, within 30 m of the door at [31.0, 6.6]',
    ],
    [{ onAdmit: 'yes' }, 'onAdmit is "yes"'],
  ])('refuses %j, and leaves nothing behind', (options, message) => {
    const street = streetOf(block, DOOR, { crowd: null })
    const features = street.stage.features.size
    expect(() => street.gig(VENUE, options)).toThrow(message)
    expect([street.stage.features.size, street.world.scope.shows.size]).toEqual([features, 0])
  })
})

describe('the crowd', () => {
  test('is exactly as it would be with no gig while none is on', () => {
    const { column } = Table.prototype
    const [without, withGig] = [false, true].map((mounted) => {
      const columns = []
      Table.prototype.column = function (kind) {
        return columns[columns.push(column.call(this, kind)) - 1]
      }
      const street = streetOf(terrace, DOOR, { crowd: { count: 60 } })
      if (mounted) street.gig(VENUE, {}, { on: false })
      street.run(20)
      Table.prototype.column = column
      return [columns, street.world.scope.townspeople.occupancyVersion, street.world.scope.obstacles.size]
    })
    expect(without[0].length).toBeGreaterThan(50)
    expect(withGig).toEqual(without)
  })

  test('is drawn from 34 m and no further, from other chunks too', () => {
    // The door is 8 m from the edge of its chunk.
    const town = gridTown(2, 1, { hours: () => null })
    town.places = [{ ...block.places[0], door: [53, 6.6], frontage: 4 }]
    const street = streetOf(town, [53, 5], { crowd: { count: 200, steady: true } })
    street.run(1)
    const door = street.world.scope.townspeople.doorOf(VENUE)
    Object.assign(door, { open: true, tail: [51, 6], wanted: 1000 })
    const { population } = street.crowd
    const from = []
    const { tempt } = door
    door.tempt = (slot) => {
      const drawn = tempt.call(door, slot)
      if (drawn) from.push(population.person(population.idOf(slot)))
      return drawn
    }
    street.run(20)
    const furthest = Math.max(...from.map((one) => distance(one, [53, 6.6])))
    expect(furthest).toBeGreaterThan(28)
    expect(furthest).toBeLessThanOrEqual(34)
    expect(from.some(({ position }) => position[0] > 72)).toBe(true)
  })

  test.each([true, false])('goes in more with a gig on, whose queue is %s', (queue) => {
    const [usual, withGig] = [false, true].map((on) => {
      const visits = new Set()
      // Several evenings, since in one long one the house would come to hold most of the town.
      for (let seed = 1; seed <= (SOAK ? 6 : 1); seed++) {
        const { street } = night({ crowd: { count: 40, steady: true }, options: { queue }, on, seats: 30, seed })
        street.run(150, () => {
          if (street.world.clock.tick % 120 > 0) return
          for (const { id, since } of street.crowd.occupancyOf(VENUE).people) visits.add(`${seed} ${id} ${since}`)
        })
      }
      return visits.size
    })
    expect(usual).toBeGreaterThan(0)
    expect(withGig).toBeGreaterThan(1.15 * usual)
  })

  test('has a walker who can be followed from the street through the queue, in, and out again', async () => {
    const { street, entrance, entered, host } = night({ options: { queue: { interval: 3 } } })
    const { crowd } = street
    const walker = crowd.near(...DOOR, 40).findLast(({ doing, partner }) => doing === 'walking' && !partner)
    const guest = { id: walker.id, identity: walker.identity }
    const followed = crowd.follow(walker.id)
    const sent = crowd.send(walker.id, VENUE)
    const story = []
    const follow = () => {
      const { doing } = crowd.person(walker.id)
      if (doing !== story.at(-1) && doing !== 'standing') story.push(doing)
      if (doing === 'queuing' && story.length === 2 && street.world.clock.tick % 30 === 0) {
        const [figure] = figureOf(street, guest)
        expect([figure.height, apart(figure, followed.position)]).toEqual([guest.identity.height, 0])
      }
      return doing
    }
    expect(street.run(90, () => follow() && ids(entrance.queue).includes(walker.id))).toBe(true)
    expect(street.run(90, () => follow() === 'inside')).toBe(true)
    street.run(1)
    expect(await sent).toBe('arrived')
    expect(entered).toContainEqual(guest)
    expect(figureOf(street, guest)).toEqual([])
    expect(crowd.occupancyOf(VENUE).people).toContainEqual({ ...guest, since: expect.any(Number), until: Infinity })
    host.on = false
    street.run(30, () => follow() === 'walking')
    expect(story).toEqual(['walking', 'queuing', 'entering', 'inside', 'exiting', 'walking'])
  })

  test('says when an ordinary visitor will leave', () => {
    const street = streetOf(block, DOOR, { crowd: FEW })
    street.run(120, () => street.crowd.occupancyOf(VENUE).count > 0)
    const [{ id, until }] = street.crowd.occupancyOf(VENUE).people
    street.run(25, () => street.crowd.person(id).doing !== 'inside')
    expect(street.world.clock.time - until).toBeGreaterThan(-0.02)
    expect(street.world.clock.time - until).toBeLessThan(1.5)
  })

  both('and the queue are the same at 30, 60 and 144 Hz, with %s', (_, crowd) => {
    const [slow, ...others] = [30, 60, 144].map((hertz) => {
      const street = streetOf(terrace, DOOR, { crowd })
      const { entrance, entered } = street.gig(VENUE, { queue: { interval: 3 } }, { seats: 1 })
      street.run(20, undefined, hertz)
      const rounded = street
        .figures()
        .map(({ look, x, z, heading }) => [look, x.toFixed(4), z.toFixed(4), heading.toFixed(3)])
      return [street.world.clock.tick, entrance.queue, entered, street.crowd?.near(...DOOR, 500), rounded]
    })
    expect(slow[2].length).toBeGreaterThan(1)
    expect(others).toEqual([slow, slow])
  })
})
