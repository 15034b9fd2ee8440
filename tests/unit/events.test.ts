import { createWorld } from 'backlot/systems'
import { afterEach, describe, expect, test, vi } from 'vitest'

afterEach(() => vi.restoreAllMocks())

const run = (world, seconds, hertz = 60) => {
  for (let frame = 0; frame < Math.round(seconds * hertz); frame++) world.scheduler.frame(1 / hertz)
}
const AT_REST = { fog: 1, bloom: 1, aberration: 1, vignette: 1, wind: 1, light: 1 }

describe('the bus', () => {
  test('calls handlers of the kind and of "*" at once, until they leave', () => {
    const { events } = createWorld()
    const heard = []
    const leave = events.subscribe('gust', (event) => heard.push(`gust ${event.intensity}`))
    events.subscribe('*', (event) => heard.push(`any ${event.kind}`))
    events.emit({ kind: 'gust', intensity: 2 })
    leave()
    events.emit({ kind: 'gust' })
    events.emit({ kind: 'constructor' })
    expect(heard).toEqual(['gust 2', 'any gust', 'any gust', 'any constructor'])
    expect(events.getState()).toEqual({ last: { kind: 'constructor' }, count: 3 })
  })

  test('a handler that throws is reported and stops no other', () => {
    const [log, after] = [vi.spyOn(console, 'error').mockImplementation(() => {}), vi.fn()]
    const { events } = createWorld()
    events.subscribe('gust', () => JSON.parse('{'))
    events.subscribe('gust', after)
    events.emit({ kind: 'gust' })
    expect([log.mock.calls.length, after.mock.calls.length]).toEqual([1, 1])
  })

  test('during a dispatch, a handler that leaves is not called and one that joins waits', () => {
    const { events } = createWorld()
    const [leaver, joiner] = [vi.fn(), vi.fn()]
    events.subscribe('gust', () => (leave(), events.subscribe('gust', joiner)))
    const leave = events.subscribe('gust', leaver)
    events.emit({ kind: 'gust' })
    expect([leaver.mock.calls.length, joiner.mock.calls.length]).toEqual([0, 0])
  })

  test.each([1, 3])('an endless chain that forks %i ways ends with its kinds named, and the bus goes on', (forks) => {
    const { events } = createWorld()
    const leave = events.subscribe('ping', () => Array.from({ length: forks }, () => events.emit({ kind: 'pong' })))
    events.subscribe('pong', () => events.emit({ kind: 'ping' }))
    expect(() => events.emit({ kind: 'ping' })).toThrow(/without end: ping → pong → ping/)
    leave()
    const { count } = events.getState()
    events.emit({ kind: 'pong' })
    expect(events.getState().count).toBe(count + 2)
  })

  test("a handler's stream follows the seed and the event, whatever else is listening", () => {
    const draws = (seed, noisy) => {
      const { events } = createWorld({ seed })
      const drawn = []
      if (noisy) events.subscribe('*', (_, random) => random.next())
      events.subscribe('gust', (_, random) => drawn.push(random.next()))
      for (const kind of noisy ? ['impact', 'gust', 'gust'] : ['gust', 'gust']) events.emit({ kind })
      return drawn
    }
    expect(draws(1, true)).toEqual(draws(1, false))
    expect(new Set([...draws(1, false), ...draws(2, false)]).size).toBe(4)
  })

  test.each([
    [{}, /kind is undefined/],
    ['gust', /kind is undefined/],
    [{ kind: 'gust', intensity: NaN }, /intensity is NaN/],
    [{ kind: 'gust', dir: [1] }, /dir is 1/],
  ])('refuses %o', (event, message) => {
    expect(() => createWorld().events.emit(event)).toThrow(message)
  })
})

