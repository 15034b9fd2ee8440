import { act, cleanup } from '@testing-library/react'
import {
  GrassField,
  ScreenGrade,
  Sky,
  useCalm,
  useEvent,
  useQuality,
  useReaction,
  useThreat,
  useTick,
  useWorld,
  Weather,
} from 'backlot'
import { mountScene, renderInWorld, renderWorldHook } from 'backlot/testing'
import { use, useEffect } from 'react'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'

afterEach(() => {
  cleanup()
  vi.restoreAllMocks()
})

async function mount(element, options) {
  const scene = await mountScene(element, options)
  onTestFinished(() => scene.unmount())
  return scene
}

describe('hooks', () => {
  test('useEvent hears each event once under StrictMode, with the latest handler, until it unmounts', () => {
    const heard = []
    const { world, rerender, unmount } = renderWorldHook((name) => useEvent('gust', () => heard.push(name)), {
      initialProps: 'a',
      strict: true,
    })
    const gust = () => world.events.emit({ kind: 'gust' })
    gust()
    rerender('b')
    gust()
    unmount()
    gust()
    expect(heard).toEqual(['a', 'b'])
  })

  test('useReaction plays its envelope once for each event', () => {
    const { world, step } = renderWorldHook(
      () => useReaction('alarm', { duration: 1, shape: () => 1, targets: { fog: 2 } }),
      { strict: true },
    )
    world.events.emit({ kind: 'alarm', intensity: 0.5 })
    step()
    expect(world.conductor.multipliers.fog).toBe(2)
  })

  test("an inline reaction hears an event from a child's effect in the same commit", () => {
    function Child({ fire }) {
      const { events } = useWorld()
      useEffect(() => void (fire && events.emit({ kind: 'impact' })), [events, fire])
      return null
    }
    function Parent({ fire }) {
      useReaction('impact', { duration: 1, shape: () => 1, targets: { fog: 2 } })
      return <Child fire={fire} />
    }
    const { world, rerender, step } = renderInWorld(<Parent />)
    rerender(<Parent fire />)
    step()
    expect(world.conductor.multipliers).toMatchObject({ fog: 3, aberration: 1 })
  })

  test('useThreat, useCalm and useQuality follow their stores', () => {
    const { world, result, step } = renderWorldHook(() => ({
      level: useThreat((threat) => threat.level),
      calm: useCalm(),
      ...useQuality(),
    }))
    act(() => {
      world.threat.getState().set({ target: 0.1 })
      world.settings.getState().set({ reducedMotion: true })
      result.current.pin('low')
    })
    step(60)
    expect(result.current).toMatchObject({ level: 0.1, calm: true, pinned: 'low' })
    expect(() => result.current.pin('max')).toThrow(/pinnedQuality is "max"/)
  })
})

describe('<Sky> and <Weather>', () => {
  test('a day runs its length, a render does not set it back, and a new hour does', async () => {
    const { world, step, rerender } = await mount(<Sky hour={23} dayLength={24} />)
    await step(180)
    await rerender(<Sky hour={23} dayLength={24} clouds={1} />)
    expect(world.climate.hour).toBeCloseTo(2)
    expect(world.weather.getState().now.hour).toBeCloseTo(2, 0.5)
    await rerender(<Sky hour={9} />)
    await step(60)
    expect(world.weather.getState().now.hour).toBe(9)
  })

  test('weather that is there from the start has arrived, later weather blends, and none clears', async () => {
    const { world, step, rerender } = await mount(<Weather state="rain" intensity={1} wind={0.1} />, { strict: true })
    expect(world.climate).toMatchObject({ rain: 0.85, wetness: 1, windStrength: 0.1 })
    await rerender(<Weather state="snow" intensity={1} transition={2} />)
    await step(60)
    expect(world.climate.snow).toBeCloseTo(0.5)
    await rerender(null)
    await step(600)
    expect(world.climate).toMatchObject({ snow: 0, overcast: 0 })
  })

  test('weather that changed by itself clears when it is unmounted', async () => {
    const { world, rerender } = await mount(<Weather state="auto" />)
    world.weather.getState().set({ state: 'storm' })
    await rerender(null)
    expect(world.weather.getState()).toMatchObject({ state: 'clear', changeEvery: null })
  })

  test("a world on a second canvas takes that canvas's props", async () => {
    const first = await mount([<Sky key="a" hour={12} dayLength={900} />, <Weather key="b" state="auto" wind={1} />])
    await first.unmount()
    const { world } = await mount([<Sky key="a" hour={23} dayLength={900} />, <Weather key="b" state="fog" />], {
      world: first.world,
    })
    expect([world.climate.hour, world.weather.getState()]).toMatchObject([
      23,
      { state: 'fog', changeEvery: null, windStrength: null },
    ])
  })

  test('a render does not undo what was set on the store', async () => {
    const { world, rerender } = await mount(<Weather state="rain" />)
    world.weather.getState().set({ state: 'fog' })
    await rerender(<Weather state="rain" />)
    expect(world.weather.getState().state).toBe('fog')
  })
})

