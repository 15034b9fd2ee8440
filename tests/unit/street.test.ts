import { CrowdSystem } from 'backlot/systems'
import { describe, expect, test } from 'vitest'
import { localX, localZ } from '../../src/systems/base/frame.js'
import { Table } from '../../src/systems/crowd/sim/table.js'
import { ROSTER } from '../../src/systems/gig/street/guestList.js'
import { layLine } from '../../src/systems/gig/street/line.js'
import { Surroundings } from '../../src/systems/gig/street/surroundings.js'
import { distanceToSides, inRing, inShape } from '../../src/systems/plan/polygon.js'
import { box, distance, gridTown } from '../support/population.js'
import { SOAK } from '../support/soak.js'
import { pubsOf, seededTown, streetOf } from '../support/street.js'

/** One block, whose shop is the venue. Its wall is at z = 6.6, and the street is toward −Z. */
const block = gridTown(1)
const [VENUE, DOOR] = [block.places[0].id, block.places[0].door]
const FEW = { count: 24 }
/** The same with a second door, for people to come out of. */
const terrace = {
  ...block,
  places: [...block.places, { ...block.places[0], id: 'house', kind: 'home', door: [46, 6.6] }],
}

const ids = (guests) => guests.map(({ id }) => id)
const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)
const figureOf = (street, { identity }) => street.figures().filter(({ look }) => look === identity.look)
const both = test.each([
  ['a crowd', FEW],
  ['no crowd', null],
])

function night({ town = terrace, crowd = FEW, options = {}, seed = 1, hour = 21, ...house } = {}) {
  const street = streetOf(town, DOOR, { crowd, seed, hour })
  const gig = street.gig(VENUE, options, house)
  street.world.scheduler.frame(0)
  return { street, ...gig }
}

/** Fails on anyone near the door who jumps, or who appears or vanishes anywhere but in a doorway. */
function watchForPops(street, town) {
  const hidden = (one) =>
    apart(one, street.focus) > 28 || town.places.some(({ door: [x, z] }) => apart(one, { x, z }) < 0.8)
  let before = null
  return () => {
    const now = new Map(street.figures().map((one) => [one.look, one]))
    for (const [look, one] of before ? now : []) {
      const last = before.get(look)
      if (last ? apart(one, last) > 0.16 && !hidden(one) : !hidden(one)) throw new Error(`${look} popped in`)
    }
    for (const [look, one] of before ?? []) if (!now.has(look) && !hidden(one)) throw new Error(`${look} popped out`)
    before = now
  }
}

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

