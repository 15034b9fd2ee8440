// @vitest-environment happy-dom
import { afterEach, expect, test, vi } from 'vitest'
import { alone, inWorld, keyDown, keyUp, plugPad, send, setPads } from '../support/input.js'

afterEach(() => void vi.useRealTimers())

const keysOf = (input) => input.getState().keys.filter((code) => !code.startsWith('Pad'))
const ZERO = { x: 0, y: 0 }

test('each button gives its default key', () => {
  const [{ input, next }, pad] = [alone(), plugPad()]
  const given = pad.buttons.map((_, button) => {
    pad.press(button)
    next()
    pad.press(button, 0)
    return keysOf(input).join() || '-'
  })
  expect(given.join(' ')).toBe(
    'Space AltLeft KeyE KeyQ - KeyR ShiftLeft - Tab Escape ControlLeft - KeyI KeyM KeyF Digit1 KeyM KeyM',
  )
})

test('all that gives one key is ORed, and never fires it again', () => {
  const { input } = alone({ padBindings: { buttonKeys: { 0: 'KeyM', 1: 'KeyM' } } })
  const pad = plugPad()
  const changes = [
    () => pad.press(0),
    () => pad.press(13),
    () => pad.press(0, 0),
    () => (pad.press(13, 0), pad.press(1)),
  ]
  changes.push(
    () => keyDown('KeyM'),
    () => pad.press(1, 0),
    () => input.virtual.key('KeyM', true),
    () => keyUp('KeyM'),
  )
  const seen = changes.map(
    (change) => (input.endFrame(), change(), input.pollGamepad(), [input.down('KeyM'), input.hit('KeyM')]),
  )
  expect(seen).toEqual(changes.map((_, i) => [true, i === 0]))
})

test.each([
  [7, 0],
  [4, 2],
])('button %i is mouse %i from 0.4', (button, mouse) => {
  const [{ input, next }, pad] = [alone(), plugPad()]
  const seen = [0.39, 0.4, 1, 0].map(
    (value) => (
      pad.press(button, value),
      next(),
      [input.held(mouse), input.mouseHit(mouse), input.mouseReleased(mouse)].map(Number).join('')
    ),
  )
  expect(seen).toEqual(['000', '110', '100', '001'])
})

test.each([
  [0.22, undefined],
  [0.2, { curves: { axisDeadZone: 0.05 } }],
])('the left stick gives WASD past %f', (edge, padBindings) => {
  const [{ input, next }, pad] = [alone({ padBindings }), plugPad()]
  const at = (x, y) => ((pad.axes = [x, y, 0, 0]), next(), keysOf(input).sort())
  const past = edge + 0.001
  expect([at(edge, -edge), at(past, -past), at(-past, past)]).toEqual([[], ['KeyD', 'KeyW'], ['KeyA', 'KeyS']])
})

test('sticks have radial dead zones of 0.10 and 0.06, and looking is squared', () => {
  const [{ input, next }, pad] = [alone(), plugPad()]
  const at = (...axes) => ((pad.axes = axes), next(), [{ ...input.moveStick }, { ...input.stickLook }])
  expect(at(0.1, 0, 0, -0.06)).toEqual([ZERO, ZERO])
  expect(at(0.08, 0.08, 0.05, 0.05).every(({ x }) => x > 0 && x < 0.02)).toBe(true)
  expect(at(0, -0.55, 0.53, 0)).toEqual([
    { x: 0, y: expect.closeTo(-0.5, 6) },
    { x: expect.closeTo(0.25, 6), y: 0 },
  ])
  for (const { x, y } of at(1, 1, -1, -1)) expect(Math.hypot(x, y)).toBeCloseTo(1, 6)
  expect([input.mouse.dx, input.look]).toEqual([0, ZERO])
})

test('a pad is active for 1,500 ms after a button above 0.3 or an axis past 0.22', () => {
  vi.useFakeTimers()
  const [{ input, next }, pad] = [alone(), plugPad()]
  const active = (value, axis) => (pad.press(11, value), (pad.axes[3] = axis), next(), input.gpActive)
  expect([active(0.3, 0.22), input.device]).toEqual([false, 'keyboard'])
  for (const touch of [
    [0.31, 0],
    [0, 0.23],
  ]) {
    expect([active(...touch), input.acting, input.device]).toEqual([true, true, 'gamepad'])
    vi.advanceTimersByTime(1499)
    expect(active(0, 0)).toBe(true)
    vi.advanceTimersByTime(1)
    expect([active(0, 0), input.getState().acting]).toEqual([false, false])
  }
})

test('under a modal the pad is idle but active, and what is still held comes back with no edge', () => {
  const [{ input, next }, pad] = [alone(), plugPad({ axes: [1, 0, 1, 0] })]
  pad.press(0)
  pad.press(7)
  next(true)
  expect([input.getState().keys, input.held(0), input.moveStick, input.stickLook]).toEqual([[], false, ZERO, ZERO])
  expect([input.gpActive, input.pad.hit(0), input.pad.axes[0]]).toEqual([true, true, 1])
  next(false)
  expect([input.down('Space'), input.hit('Space'), input.held(0), input.mouseHit(0)]).toEqual([
    true,
    false,
    true,
    false,
  ])
})

