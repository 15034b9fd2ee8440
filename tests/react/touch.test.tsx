import { act, cleanup } from '@testing-library/react'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { actionsOf, createWorld, PLAYER_ACTIONS, TouchControls } from '../../src/index.js'
import { renderInWorld } from '../../src/testing/index.js'
import { addCanvas, key } from '../support/actions.js'

afterEach(cleanup)

const parts = (part) => [...document.querySelectorAll<HTMLElement>(`[data-backlot-touch=${part}]`)]
const shown = () => parts('controls').map(({ style }) => style.visibility === 'visible')

function setUp(element = <TouchControls />) {
  const world = createWorld()
  const canvas = addCanvas(world)
  const rendered = renderInWorld(element, { world, strict: true })
  // happy-dom lays nothing out.
  parts('button').forEach((button, i) => (button.getBoundingClientRect = () => new DOMRect(700 - 100 * i, 300, 76, 76)))
  const finger = (type, pointerId, clientX = 0, clientY = 0, { target = canvas, pointerType = 'touch' } = {}) => {
    const init = { pointerId, pointerType, clientX, clientY, bubbles: true, cancelable: true }
    return target.dispatchEvent(new PointerEvent(`pointer${type}`, init))
  }
  return { ...rendered, canvas, finger, input: world.input, actions: actionsOf(world, PLAYER_ACTIONS) }
}

test('they show at the first touch, which already counts, and hide at a key', () => {
  const { finger, input, actions } = setUp()
  expect(shown()).toEqual([false])
  finger('down', 1, 100, 300)
  expect(shown()).toEqual([true])
  finger('move', 1, 100, 248)
  expect(input.moveStick).toEqual({ x: 0, y: -1 })
  expect(actions.label('jump')).toBe('Jump')
  finger('up', 1)
  key('KeyW')
  expect(shown()).toEqual([false])
})

test('on a phone they show before any touch', () => {
  const media = vi.spyOn(window, 'matchMedia').mockReturnValue({ matches: true })
  onTestFinished(() => media.mockRestore())
  setUp()
  expect(shown()).toEqual([true])
})

test('three fingers move, look and jump independently, and a cancelled one goes neutral', () => {
  const { finger, input, actions, step } = setUp()
  finger('down', 1, 100, 300)
  finger('down', 2, 500, 100)
  finger('down', 3, 740, 340)
  finger('move', 1, 126, 300)
  finger('move', 2, 530, 90)
  expect([{ ...input.look }, input.pinch]).toEqual([{ x: 30, y: -10 }, 1])
  step()
  expect([actions.vector('move').x, actions.down('jump')]).toEqual([expect.closeTo(0.44, 2), true])
  finger('cancel', 1)
  step()
  expect([actions.vector('move').x, actions.down('jump')]).toEqual([0, true])
  finger('cancel', 3)
  expect(input.down('Space')).toBe(false)
})

test('past its rim the stick sprints, and shares the key with a button', () => {
  const { finger, input } = setUp(<TouchControls buttons={[{ label: '<b>Run</b>', key: 'ShiftLeft' }]} />)
  expect(parts('button')[0].textContent).toBe('<b>Run</b>')
  finger('down', 1, 100, 300)
  const sprints = [160, 190, 175, 160].map((x) => (finger('move', 1, x, 300), input.down('ShiftLeft')))
  expect(sprints).toEqual([false, true, true, false])
  finger('down', 2, 740, 340)
  finger('move', 1, 190, 300)
  finger('up', 1)
  expect(input.down('ShiftLeft')).toBe(true)
})

test('the mouse and the page keep their events', () => {
  const { finger, canvas, input } = setUp(<TouchControls show="always" />)
  const target = canvas.parentElement.appendChild(document.createElement('p'))
  expect(finger('down', 1, 740, 340, { pointerType: 'mouse' })).toBe(true)
  expect(finger('down', 2, 740, 340, { target })).toBe(true)
  expect([input.down('Space'), parts('controls')[0].style.pointerEvents]).toEqual([false, 'none'])
})

test.each([
  ['a panel', ({ input }) => [input.openModal(), expect(shown()).toEqual([false])][0]()],
  ['a blur', () => window.dispatchEvent(new Event('blur'))],
  ['unmounting', ({ unmount }) => unmount()],
])('%s lets go of everything', (_, interrupt) => {
  const scene = setUp()
  const { finger, input } = scene
  finger('down', 1, 100, 300)
  finger('move', 1, 200, 300)
  finger('down', 2, 740, 340)
  act(() => void interrupt(scene))
  finger('move', 1, 210, 300)
  expect([input.moveStick.x, input.getState().keys]).toEqual([0, []])
})

test('a fallback stands down for the user’s own, and an inline prop rebuilds nothing', () => {
  const both = (own) => (
    <>
      <TouchControls fallback />
      <TouchControls fallback />
      {own && <TouchControls buttons={[{ label: 'Fire', mouse: 0 }]} />}
    </>
  )
  const { rerender, finger, input } = setUp(both(true))
  const labels = () => parts('button').map((button) => button.textContent)
  finger('down', 1, 740, 340)
  rerender(both(true))
  expect([labels(), input.held(0)]).toEqual([['Fire'], true])
  rerender(both(false))
  expect([labels(), input.held(0)]).toEqual([['Jump'], false])
})

test('beside a canvas that comes later, they find it', () => {
  const { world, step } = renderInWorld(<TouchControls />)
  const canvas = addCanvas(world)
  step()
  expect(parts('controls')).toEqual([canvas.nextElementSibling])
})

test('a bad button is refused by name', () => {
  expect(() => setUp(<TouchControls buttons={[{ label: 'Use', key: 'e' }]} />)).toThrow('buttons[0].key is "e"')
})
