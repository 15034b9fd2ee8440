// @vitest-environment happy-dom
import { expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import { addToPage, allowLock, alone, inWorld, keyDown, keyUp, plugPad, send } from '../support/input.js'

test('the click that takes the lock is no click in the game', () => {
  for (const lockOnClick of [true, false]) {
    const { input, canvas } = alone({ lockOnClick })
    const grant = allowLock(canvas)
    send(canvas, 'mousedown', { button: 0 })
    if (!lockOnClick) input.requestLock()
    expect([input.mouseHit(0), input.held(0), canvas.requestPointerLock.mock.calls.length]).toEqual([false, false, 1])
    grant()
    send(canvas, 'mouseup', { button: 0 })
    expect([input.mouseReleased(0), input.pointerLocked, input.acting]).toEqual([false, true, true])
    send(canvas, 'mousedown', { button: 0 })
    expect(input.mouseHit(0)).toBe(true)
    input.releaseLock()
    expect([input.pointerLocked, input.held(0)]).toEqual([false, false])
  }
})

test('a refused lock raises nothing, dragging looks, and later clicks count', async () => {
  const { input, canvas } = alone({ lockOnClick: true })
  canvas.requestPointerLock = () => Promise.reject(new Error('refused'))
  send(canvas, 'mousedown', { button: 0, clientX: 10, clientY: 10 })
  await new Promise((resolve) => setTimeout(resolve))
  send(canvas, 'mousemove', { clientX: 30, clientY: 5, movementX: 20, movementY: -5 })
  expect([input.look, input.mouse]).toEqual([
    { x: 20, y: -5 },
    { x: 30, y: 5, dx: 0, dy: 0 },
  ])
  send(canvas, 'mouseup', { button: 0 })
  send(canvas, 'mousedown', { button: 0 })
  expect(input.mouseHit(0)).toBe(true)
})

test.each([
  ['a lone spike is dropped', [3, 900, 2], 5],
  ['a warp there and back is dropped', [3, 900, -900, 2], 5],
  ['a flick is kept', [20, 150, 600, 500, 40], 1310],
  ['a flick in one long frame is kept', [30, 400, 30], 460],
  ['a flick from rest is kept', [500, 450, 90], 1040],
])('%s', (_, moves, total) => {
  const { input, canvas } = alone()
  allowLock(canvas)()
  moves.forEach((movementX, i) => send(canvas, 'mousemove', { movementX, timeStamp: i * 8 }))
  expect([input.mouse.dx, input.look.x]).toEqual([total, total])
})

test('the wheel sums signs, and scrolls the page unless the world has focus', () => {
  const { input, canvas } = alone()
  expect([120, 3, -0.5].map((deltaY) => send(canvas, 'wheel', { deltaY }))).toEqual([false, false, false])
  expect(input.wheel).toBe(1)
  canvas.focus()
  expect(send(canvas, 'wheel', { deltaY: 1 })).toBe(true)
})

test('a world leaves the page alone until its input is read, and again once it is not', () => {
  const [{ world, canvas, frame }, pad] = [inWorld(), plugPad()]
  frame()
  expect([send(canvas, 'contextmenu'), canvas.attributes.length, pad.polls.mock.calls.length]).toEqual([false, 0, 0])
  world.input.held(2)
  send(canvas, 'mousedown', { button: 2 })
  expect([send(canvas, 'contextmenu'), world.input.held(2), canvas.style.touchAction]).toEqual([true, true, 'none'])
  for (let i = 0; i < 120; i++) frame()
  expect([send(canvas, 'contextmenu'), canvas.hasAttribute('tabindex'), canvas.style.touchAction]).toEqual([
    false,
    false,
    '',
  ])
})

test('blur, a hidden tab and releasing Meta clear what is held, and a repeat is no edge', () => {
  const { input, next } = alone()
  const hide = () => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true })
    send(document, 'visibilitychange')
    delete document.hidden
  }
  keyDown('KeyW')
  for (const clear of [() => send(window, 'blur'), hide, () => keyUp('MetaLeft')]) {
    clear()
    expect(input.down('KeyW')).toBe(false)
    next()
    keyDown('KeyW', { repeat: true })
    expect([input.down('KeyW'), input.hit('KeyW')]).toEqual([true, false])
  }
})

test('typing moves nothing and is not prevented, and a key released there is released', () => {
  const { input } = alone()
  const shadowed = addToPage('div').attachShadow({ mode: 'open' }).appendChild(document.createElement('input'))
  for (const field of [addToPage('input'), addToPage('textarea'), shadowed]) {
    keyDown('KeyW', {}, document.body)
    expect([keyDown('KeyA', {}, field), keyDown('Space', {}, field)]).toEqual([false, false])
    keyUp('KeyW', field)
    expect(input.getState().keys).toEqual([])
  }
  keyDown('KeyA', { isComposing: true })
  keyDown('KeyS', { keyCode: 229 })
  expect(input.getState().keys).toEqual([])
})

