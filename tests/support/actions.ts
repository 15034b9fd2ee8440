import { onTestFinished, vi } from 'vitest'
import { defineActions, PLAYER_ACTIONS } from '../../src/index.js'

export const GAME = defineActions({
  ...PLAYER_ACTIONS,
  use: { type: 'button', bindings: ['KeyE', 'Pad2'], context: 'onFoot', holdTime: 0.5 },
  leave: { type: 'button', bindings: ['KeyE', 'Pad2'], context: 'driving' },
  throttle: {
    type: 'axis',
    bindings: [{ negative: 'KeyX', positive: 'KeyZ' }, 'Pad7'],
    context: 'driving',
  },
  zoom: { type: 'axis', bindings: ['Wheel'] },
})

/** A standard pad that is plugged in until the test ends. */
export function plugPad(id = 'Xbox Wireless Controller') {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }))
  const pad = { id, index: 0, connected: true, mapping: 'standard', buttons, axes: [0, 0, 0, 0] }
  vi.stubGlobal('navigator', { getGamepads: () => [pad] })
  onTestFinished(() => void vi.unstubAllGlobals())
  return { axes: pad.axes, press: (button, value = 1) => (buttons[button] = { pressed: value > 0.5, value }) }
}

/** A canvas of 800 × 400 on the page until the test ends, as the element of a world's input. */
export function addCanvas(world) {
  const host = document.body.appendChild(document.createElement('div'))
  const canvas = host.appendChild(document.createElement('canvas'))
  canvas.getBoundingClientRect = () => new DOMRect(0, 0, 800, 400)
  world?.idleInput.engine.attach(canvas)
  onTestFinished(() => (world?.idleInput.dispose(), host.remove()))
  return canvas
}

export function key(code, down) {
  if (down === undefined) return [true, false].forEach((each) => key(code, each))
  document.body.dispatchEvent(new KeyboardEvent(down ? 'keydown' : 'keyup', { code, bubbles: true, cancelable: true }))
}