describe('the roster', () => {
  /** A night on which the first three have gone in. */
  function underWay(settings = {}) {
    const gig = night({ options: { queue: { interval: Infinity } }, ...settings })
    const guests = [0, 1, 2].map(() => gig.entrance.admitOne())
    expect(gig.street.run(30, () => guests.every(({ id }) => ids(gig.entered).includes(id)))).toBe(true)
    return { ...gig, guests }
  }

  function expectAllOut(street, guests, seconds) {
    const waiting = new Set(guests)
    const seen = () => {
      if (street.world.clock.tick % 10 > 0) return false
      for (const guest of waiting)
        for (const figure of figureOf(street, guest)) {
          expect(apart(figure, { x: DOOR[0], z: DOOR[1] })).toBeLessThan(0.8)
          waiting.delete(guest)
        }
      return waiting.size === 0
    }
    expect(street.run(seconds, seen)).toBe(true)
  }

  test('is kept while the focus is far away', () => {
    const { street, entrance, guests } = underWay({ seats: 3, releases: false })
    entrance.set({})
    const { roster } = entrance
    street.focus.x += 3000
    street.run(25)
    expect(street.crowd.population.stats().chunks).toBe(0)
    street.focus.x -= 3000
    entrance.set({ queue: { interval: Infinity } })
    street.run(1)
    expect(entrance.roster).toEqual(roster)
    expect(ids(street.crowd.occupancyOf(VENUE).people)).toEqual(expect.arrayContaining(ids(guests)))
    for (const guest of guests) expect(figureOf(street, guest)).toEqual([])
  })

  test('outlasts a crowd that is rebuilt, unmounted and mounted again, with nobody in two places', () => {
    const { street, entrance, guests, host } = underWay()
    street.run(30, () => entrance.queue.length > 0)
    const [head] = entrance.queue
    const changes = [
      () => street.crowd.set({ count: 30 }),
      () => street.crowd.dispose(),
      () => new CrowdSystem(street.stage, FEW),
    ]
    for (const change of changes) {
      change()
      street.run(0.5)
      expect([entrance.queue[0], figureOf(street, head).length]).toEqual([head, 1])
      for (const guest of guests) expect(figureOf(street, guest)).toEqual([])
    }
    host.on = false
    expectAllOut(street, guests, 20)
  })

  test('follows its venue into a new plan', () => {
    const { street, entrance, guests } = underWay()
    street.world.scope.town = { ...block, places: [{ ...block.places[0], door: [16, 6.6] }] }
    street.run(0.5)
    expect(ids(street.crowd.occupancyOf(VENUE).people)).toEqual(expect.arrayContaining(ids(guests)))
    expect(entrance.queue.length).toBeGreaterThan(1)
    for (const guest of entrance.queue) expect(Math.abs(figureOf(street, guest)[0].x - 16)).toBeLessThan(6)
  })

  both('with %s is cleared at closing, when they leave by the door', (_, crowd) => {
    const { street, entrance, guests, host } = underWay({ crowd })
    expect(entrance.roster).toEqual(expect.arrayContaining(guests))
    host.on = false
    street.run(1 / 60)
    expect([entrance.roster, entrance.queue, entrance.inside]).toEqual([[], [], []])
    expectAllOut(street, guests, 15)
    street.run(40, watchForPops(street, terrace))
    expect(street.world.scope.obstacles.size).toBe(0)
    if (!crowd) expect(street.figures()).toEqual([])
  })

  both('with %s keeps nobody in whom the audience never lets go', (_, crowd) => {
    const { street, guests, host } = underWay({ crowd, releases: false })
    host.on = false
    expectAllOut(street, guests, 50)
  })

  test('lets everyone out when the gig is unmounted', () => {
    const { street, entrance, guests } = underWay()
    entrance.dispose()
    expectAllOut(street, guests, 12)
    const { doing } = street.crowd.population.stats()
    expect([doing.queuing, street.world.scope.shows.size, street.world.scope.obstacles.size]).toEqual([0, 0, 0])
  })

  test('holds its people after their place has shut, and still takes more', () => {
    const town = { ...block, places: [{ ...block.places[0], hours: [{ open: 9, close: 22 }] }] }
    const { street, guests } = underWay({ town })
    street.world.climate.setDay(23, Infinity)
    street.run(2)
    expect(ids(street.crowd.occupancyOf(VENUE).people)).toEqual(expect.arrayContaining(ids(guests)))
    const walker = street.crowd.near(...DOOR, 200).find(({ doing }) => doing === 'walking')
    void street.crowd.send(walker.id, VENUE)
    expect(street.run(120, () => street.crowd.person(walker.id).doing === 'queuing')).toBe(true)
  })

  test('is bounded, and has nobody twice however often they come', () => {
    const hurry = { options: { queue: { interval: 0.1 } }, seats: 1 }
    const regulars = night({ crowd: { count: 10, steady: true }, ...hurry })
    regulars.street.run(400, () => regulars.entered.length > 12)
    expect(regulars.entered.length).toBeGreaterThan(12)
    expect(ids(regulars.entrance.roster)).toEqual([...new Set(ids(regulars.entrance.roster))])

    const { street, entrance, entered } = night({ crowd: null, ...hurry })
    expect(street.run(900, () => entered.length > ROSTER + 3)).toBe(true)
    expect(entrance.roster).toHaveLength(ROSTER)
    expect(entrance.roster).toContainEqual(entered.at(-1))
  })

  test(`${SOAK ? 'seven nights' : 'two short nights'} at three venues leave nothing behind`, () => {
    const town = SOAK ? seededTown(3) : gridTown(3, 1)
    const venues = SOAK ? pubsOf(town).slice(0, 3) : town.places
    const street = streetOf(town, venues[1].door, { crowd: SOAK ? {} : { count: 45 } })
    const gigs = venues.map(({ id }) => street.gig(id, {}, { seats: 3, on: false }))
    street.run(1)
    const features = street.stage.features.size
    for (let evening = 0; evening < (SOAK ? 7 : 2); evening++) {
      for (const { host, entered } of gigs) [host.on, entered.length] = [true, 0]
      for (const { door } of venues) {
        street.focus.set(door[0], 0, door[1])
        street.run(SOAK ? 100 : 15)
        const held = gigs.flatMap(({ entrance }) => ids([...entrance.queue, ...entrance.inside]))
        expect(new Set(held).size).toBe(held.length)
        expect(held.length).toBeLessThan(3 * 16)
      }
      for (const { entered } of gigs) expect(entered.length).toBeGreaterThan(0)
      for (const { host } of gigs) host.on = false
      street.run(25)
      // Whoever is still held would stay about with no chunk loaded.
      street.focus.x += 5000
      street.run(3)
      expect(street.crowd.population.stats().people).toBe(0)
      expect([street.world.scope.obstacles.size, street.stage.features.size]).toEqual([0, features])
    }
  })
})