test('a lone world hears AZERTY keys unclicked, but not those that work a control', () => {
  const { input } = alone()
  addToPage('button').focus()
  for (const code of ['Space', 'Enter', 'ArrowUp']) keyDown(code)
  keyDown('KeyW', { key: 'z' })
  expect(input.getState().keys).toEqual(['KeyW'])
})

test('only a focused world keeps keys from the browser, and only those it needs', () => {
  const { input, canvas } = alone()
  for (const code of ['KeyR', 'Tab']) input.down(code)
  const presses = [['Space'], ['KeyR'], ['Tab'], ['Tab', { shiftKey: true }], ['KeyR', { ctrlKey: true }], ['F5']]
  const prevented = () => presses.map((press) => +keyDown(...press)).join('')
  expect(prevented()).toBe('000000')
  send(canvas, 'mousedown', { button: 0 })
  expect(prevented()).toBe('111000')
})

test('of two worlds only the focused one hears keys and the pad', () => {
  const [worlds, pad] = [[alone(), alone()], plugPad()]
  const hear = (key, button, code) => {
    keyDown(key)
    pad.press(button)
    return worlds.map(({ input, next }) => (next(), [input.down(key), input.down(code)]))
  }
  expect(hear('KeyW', 0, 'Space').flat()).toEqual([false, false, false, false])
  worlds[1].canvas.focus()
  expect(hear('KeyA', 2, 'KeyE').flat()).toEqual([false, false, true, true])
})

test('two fingers move and look independently, two on the canvas pinch, and a cancelled touch is over', () => {
  const { input, canvas, next } = alone()
  const touch = (type, pointerId, clientX) =>
    send(canvas, type, { pointerType: 'touch', pointerId, clientX, clientY: 0 })
  input.virtual.move(0, -1)
  touch('pointerdown', 2, 100)
  touch('pointermove', 2, 130)
  expect([input.moveStick.y, input.down('KeyW'), input.look.x, input.device]).toEqual([-1, true, 30, 'touch'])
  next()
  touch('pointerdown', 3, 150)
  touch('pointermove', 3, 170)
  expect([input.pinch, input.look.x]).toEqual([2, 0])
  next()
  for (const id of [2, 3]) touch('pointercancel', id)
  touch('pointermove', 2, 500)
  input.virtual.release()
  expect([input.pinch, input.look.x, input.moveStick.y, input.down('KeyW')]).toEqual([1, 0, 0, false])
})

test('no key sticks, whatever happens between its press and its release', () => {
  const [{ input, canvas, next }, pad, field] = [alone(), plugPad(), addToPage('input')]
  const codes = ['KeyW', 'Space', 'KeyM', 'MetaLeft']
  for (let seed = 0; seed < 100; seed++) {
    const random = createStream(seed, 'keys')
    const undo = []
    const events = [
      () => keyDown(random.pick(codes), { repeat: random.next() < 0.3 }),
      () => keyUp(random.pick(codes)),
      () => send(canvas, random.pick(['mousedown', 'mouseup']), { button: random.pick([0, 2]) }),
      () => pad.press(random.pick([0, 7, 13, 16]), random.pick([0, 0.45, 1])),
      () => (pad.connected = !pad.connected),
      () => input.virtual.move(0, random.range(-1, 1)),
      () => random.pick([canvas, field]).focus(),
      () => send(window, 'blur'),
      () => undo.push(input.openModal()),
      () => undo.push(input.listen(() => {})),
      () => undo.push(input.replay({ version: 1, steps: 3, changes: [{ at: 0, down: ['KeyZ'] }] }).stop),
      () => undo.pop()?.(),
      () => (input.padBindings = random.pick([{}, { buttonKeys: { 0: 'KeyJ' }, moveKeys: null }])),
      () => next(random.next() < 0.2),
    ]
    for (let i = 0; i < 50; i++) random.pick(events)()
    for (const code of codes.slice(0, 3)) keyUp(code)
    if (input.down('MetaLeft') || undo.length > 0) keyUp('MetaLeft')
    for (const button of [0, 2]) send(window, 'mouseup', { button })
    pad.buttons.forEach((_, button) => pad.press(button, 0))
    input.virtual.release()
    for (const stop of undo) stop()
    next()
    expect([seed, input.getState().keys, input.held(0), input.held(2)]).toEqual([seed, [], false, false])
  }
})