describe('threat', () => {
  test('moves slowly to its target, and the table turns it into multipliers', () => {
    const world = createWorld()
    world.threat.getState().set({ target: 1, table: [{ at: 0 }, { at: 0.8, fog: 5, wind: 0 }] })
    run(world, 2)
    expect(world.conductor.threat).toBeCloseTo(0.4)
    expect(world.conductor.multipliers).toEqual({ ...AT_REST, fog: expect.closeTo(3, 1), wind: expect.closeTo(0.5, 1) })
    run(world, 5)
    expect([world.threat.getState().level, world.conductor.multipliers.fog]).toEqual([1, 5])
  })

  test('is published about ten times a second, and a pin takes effect at once', () => {
    const world = createWorld()
    const published = vi.fn()
    world.threat.getState().set({ target: 1 })
    world.threat.subscribe(published)
    run(world, 2)
    expect(published.mock.calls.length).toBeGreaterThan(15)
    expect(published.mock.calls.length).toBeLessThan(22)
    world.threat.getState().set({ pinned: 1 })
    world.scheduler.frame(0)
    expect(world.conductor.multipliers.fog).toBe(8)
  })

  test('an arc rises and falls by the seed, the same at any frame rate', () => {
    const course = (seed, hertz) => {
      const world = createWorld({ seed })
      const levels = []
      world.threat.getState().set({ arc: 40 })
      world.scheduler.add('simulate', () => levels.push(world.conductor.threat))
      run(world, 60, hertz)
      return levels
    }
    const levels = course(1, 60)
    const peak = levels.indexOf(Math.max(...levels.slice(0, 2400)))
    expect(levels[peak]).toBeGreaterThan(0.59)
    expect(Math.min(...levels.slice(peak))).toBeLessThan(0.02)
    expect([course(1, 30), course(1, 144)]).toEqual([levels, levels])
    expect(course(2, 60)).not.toEqual(levels)
  })

  test('refuses a table that is out of order', () => {
    expect(() =>
      createWorld()
        .threat.getState()
        .set({ table: [{ at: 1 }, { at: 0 }] }),
    ).toThrow(/threat\.set: table is/)
  })
})

describe('envelopes', () => {
  test('an event emitted in input has had its effect by update', () => {
    const world = createWorld()
    let seen
    world.scheduler.add('input', () => world.events.emit({ kind: 'impact' }))
    world.scheduler.add('update', () => (seen = world.conductor.multipliers.aberration))
    world.scheduler.frame(1 / 60)
    expect(seen).toBeGreaterThan(10)
  })

  test('they stack on threat, never alter it, and leave exactly what was there', () => {
    const world = createWorld()
    world.threat.getState().set({ pinned: 0.37 })
    run(world, 0.1)
    const before = { ...world.conductor.multipliers }
    world.conductor.play({ duration: 1, shape: () => 1, targets: { fog: 0.1 } })
    world.conductor.play({ duration: 2, shape: () => 1, targets: { fog: 0.7 } }, 2)
    run(world, 0.5)
    expect(world.conductor.multipliers.fog - before.fog).toBeCloseTo(1.5)
    run(world, 1)
    expect(world.conductor.multipliers.fog - before.fog).toBeCloseTo(1.4)
    expect(world.conductor.threat).toBe(0.37)
    run(world, 1)
    expect(world.conductor.multipliers).toEqual(before)
  })

  test('a shape that throws or is not finite spoils nothing', () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {})
    const world = createWorld()
    for (const shape of [() => JSON.parse('{'), () => Infinity, () => 1])
      world.conductor.play({ duration: 1, shape, targets: { wind: 1 } })
    run(world, 0.5)
    expect([world.conductor.multipliers.wind, log.mock.calls.length]).toEqual([2, 1])
  })

  test('a reaction takes the place of the built-in one until it is removed', () => {
    const world = createWorld()
    const stop = world.conductor.react('impact', { duration: 0.2, targets: { fog: 1 } })
    const raised = () => {
      world.events.emit({ kind: 'impact' })
      run(world, 0.05)
      const names = Object.keys(AT_REST).filter((name) => world.conductor.multipliers[name] > 1)
      run(world, 1)
      return names
    }
    expect(raised()).toEqual(['fog'])
    stop()
    expect(raised()).toContain('aberration')
  })

  test('calm gates all that moves or flashes, follows reduced motion, and can be overruled', () => {
    const world = createWorld()
    world.settings.getState().set({ reducedMotion: true })
    for (const kind of ['lightning', 'gust', 'impact']) world.events.emit({ kind })
    world.conductor.play({ duration: 0.2, shape: 'swell', targets: { fog: 1 } })
    run(world, 0.1)
    expect(world.conductor.multipliers).toEqual({ ...AT_REST, fog: expect.closeTo(2) })
    world.settings.getState().set({ calm: false })
    run(world, 0.02)
    expect(world.conductor.multipliers.light).toBeGreaterThan(1.5)
  })

  test.each([
    [{ duration: 0, targets: {} }, /duration is 0/],
    [{ duration: 1, targets: { threat: 1 } }, /a target is "threat"/],
    [{ duration: 1, shape: 'saw', targets: {} }, /shape is "saw"/],
  ])('refuses %o', (envelope, message) => {
    expect(() => createWorld().conductor.play(envelope)).toThrow(message)
  })
})

