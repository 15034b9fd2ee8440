import { CrowdSystem } from 'backlot/systems'
import { describe, expect, test } from 'vitest'
import { ROSTER } from '../../src/systems/gig/street/guestList.js'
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
import { gridTown } from '../support/population.js'
import { SOAK } from '../support/soak.js'
import { pubsOf, seededTown, streetOf } from '../support/street.js'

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
