import { onTestFinished, vi } from 'vitest'
import { Input } from '../../src/systems/input/input.js'
import { createWorld } from '../../src/systems/world/world.js'

export function addToPage(tag = 'canvas') {
  const element = document.body.appendChild(document.createElement(tag))
  onTestFinished(() => element.remove())
  return element
}

/** An `Input` with no world. */
export function alone(options?) {
  const canvas = addToPage()
  const input = new Input(canvas, options)
  onTestFinished(() => input.dispose())
  return { canvas, input, next: (uiOpen = false) => (input.endFrame(), input.pollGamepad(uiOpen)) }
}

/** A world on a canvas, whose input has not been read. */
export function inWorld() {
  const canvas = addToPage()
  const world = createWorld()
  world.idleInput.engine.attach(canvas)
  onTestFinished(() => world.idleInput.dispose())
  return { canvas, world, frame: (hz = 60) => world.scheduler.frame(1 / hz) }
}

/** Says whether the event's default was prevented. */
export function send(target, type, fields = {}) {
  const event = new Event(type, { bubbles: true, cancelable: true, composed: true })
  for (const [name, value] of Object.entries(fields)) Object.defineProperty(event, name, { value })
  return !target.dispatchEvent(event)
}

export const keyDown = (code, fields = {}, target = document.activeElement) =>
  send(target, 'keydown', { code, ...fields })
export const keyUp = (code, target = document.activeElement) => send(target, 'keyup', { code })

export function setPads(getGamepads) {
  Object.defineProperty(navigator, 'getGamepads', { value: getGamepads, configurable: true })
  onTestFinished(() => void delete navigator.getGamepads)
}

export function plugPad({ count = 18, ...fields } = {}) {
  const buttons = Array.from({ length: count }, () => ({ pressed: false, value: 0 }))
  const press = (button, value = 1) => void (buttons[button] = { pressed: value > 0.5, value })
  const pad = {
    id: 'pad',
    index: 1,
    connected: true,
    mapping: 'standard',
    axes: [0, 0, 0, 0],
    buttons,
    press,
    ...fields,
  }
  const polls = vi.fn(() => [null, pad])
  setPads(polls)
  return Object.assign(pad, { polls })
}

/** Makes lock requests succeed, once the returned function is called. */
export function allowLock(canvas) {
  const set = (value) => {
    Object.defineProperty(document, 'pointerLockElement', { value, configurable: true })
    send(document, 'pointerlockchange')
  }
  canvas.requestPointerLock = vi.fn()
  document.exitPointerLock = () => set(null)
  onTestFinished(() => void delete document.pointerLockElement)
  return () => set(canvas)
}
