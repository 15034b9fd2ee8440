import { act, cleanup } from '@testing-library/react'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { actionsOf, createWorld, useAction, useActions } from '../../src/index.js'
import { renderWorldHook } from '../../src/testing/index.js'
import { addCanvas, GAME, key, plugPad } from '../support/actions.js'

afterEach(cleanup)

function setUp(hook = () => useActions(GAME)) {
  const world = createWorld()
  const canvas = addCanvas(world)
  const counted = vi.fn(hook)
  const actions = actionsOf(world, GAME)
  return { ...renderWorldHook(counted, { world, strict: true }), canvas, actions, renders: counted.mock.calls }
}

test('handlers are called once each, and nothing renders', () => {
  const calls = []
  const handlers = Object.fromEntries(
    ['Press', 'Release', 'Tap', 'LongPress'].map((n) => [`on${n}`, () => calls.push(n)]),
  )
  const { result, step, renders } = setUp(() => useAction(GAME, 'jump', { ...handlers }))
  const mounted = renders.length
  key('Space')
  step()
  key('Space', true)
  step(30)
  expect(calls).toEqual(['Press', 'Release', 'Tap', 'Press', 'LongPress'])
  expect([result.current.down, renders.length]).toEqual([true, mounted])
})

test('a selection renders when it changes, and not in a steady frame', () => {
  const pad = plugPad()
  const { result, step, renders, actions } = setUp(() => [
    useAction(GAME, 'move', (move) => move.value),
    useActions(GAME, (game) => [game.label('jump')]),
  ])
  act(() => key('KeyD', true))
  step()
  expect(result.current).toEqual([{ x: 1, y: 0 }, ['Space']])
  const settled = renders.length
  step(10)
  expect(renders.length).toBe(settled)
  act(() => actions.bindings.set('jump', ['KeyJ', 'Pad1']))
  expect(result.current[1]).toEqual(['J'])
  pad.press(5)
  step()
  expect(result.current[1]).toEqual(['B'])
})

test('rebinding a key takes the press from the game, and leaves the pad its button', async () => {
  const pad = plugPad()
  const hits = vi.fn()
  const { actions, step } = setUp(() => useAction(GAME, 'jump', { onPress: hits }))
  const rebound = actions.rebind('jump')
  key('KeyJ')
  expect(await rebound).toEqual({ binding: 'KeyJ', conflicts: [] })
  expect(actions.bindings.get('jump')).toEqual(['KeyJ', 'Pad0'])
  const counts = [() => {}, () => key('Space'), () => key('KeyJ'), () => pad.press(0)].map((press) => {
    press()
    step(2)
    return hits.mock.calls.length
  })
  expect(counts).toEqual([0, 0, 1, 2])
})

test.each([
  ['keep', 'KeyW', 'KeyW'],
  ['swap', 'KeyW', 'Space'],
  ['refuse', 'Space', 'KeyW'],
])('a conflict is reported, and %s settles it', async (onConflict, jump, up) => {
  const { actions } = setUp()
  const rebound = actions.rebind('jump', { onConflict })
  key('KeyW')
  expect((await rebound).conflicts).toEqual([{ control: 'KeyW', actions: ['jump', 'move'] }])
  expect([actions.bindings.get('jump')[0], actions.bindings.get('move')[0].up]).toEqual([jump, up])
})

test('a vector asks for each direction, or takes a whole stick; a button takes the wheel', () => {
  const pad = plugPad()
  const { actions, step, canvas } = setUp()
  void actions.rebind('move', { index: 0 })
  const asked = ['KeyI', 'KeyI', 'KeyJ', 'KeyK', 'KeyL'].map((code) => [actions.rebinding.part, key(code)][0])
  expect(asked).toEqual(['up', 'left', 'left', 'down', 'right'])
  void actions.rebind('move', { index: 1, part: 'down' })
  key('KeyM')
  void actions.rebind('move')
  step()
  pad.axes[2] = 1
  step()
  expect(actions.labels('move')).toEqual(['IJKL', '↑←M→', 'Right stick'])
  void actions.rebind('walk', { index: 1 })
  canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -100, bubbles: true }))
  expect(actions.labels('walk')).toEqual(['C', 'Wheel up'])
})

test('every way of cancelling changes nothing and gives the game its input back', async () => {
  const pad = plugPad()
  const { actions, step, world } = setUp()
  const button = document.body.appendChild(document.createElement('button'))
  onTestFinished(() => button.remove())
  const ways = [
    () => key('Escape'),
    () => actions.cancelRebind(),
    (controller) => controller.abort(),
    () => (pad.press(1), step()),
    () => button.dispatchEvent(new PointerEvent('pointerdown', { button: 0, bubbles: true })),
  ]
  for (const cancel of ways) {
    const controller = new AbortController()
    const rebound = actions.rebind('jump', { index: 0, signal: controller.signal })
    cancel(controller)
    expect([actions.rebinding, world.input.modal, await rebound]).toEqual([null, false, null])
  }
  key('Space', true)
  step()
  expect([actions.down('jump'), actions.labels('jump')]).toEqual([true, ['Space', 'A']])
})

test('keys are labelled as they are printed', async () => {
  const layout = new Map(Object.entries({ KeyW: 'z', KeyA: 'q' }))
  vi.stubGlobal('navigator', { keyboard: { getLayoutMap: async () => layout } })
  onTestFinished(() => void vi.unstubAllGlobals())
  const { result } = setUp(() => useAction(GAME, 'move', (move) => move.label))
  await act(async () => {})
  expect(result.current).toBe('ZQSD')
})

test('the page is left alone once nothing reads the actions', () => {
  const { canvas, step, unmount } = setUp(() => useAction(GAME, 'jump', (jump) => jump.down))
  step()
  expect(canvas.style.touchAction).toBe('none')
  unmount()
  step(2)
  expect(canvas.style.touchAction).toBe('')
})
