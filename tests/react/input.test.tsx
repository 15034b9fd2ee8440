import { act, cleanup, fireEvent } from '@testing-library/react'
import { useInput, useModalInput } from 'backlot'
import { mountScene, renderWorldHook } from 'backlot/testing'
import { afterEach, expect, test, vi } from 'vitest'
import { allowLock, inWorld, plugPad, send } from '../support/input.js'

afterEach(cleanup)

test('useInput() never renders again, and a selector does when its selection changes', () => {
  const plain = vi.fn(() => useInput())
  const { world, result } = renderWorldHook(plain)
  const selecting = vi.fn(() => useInput((input) => input.down('KeyW')))
  const selected = renderWorldHook(selecting, { world })
  for (const code of ['KeyW', 'KeyA']) fireEvent.keyDown(window, { code })
  selected.step(10)
  expect(result.current).toBe(world.input)
  expect([selected.result.current, plain.mock.calls.length, selecting.mock.calls.length]).toEqual([true, 1, 2])
})

test('a mounted hook puts input in use, under StrictMode too', () => {
  const { world, canvas } = inWorld()
  const { unmount, step } = renderWorldHook(() => useInput(), { world, strict: true })
  step(130)
  expect(send(canvas, 'contextmenu')).toBe(true)
  unmount()
  expect(send(canvas, 'contextmenu')).toBe(false)
})

test('panels are counted, free the pointer, and leave no edge behind', () => {
  const [{ world, canvas }, pad] = [inWorld(), plugPad()]
  const { input } = world
  allowLock(canvas)()
  const panels = [1, 2].map(() => renderWorldHook(() => useModalInput(true), { world, strict: true }))
  fireEvent.keyDown(window, { code: 'KeyW' })
  pad.press(0)
  panels[0].unmount()
  panels[0].step()
  expect(input.getState()).toMatchObject({ modal: true, keys: [], pointerLocked: false, gpActive: true })
  const seen = []
  world.scheduler.add('simulate', () =>
    seen.push(...['KeyW', 'Space'].map((code) => [input.down(code), input.hit(code)])),
  )
  panels[1].unmount()
  panels[1].step()
  expect(seen.flat()).toEqual([true, false, true, false])
})

test('a mounted scene hears keys until it is unmounted', async () => {
  const scene = await mountScene(null)
  const { input } = scene.world
  act(() => void send(window, 'keydown', { code: 'KeyW' }))
  expect(input.down('KeyW')).toBe(true)
  await scene.unmount()
  send(window, 'keydown', { code: 'KeyA' })
  expect(input.getState().keys).toEqual([])
})
