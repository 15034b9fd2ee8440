import { createWorld, FIXED_STEP, PHASES, readUrlOptions } from 'backlot/systems'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

describe('the scheduler', () => {
  test('runs phases, then orders, then names, however the ticks were added', () => {
    const ticks = PHASES.flatMap((phase) => [
      [phase, -1, 'z'],
      [phase, 0, 'a'],
      [phase, 0, 'b'],
      [phase, 5, 'a'],
    ])
    fc.assert(
      fc.property(fc.shuffledSubarray(ticks, { minLength: ticks.length }), (shuffled) => {
        const { scheduler } = createWorld()
        const ran = []
        for (const [phase, order, name] of shuffled)
          scheduler.add(phase, () => ran.push([phase, order, name]), { order, name })
        scheduler.frame(FIXED_STEP)
        expect(ran).toEqual(ticks)
      }),
    )
  })

  test('a tick removed during a frame does not run, and one added waits for the next', () => {
    const { scheduler } = createWorld()
    const ran = []
    const removeLater = scheduler.add('update', () => ran.push('later'), { order: 2 })
    const removeFirst = scheduler.add('update', () => {
      removeLater()
      removeFirst()
      scheduler.add('update', () => ran.push('added'), { order: 3 })
    })
    scheduler.frame(0.01)
    expect(ran).toEqual([])
    scheduler.frame(0.01)
    expect(ran).toEqual(['added'])
  })

  test('refuses an unknown phase by name', () => {
    expect(() => createWorld().scheduler.add('physics', () => {})).toThrow(/phase is "physics"\. Use one of "input"/)
  })
})

describe('the clock', () => {
  test.each([30, 60, 144])('gives the same simulation at %i Hz', (hertz) => {
    const world = createWorld({ seed: 3 })
    const [random, reference] = [world.random('walk'), world.random('walk')]
    let position = 0
    world.scheduler.add('simulate', (delta) => (position += random.next() * delta))
    for (let frame = 0; frame < hertz * 100; frame++) world.scheduler.frame(1 / hertz)
    expect(world.clock.tick).toBe(6000)
    expect(position).toBe(Array.from({ length: 6000 }).reduce((sum) => sum + reference.next() * FIXED_STEP, 0))
  })

  test('counts at most 0.1 s of a frame, and nothing of a bad one', () => {
    const { clock, scheduler } = createWorld()
    for (const elapsed of [60, -1, NaN]) scheduler.frame(elapsed)
    expect([clock.time, clock.tick]).toEqual([0.1, 6])
  })

  test('pauses, steps and scales', () => {
    const { clock, scheduler } = createWorld()
    clock.pause()
    scheduler.frame(0.05)
    expect(clock.time).toBe(0)
    clock.step(2)
    scheduler.frame(0.05)
    expect(clock.tick).toBe(2)
    clock.resume()
    clock.scale = 0.5
    scheduler.frame(0.05)
    expect(clock.delta).toBe(0.025)
    expect(clock.alpha).toBeCloseTo(0.5)
    expect(() => (clock.scale = -1)).toThrow(/scale is -1/)
  })
})

describe('random streams', () => {
  const draw = (stream) => Array.from({ length: 3 }, () => stream.next())

  test('depend on the seed and the name, and on nothing else', () => {
    const world = createWorld({ seed: 7 })
    const first = draw(world.random('a'))
    expect(draw(world.random('b'))).not.toEqual(first)
    expect(draw(world.random('a'))).toEqual(first)
    expect(draw(createWorld({ seed: '7' }).random('a'))).toEqual(first)
    expect(draw(createWorld({ seed: 8 }).random('a'))).not.toEqual(first)
  })

  test('are even, from the very first number of neighbouring seeds', () => {
    const counts = Array(6).fill(0)
    for (let seed = 0; seed < 6000; seed++) counts[createWorld({ seed }).random('die').int(0, 5)]++
    for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(110)
  })

  test('refuse a seed that is not one', () => {
    expect(() => createWorld({ seed: NaN })).toThrow(/seed is NaN/)
  })
})

describe('the weather store', () => {
  test('belongs to one world', () => {
    const [a, b] = [createWorld(), createWorld()]
    a.weather.getState().set({ wetness: 1, sunDirection: [0, 2, 0] })
    expect(a.weather.getState()).toMatchObject({ wetness: 1, sunDirection: [0, 1, 0] })
    expect(b.weather.getState().wetness).toBe(0)
  })

  test.each([
    [{ windStrength: 2 }, /windStrength is 2/],
    [{ windHeading: NaN }, /windHeading is NaN/],
    [{ sunDirection: [0, 0, 0] }, /sunDirection/],
    [{ rain: 1 }, /rain is unknown/],
  ])('refuses %o whole', (values, message) => {
    const { weather } = createWorld()
    expect(() => weather.getState().set({ wetness: 1, ...values })).toThrow(message)
    expect(weather.getState().wetness).toBe(0)
  })
})

test('the URL sets the back end, the seed and the quality', () => {
  expect(readUrlOptions('')).toEqual({})
  expect(readUrlOptions('?webgl&seed=12&quality=low')).toEqual({ backend: 'webgl2', seed: 12, quality: 'low' })
  expect(readUrlOptions('?webgl=0&seed=%3Cb%3E')).toEqual({ seed: '<b>' })
  expect(readUrlOptions('?traa&threat=0.7')).toEqual({ antialias: 'traa', threat: 0.7 })
  expect(() => readUrlOptions('?threat=high')).toThrow(/\?threat is "high"/)
  expect(() => readUrlOptions('?quality=max')).toThrow(/\?quality is "max"/)
})
