import { act, cleanup, renderHook } from '@testing-library/react'
import { PHASES, useGround, useTick, useWeather, useWorld } from 'backlot'
import { renderInWorld, renderWorldHook } from 'backlot/testing'
import { Component } from 'react'
import { afterEach, expect, test, vi } from 'vitest'

afterEach(() => {
  cleanup()
  vi.restoreAllMocks()
})

test('a hook outside a world says what to do', () => {
  expect(() => renderHook(() => useWorld())).toThrow(/useWorld: there is no world here\. Use it inside <World>/)
})

test('phases run in order whatever the mount order, once each under StrictMode', () => {
  const ran = []
  const Ticker = ({ phase }) => useTick(phase, () => ran.push(phase))
  const { step } = renderInWorld(
    PHASES.toReversed().map((phase) => <Ticker key={phase} phase={phase} />),
    { strict: true },
  )
  step()
  expect(ran).toEqual(['input', 'conduct', 'simulate', 'update', 'camera', 'direct', 'late', 'render', 'end'])
})

test('ticks that declare no order still run the same way in any mount order', () => {
  const orderOf = (flip) => {
    const ran = []
    const A = () => useTick('update', () => ran.push('a'))
    const B = () => useTick('update', () => ran.push('b'))
    const both = [<A key="a" />, <B key="b" />]
    renderInWorld(flip ? both.toReversed() : both).step()
    return ran.join('')
  }
  expect(orderOf(true)).toHaveLength(2)
  expect(orderOf(true)).toBe(orderOf(false))
})

test('a tick is the latest closure, can be disabled, and ends with its component', () => {
  const seen = []
  const { step, rerender, unmount } = renderWorldHook(
    ({ value, enabled }) => useTick('update', (delta) => seen.push([value, delta]), { enabled }),
    {
      initialProps: { value: 1 },
    },
  )
  step(1, { delta: 0.02 })
  rerender({ value: 2 })
  step(1, { delta: 5 })
  rerender({ value: 3, enabled: false })
  step()
  rerender({ value: 4 })
  unmount()
  step()
  expect(seen).toEqual([
    [1, 0.02],
    [2, 0.1],
  ])
})

test('an error in a tick reaches the nearest boundary once, and other ticks go on', () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const [caught, healthy, failing] = [vi.fn(), vi.fn(), vi.fn(() => JSON.parse('{'))]
  class Boundary extends Component {
    state = { failed: false }
    static getDerivedStateFromError = () => ({ failed: true })
    componentDidCatch = caught
    render = () => (this.state.failed ? 'fallen' : this.props.children)
  }
  const Ticker = ({ tick, order }) => useTick('simulate', tick, { order })
  const { step, container } = renderInWorld(
    <>
      <Boundary>
        <Ticker tick={failing} order={0} />
      </Boundary>
      <Ticker tick={healthy} order={1} />
    </>,
  )
  step(2, { delta: 0.05 })
  expect([failing, caught, healthy].map((fn) => fn.mock.calls.length)).toEqual([1, 1, 6])
  expect(container.textContent).toBe('fallen')
})

test('useWeather renders for its selection alone, and never for a frame', () => {
  const hook = vi.fn(() => {})
  const { world, result, step } = renderWorldHook(() => (hook(), useWeather((weather) => weather.wetness)))
  step(10)
  act(() => world.weather.getState().set({ windStrength: 1 }))
  expect(hook).toHaveBeenCalledTimes(1)
  act(() => world.weather.getState().set({ wetness: 0.5 }))
  expect(result.current).toBe(0.5)
})

test('useGround renders again when the ground changes', () => {
  const { world, result } = renderWorldHook(() => useGround().heightAt(1, 1))
  act(() => void world.scope.ground.provide(() => 4, 1, 100))
  expect(result.current).toBe(4)
})