test('a missing, forbidden or odd pad gives no error, NaN or drift', () => {
  const { input, next } = alone()
  const odd = (fields) => () => [
    null,
    { id: JSON.stringify(fields), connected: true, mapping: '', buttons: [], axes: [], ...fields },
  ]
  const forbidden = () => {
    throw new Error('SecurityError')
  }
  for (const getGamepads of [
    undefined,
    forbidden,
    () => [null, null],
    odd({}),
    odd({ axes: [NaN], buttons: [{ value: NaN }] }),
    odd({ axes: [0, 0, -1, -1, 3.28] }),
    odd({ mapping: 'standard', axes: [0, 0, 0, 0, -1] }),
  ]) {
    setPads(getGamepads)
    next()
    next()
    input.rumble()
    expect([input.moveStick, input.stickLook, input.getState().keys, input.gpActive]).toEqual([ZERO, ZERO, [], false])
  }
})

test('unplugging in mid-press lets go', () => {
  const [{ input, next }, pad] = [alone(), plugPad({ count: 2, axes: [0, -1] })]
  pad.press(0)
  next()
  expect(keysOf(input)).toEqual(['Space', 'KeyW'])
  pad.connected = false
  next()
  expect([input.getState().keys, input.released('Space'), input.moveStick, input.pad.connected]).toEqual([
    [],
    true,
    ZERO,
    false,
  ])
})

test('consuming removes a press under all its names', () => {
  const [{ input, next }, pad] = [alone(), plugPad()]
  for (const button of [0, 7]) pad.press(button)
  next()
  expect([input.hit('Pad0'), input.consume('Space'), input.consumeMouse(0), input.consume('Space')]).toEqual([
    true,
    true,
    true,
    false,
  ])
  expect([input.hit('Pad0'), input.mouseHit(0), input.down('Space')]).toEqual([false, false, true])
})

test('bindings change live, and a bad one is refused by its field', () => {
  const [{ input, next }, pad] = [alone(), plugPad()]
  pad.press(0)
  next()
  input.padBindings = { buttonKeys: { 0: 'KeyJ' } }
  expect([keysOf(input), input.hit('KeyJ')]).toEqual([['KeyJ'], false])
  for (const [bad, message] of [
    [{ buttonKeys: { 0: 'w' } }, 'padBindings.buttonKeys.0 is "w"'],
    [{ axisMouse: { left: 0 } }, 'a button of padBindings.axisMouse is "left"'],
    [{ comboKeys: { KeyM: [-1] } }, 'padBindings.comboKeys.KeyM[0] is -1'],
    [{ curves: { moveDeadZone: 1 } }, 'padBindings.curves.moveDeadZone is 1'],
    [{ curve: {} }, 'a field of padBindings is "curve"'],
  ])
    expect(() => (input.padBindings = bad)).toThrow(message)
  expect(input.padBindings.buttonKeys).toEqual({ 0: 'KeyJ' })
})

test('a listener takes one press of any device, also under a modal', () => {
  const [{ input, canvas, next }, pad, presses] = [alone(), plugPad(), []]
  const close = input.openModal()
  for (const press of [
    () => keyDown('KeyK'),
    () => send(canvas, 'mousedown', { button: 2 }),
    () => (pad.press(0), next()),
  ]) {
    input.listen((heard) => presses.push(heard))
    press()
  }
  close()
  keyDown('KeyK', { repeat: true })
  next()
  expect(presses).toEqual([
    { kind: 'key', code: 'KeyK' },
    { kind: 'mouse', button: 2 },
    { kind: 'pad', button: 0 },
  ])
  expect([input.getState().keys, input.held(2)]).toEqual([[], false])
})

test('rumble reaches the motors, and a refusal is silent', () => {
  const playEffect = vi.fn(() => Promise.reject(new Error('no')))
  plugPad({ vibrationActuator: { playEffect } })
  alone().input.rumble({ strong: 1, weak: 0.25, seconds: 0.5 })
  expect(playEffect).toHaveBeenCalledWith('dual-rumble', { strongMagnitude: 1, weakMagnitude: 0.25, duration: 500 })
})

test('with no frames coming, an idle pad asks for none and a press asks for one', () => {
  vi.useFakeTimers()
  const [{ world, frame }, pad, wanted] = [inWorld(), plugPad(), vi.fn()]
  world.input.retain()
  frame()
  world.wanted.subscribe(wanted)
  vi.advanceTimersByTime(200)
  expect(wanted).not.toHaveBeenCalled()
  pad.press(0)
  vi.advanceTimersByTime(20)
  expect([wanted.mock.calls.length, world.input.hit('Space')]).toEqual([1, true])
})

test('a right stick that rests at −1 does not drift, on any mapping, and works once it moves', () => {
  const [{ input, next }, pad] = [alone(), plugPad()]
  pad.axes.splice(2, 2, -1, -1)
  next()
  expect([input.stickLook, input.gpActive]).toEqual([ZERO, false])
  pad.axes[2] = 0
  next()
  pad.axes[2] = -1
  next()
  expect(input.stickLook).toEqual({ x: -1, y: 0 })
})

test('on an unmapped pad, a trigger that read 0 at first stops turning the view, and a stick that was pushed wakes', () => {
  const [{ input, next }, pad] = [alone(), Object.assign(plugPad(), { mapping: '' })]
  const dwell = (frames, ...axes) => {
    pad.axes.splice(2, 2, ...axes)
    for (let frame = 0; frame < frames; frame++) next()
  }
  dwell(1, 0, 1)
  dwell(200, -1, 0)
  dwell(1, -1, 1)
  expect(input.stickLook).toEqual({ x: 0, y: 1 })
})
