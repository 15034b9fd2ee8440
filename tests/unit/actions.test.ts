import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { Actions, actionsOf, createWorld, defineActions, Input, PLAYER_ACTIONS } from '../../src/systems/index.js'
import { GAME, plugPad } from '../support/actions.js'

const SAVED = readFileSync(new URL('../fixtures/bindings-v1.json', import.meta.url), 'utf8')
const EDGES = ['hit', 'released', 'tapped', 'longPressed']

function setUp(hertz = 60, definition = GAME) {
  const world = createWorld()
  const actions = actionsOf(world, definition)
  const run = (seconds = 1 / hertz) => {
    for (let i = 0; i < Math.round(seconds * hertz); i++) world.scheduler.frame(1 / hertz)
  }
  const watch = (name, phase = 'simulate') => {
    const seen = []
    world.scheduler.add(phase, () => seen.push(...EDGES.filter((edge) => actions[edge](name))))
    return seen
  }
  return { world, input: world.input, virtual: world.input.virtual, actions, run, watch }
}

describe.each([30, 60, 144])('at %i Hz', (hertz) => {
  test('one step and one frame see each edge, tap and hold', () => {
    const { virtual, run, watch } = setUp(hertz)
    const views = [watch('use'), watch('use', 'update')]
    for (const seconds of [0, 0.4, 0.6]) {
      virtual.key('KeyE', true)
      run(seconds)
      virtual.key('KeyE', false)
      run(0.1)
    }
    const tap = ['hit', 'released', 'tapped']
    for (const seen of views) expect(seen).toEqual([...tap, ...tap, 'hit', 'longPressed', 'released'])
  })

  test.each(['simulate', 'update'])('the press that switches context in %s does not fire in the new one', (phase) => {
    const { world, actions, virtual, run, watch } = setUp(hertz)
    world.scheduler.add(phase, () => actions.hit('use') && actions.setContexts('driving'), { order: -1 })
    const views = [watch('leave'), watch('leave', 'update')]
    virtual.key('KeyE', true)
    run(1)
    expect([actions.contexts, actions.down('leave'), actions.down('use')]).toEqual([['driving'], false, false])
    virtual.key('KeyE', false)
    run(0.1)
    expect(views).toEqual([[], []])
    virtual.key('KeyE', true)
    run(0.1)
    expect(views).toEqual([['hit'], ['hit']])
  })

  test('a replay gives each step what the recorded one had', () => {
    const pad = plugPad()
    const trace = (hertz, play) => {
      const game = setUp(hertz)
      const { actions } = game
      const steps = []
      actions.setContexts('driving')
      game.world.scheduler.add('simulate', () =>
        steps.push([
          EDGES.map((edge) => actions[edge]('jump')),
          actions.axis('throttle'),
          { ...actions.vector('move') },
        ]),
      )
      const frames = game.watch('jump', 'update')
      return { result: play(game), steps: steps.slice(0, 55), frames }
    }
    const live = trace(60, ({ input, virtual, run }) => {
      const recorder = input.record()
      pad.press(7, 0.3)
      pad.press(0)
      pad.axes[1] = -0.6
      run(0.5)
      pad.press(0, 0)
      run(0.1)
      virtual.key('Space', true)
      virtual.key('Space', false)
      run(0.4)
      return recorder.stop()
    })
    pad.press(7, 1)
    const replayed = trace(hertz, ({ input, run }) => (input.replay(live.result), run(1)))
    expect(live.steps[0][1]).toBeCloseTo(0.26, 2)
    expect(replayed.steps).toEqual(live.steps)
    expect(replayed.frames).toEqual(['hit', 'longPressed', 'released', 'hit', 'released', 'tapped'])
  })
})

test('a stick keeps its magnitude though it also gives WASD, and keys are no faster on a diagonal', () => {
  const pad = plugPad()
  const { input, actions, virtual, run } = setUp()
  pad.axes[1] = -0.55
  run()
  expect(input.down('KeyW')).toBe(true)
  expect(actions.vector('move')).toEqual({ x: 0, y: expect.closeTo(-0.5) })
  pad.axes[1] = 0
  for (const code of ['KeyW', 'ArrowUp', 'KeyD']) virtual.key(code, true)
  run()
  expect(actions.vector('move')).toEqual({ x: expect.closeTo(Math.SQRT1_2), y: expect.closeTo(-Math.SQRT1_2) })
})

test('a second binding pressed during the first is the same press', () => {
  const pad = plugPad()
  const { virtual, run, watch } = setUp()
  const seen = watch('jump')
  for (const change of [() => pad.press(0), () => virtual.key('Space', true), () => pad.press(0, 0)]) {
    change()
    run()
  }
  expect(seen).toEqual(['hit'])
})

test('new bindings leave the touch controls as declared, and do not hear what the pad folds into keys', () => {
  const pad = plugPad()
  const { actions, virtual, run, watch } = setUp()
  actions.bindings.set('jump', ['KeyE', 'Pad3'])
  actions.bindings.set('move', ['RightStick'])
  const seen = watch('jump')
  pad.press(0)
  pad.press(2)
  pad.axes[0] = 1
  run()
  expect([seen, actions.vector('move').x]).toEqual([[], 0])
  for (const button of [0, 2]) pad.press(button, 0)
  pad.axes[0] = 0
  virtual.key('Space', true)
  virtual.move(0.5, 0)
  run()
  expect([seen, actions.vector('move').x]).toEqual([['hit'], 0.5])
})