test('a base from props and a multiplier from the conductor meet once, and part exactly', async () => {
  const tree = (bloom) => [<Sky key="a" haze={2} />, <ScreenGrade key="b" bloom={bloom} />]
  const { world, step, rerender } = await mount(tree(0.3))
  const { uniforms } = world.stage
  const haze = uniforms.hazeDensity.value
  world.conductor.play({ duration: 1, shape: () => 1, targets: { bloom: 1, fog: 2, wind: 1 } })
  await rerender(tree(0.5))
  await step(30)
  expect([uniforms.bloom.value, uniforms.hazeDensity.value, uniforms.windStrength.value]).toEqual([1, haze * 3, 0.9])
  await step(40)
  expect([uniforms.bloom.value, uniforms.hazeDensity.value, uniforms.windStrength.value]).toEqual([0.5, haze, 0.45])
})

test.each([
  [<ScreenGrade key="a" look="noir" />, /look is "noir"\. It was not declared on mounting\. Add it to looks/],
  [<ScreenGrade key="a" grain={1} />, /grain is 1\. It was not declared on mounting\. Add it to effects/],
  [<ScreenGrade key="a" look="sepia" />, /look is "sepia"\. Use one of/],
  [<Weather key="b" state="hail" />, /<Weather>: state is "hail"/],
])('change %# is refused by name', async (changed, message) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { rerender } = await mount(<ScreenGrade key="a" />)
  await expect(rerender(changed)).rejects.toThrow(message)
})

test('what a grade was mounted with stays declared when it is rebuilt, and a strength may start at 0', async () => {
  const { world, rerender, step } = await mount(<ScreenGrade look="neutral" bloom={0} />)
  await rerender(<ScreenGrade look="neutral" effects={['grain']} />)
  await rerender(<ScreenGrade look="neutral" effects={['grain']} bloom={0.5} />)
  await step()
  expect(world.stage.uniforms.bloom.value).toBe(0.5)
})

describe('survival', () => {
  test('a child that suspends does not stop the ticks', async () => {
    let [ticks, finish] = [0, null]
    const loading = new Promise((resolve) => (finish = resolve))
    const Ticker = () => useTick('update', () => ticks++)
    const Late = () => use(loading)
    const { world, step, rerender } = await mount([<Ticker key="a" />])
    const suspended = rerender([<Ticker key="a" />, <Late key="b" />])
    await new Promise((resolve) => setTimeout(resolve, 30))
    ticks = 0
    await step(10)
    expect([ticks, world.clock.tick]).toEqual([10, 10])
    finish(null)
    await suspended
  })

  test('after 60 s hidden, time moves by at most 0.1 s', async () => {
    const { world, step } = await mount(<Sky dayLength={24} hour={1} />)
    await step(1, { delta: 60 })
    expect([world.clock.time, world.climate.hour]).toEqual([0.1, expect.closeTo(1.1)])
  })

  test('a still scene asks for no frames, and wind, weather or an event each wake it', async () => {
    const scene = (weather) => [
      <Sky key="a" />,
      <GrassField key="b" />,
      <ScreenGrade key="c" />,
      <Weather key="d" wind={0} {...weather} />,
    ]
    const { world, step, rerender } = await mount(scene({}))
    const wanted = vi.fn()
    world.wanted.subscribe(wanted)
    const asks = async () => (await step(2), wanted.mockClear(), await step(), wanted.mock.calls.length > 0)
    expect(await asks()).toBe(false)
    world.events.emit({ kind: 'impact' })
    expect(await asks()).toBe(true)
    await step(60)
    expect(await asks()).toBe(false)
    for (const weather of [{ wind: 1 }, { state: 'fog' }]) {
      await rerender(scene(weather))
      expect(await asks()).toBe(true)
    }
  })

  test('a world whose stage is replaced keeps one cover, and its weather', async () => {
    const options = { render: true }
    const scene = () => [<GrassField key="a" />, <Weather key="b" state="snow" />]
    const { world, rerender } = await mount(scene(), options)
    const first = world.stage
    world.weather.getState().set({ state: 'fog' })
    for (options.render of [false, true, false]) await rerender(scene())
    expect(world.stage).not.toBe(first)
    expect([world.scope.ground.covers.size, world.weather.getState().state]).toEqual([1, 'fog'])
  })
})