describe('the climate', () => {
  test('blends a change of intensity alone', () => {
    const world = createWorld()
    world.weather.getState().set({ state: 'fog', intensity: 0, transition: 0 })
    world.weather.getState().set({ intensity: 1, transition: 2 })
    run(world, 1)
    expect(world.climate.fog).toBeCloseTo(65)
  })

  test('follows an intensity that is set in every frame', () => {
    const world = createWorld()
    world.weather.getState().set({ state: 'rain', intensity: 0 })
    world.scheduler.add('input', () => world.weather.getState().set({ intensity: Math.min(world.clock.time / 20, 1) }))
    run(world, 20)
    expect(world.climate).toMatchObject({ rain: expect.closeTo(0.85), overcast: expect.closeTo(1) })
  })

  test("a storm's strike flashes in its own frame, and a handler that runs away does not stop the weather", () => {
    vi.spyOn(console, 'error').mockImplementation(() => {})
    const world = createWorld()
    let [struck, light] = [false, 0]
    world.events.subscribe('lightning', () => ((struck = true), world.events.emit({ kind: 'lightning' })))
    world.scheduler.add('update', () => (light = world.conductor.multipliers.light))
    world.weather.getState().set({ state: 'storm', transition: 0 })
    for (let frame = 0; frame < 9000 && !struck; frame++) world.scheduler.frame(1 / 60)
    expect(light).toBeGreaterThan(2)
    expect(light).toBeLessThan(17)
    world.weather.getState().set({ state: 'clear', transition: 1 })
    run(world, 2)
    expect(world.climate.rain).toBe(0)
  })

  test('blends over the time given, and from where it is when the target changes', () => {
    const world = createWorld()
    world.weather.getState().set({ state: 'storm', intensity: 1, transition: 10 })
    run(world, 5)
    expect(world.climate.rain).toBeCloseTo(0.5)
    world.weather.getState().set({ state: 'fog', transition: 2 })
    expect(world.climate.rain).toBeCloseTo(0.5)
    run(world, 2.2)
    expect(world.weather.getState().now).toMatchObject({ rain: 0, fog: 110 })
  })

  test.each([
    ['rain', 'wetness'],
    ['snow', 'snowCover'],
  ])('%s builds up %s, which fades afterwards', (state, value) => {
    const world = createWorld()
    const after = (seconds) => (run(world, seconds, 10), world.climate[value])
    world.weather.getState().set({ state, intensity: 1, transition: 0 })
    expect(after(5)).toBeCloseTo(0.25, 0.3)
    expect(after(60)).toBe(1)
    world.weather.getState().set({ state: 'clear' })
    expect(after(30)).toBeCloseTo(0.6, 0.7)
    expect(after(100)).toBe(0)
  })

  test('changes by itself through every state, with lightning in storms alone, the same at any frame rate', () => {
    const history = (seed, hertz) => {
      const world = createWorld({ seed })
      const log = []
      world.weather.getState().set({ changeEvery: 15, transition: 0 })
      world.weather.subscribe(({ state }, before) => state !== before.state && log.push([world.clock.tick, state]))
      world.events.subscribe('lightning', () =>
        log.push([world.clock.tick, `strike in ${world.weather.getState().state}`]),
      )
      run(world, 1200, hertz)
      return log
    }
    const log = history(1, 60)
    expect(new Set(log.map(([, what]) => what))).toEqual(
      new Set(['clear', 'overcast', 'rain', 'storm', 'snow', 'fog', 'strike in storm']),
    )
    expect([history(1, 30), history(1, 144)]).toEqual([log, log])
    expect(history(2, 10)).not.toEqual(log)
  })
})