test('a consumed press is no hit, tap or hold, for actions or for the input', () => {
  const { world, input, actions, virtual, run, watch } = setUp()
  const taken = []
  const seen = [watch('jump'), watch('use')]
  world.scheduler.add('conduct', () => taken.push(actions.consume('jump'), input.hit('Space'), input.consume('KeyE')))
  for (const down of [true, false]) {
    for (const code of ['Space', 'KeyE']) virtual.key(code, down)
    run()
  }
  expect(taken.slice(0, 3)).toEqual([true, false, true])
  expect(seen).toEqual([['released'], ['released']])
})

test('a panel ends a press with no tap, and a button still held after it is no hit', () => {
  const pad = plugPad()
  const { input, actions, run, watch } = setUp()
  const seen = watch('jump')
  pad.press(0)
  run()
  const close = input.openModal()
  run()
  close()
  run(1)
  expect([seen, actions.down('jump')]).toEqual([['hit', 'released'], true])
})

test('a press made before its context came on is not in it', () => {
  const { actions, virtual, run, watch } = setUp()
  const views = [watch('leave'), watch('leave', 'update')]
  virtual.key('KeyE', true)
  virtual.key('KeyZ', true)
  actions.setContexts('driving')
  run()
  expect([views, actions.axis('throttle')]).toEqual([[[], []], 1])
})

test('actions work over an Input that has no world', () => {
  const pad = plugPad()
  const input = new Input()
  const actions = new Actions(input, PLAYER_ACTIONS)
  pad.press(0)
  const frames = [0, 0.2, 0.2].map((delta) => {
    input.pollGamepad()
    actions.update(delta)
    const seen = EDGES.filter((edge) => actions[edge]('jump'))
    input.endFrame()
    return seen
  })
  expect(frames).toEqual([['hit'], [], ['longPressed']])
})

test('labels follow the last device, and the make of the pad', () => {
  const pad = plugPad('Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)')
  const { actions, run } = setUp()
  expect(['jump', 'move', 'sprint', 'throttle'].map((name) => actions.label(name))).toEqual([
    'Space',
    'WASD',
    'Shift',
    'X / Z',
  ])
  expect(actions.label('jump', 'gamepad')).toBe('A')
  pad.press(5)
  run()
  expect(['jump', 'move', 'walk'].map((name) => actions.label(name))).toEqual(['✕', 'Left stick', ''])
})

test('conflicts are those that can fire together, also across definitions', () => {
  const { world, actions } = setUp()
  expect(actions.bindings.conflicts).toEqual([])
  actions.bindings.set('use', ['KeyW', 'KeyZ'])
  actionsOf(world, defineActions({ wave: { type: 'button', bindings: ['Pad0'] } }))
  expect(actions.bindings.conflicts).toEqual([
    { control: 'KeyW', actions: ['move', 'use'] },
    { control: 'Pad0', actions: ['jump', 'wave'] },
  ])
  expect(actionsOf(createWorld(), GAME).bindings.conflicts).toEqual([])
})

test.each([SAVED, `\uFEFF${SAVED.replaceAll('\n', '\r\n')}`])('version 1 loads, and keeps unknown actions', (text) => {
  const { bindings } = setUp(60, PLAYER_ACTIONS).actions
  bindings.set('sprint', ['KeyR'])
  bindings.load(text)
  expect(bindings.get('jump')).toEqual(['Mouse2', 'WheelUp', 'Pad3'])
  expect(bindings.get('sprint')).toEqual(PLAYER_ACTIONS.sprint.bindings)
  expect(JSON.parse(bindings.save())).toEqual(JSON.parse(SAVED))
  bindings.reset()
  expect(Object.keys(JSON.parse(bindings.save()).actions)).toEqual(['zoom'])
})

test.each([
  ['"KeyL"', '"l"', 'actions.move[0].right is "l"'],
  ['"Pad3"', '"Pad99"', 'actions.jump[2] is "Pad99"'],
  ['"KeyI"', '"KEYI"', 'actions.move[0].up is "KEYI"'],
  ['[]', 'null', 'actions.walk is null'],
  ['"Equal"', '7', 'actions.zoom[1].positive is 7'],
  ['1,', '2,', 'version is 2. This Backlot reads version 1'],
  ['backlot-bindings', 'other', 'format is "other"'],
  ['}\n}', '', 'not JSON'],
])('a file with %s as %s is refused by its field, and changes nothing', (good, bad, message) => {
  const { bindings } = setUp().actions
  bindings.set('jump', ['KeyR'])
  const before = bindings.save()
  expect(() => bindings.load(SAVED.replace(good, bad))).toThrow(message)
  expect(bindings.save()).toBe(before)
})

test('mistakes in code are refused by name', () => {
  const { actions } = setUp()
  expect(() => defineActions({ run: { type: 'button', bindings: ['Shift'] } })).toThrow('run.bindings[0] is "Shift"')
  expect(() => actions.hit('jupm')).toThrow(/"jupm".*"jump"/)
  expect(() => actions.axis('jump')).toThrow('jump.type is "button"')
  expect(() => actions.setContexts('flying')).toThrow(/"flying".*"driving"/)
  expect(() => actions.rebind('jump', { index: 3 })).toThrow('index is 3')
})
