// @vitest-environment happy-dom
import { expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import fixture from '../fixtures/input-v1.json'
import { inWorld, keyDown, keyUp, plugPad, send } from '../support/input.js'

function collect(world, phase, read) {
  const [seen, { input }] = [[], world]
  world.scheduler.add(phase, () => seen.push(read(input)))
  return seen
}

const sum = (rows) =>
  rows.reduce(
    (total, row) => total.map((value, i) => value + row[i]),
    rows[0].map(() => 0),
  )

test.each([30, 60, 144])('at %i Hz each edge and each bit of travel is in one step and one frame', (hz) => {
  const [{ world, canvas, frame }, pad] = [inWorld(), plugPad()]
  const read = (input) => [
    input.hit('KeyF'),
    input.released('KeyF'),
    input.hit('Space'),
    input.pad.hit(0),
    input.wheel,
    input.look.x,
  ]
  const views = ['simulate', 'update', 'end'].map((phase) => collect(world, phase, read))
  for (let i = 0; i < 70; i++) {
    pad.press(0, +(i % 7 === 0))
    if (i % 7 === 0) {
      keyDown('KeyF')
      keyUp('KeyF')
      send(canvas, 'wheel', { deltaY: 100 })
      world.input.virtual.look(3, 0)
    }
    frame(hz)
  }
  for (const seen of views) expect(sum(seen)).toEqual([10, 10, 10, 10, 10, 30])
})

test.each([
  ['input', 'simulate'],
  ['simulate', 'update'],
  ['update', 'simulate'],
])('a press consumed in %s is gone from %s', (first, second) => {
  const { world, frame } = inWorld()
  const taken = collect(world, first, (input) => input.consume('KeyE'))
  const seen = collect(world, second, (input) => input.hit('KeyE'))
  keyDown('KeyE')
  for (let i = 0; i < 6; i++) frame(first === 'simulate' ? 30 : 144)
  expect([taken.filter(Boolean).length, seen.includes(true)]).toEqual([1, false])
})

test('a paused clock keeps no presses for later, not even the one that resumes it', () => {
  const { world, frame } = inWorld()
  const seen = collect(world, 'simulate', (input) => [input.hit('KeyE'), input.hit('KeyP'), input.down('KeyE')])
  collect(world, 'update', (input) => input.hit('KeyP') && world.clock.resume())
  world.clock.pause()
  for (const code of ['KeyE', 'KeyP', 'KeyX']) {
    keyDown(code)
    frame()
  }
  expect(seen).toEqual([[false, false, true]])
})

const everything = (input, heading) => ({
  keys: ['KeyW', 'Space'].flatMap((code) => [input.down(code), input.hit(code), input.released(code)]),
  buttons: [input.held(0), input.mouseHit(0)],
  vectors: [input.moveStick, input.stickLook, input.look, input.mouse].map((vector) => ({ ...vector })),
  rest: [input.wheel, input.pinch, input.device, input.acting, input.modal],
  samples: [input.sample('heading', heading), input.sample('heading', -heading)],
})

test.each([30, 60, 144])('a recording made at 90 Hz gives the same steps at %i Hz, whatever the devices do', (hz) => {
  const [{ world, canvas, frame }, pad, random] = [inWorld(), plugPad(), createStream(hz, 'play')]
  const seen = collect(world, 'simulate', (input) => everything(input, random.next()))
  const frames = collect(world, 'update', (input) => input.hit('Space'))
  const play = (rate, steps) => {
    seen.length = frames.length = 0
    while (seen.length < steps) {
      random.pick([keyDown, keyUp])(random.pick(['KeyW', 'Space']))
      send(canvas, random.pick(['mousedown', 'mousemove', 'mouseup', 'wheel']), {
        button: 0,
        clientX: random.next(),
        clientY: 0,
        deltaY: 1,
      })
      pad.axes[random.pick([0, 1, 2, 3])] = random.range(-1, 1)
      frame(rate)
    }
    return seen.slice(0, steps)
  }
  const recorder = world.input.record()
  const recorded = play(90, 120)
  const replay = world.input.replay(recorder.stop())
  expect(play(hz, 120)).toEqual(recorded)
  expect(frames).toContain(true)
  expect([replay.done, world.input.replaying]).toEqual([true, false])
})

test('idle steps take no room', () => {
  const { world, frame } = inWorld()
  const recorder = world.input.record()
  for (let i = 0; i < 600; i++) frame()
  expect(recorder.stop()).toBe('{"version":1,"steps":600,"changes":[]}')
})

test('a recording of version 1 plays', () => {
  const { world, frame } = inWorld()
  const seen = collect(world, 'simulate', (input) => [
    input.down('KeyW'),
    input.mouseHit(0),
    input.moveStick.y,
    input.mouse.dx,
    input.device,
    input.sample('heading', 0),
  ])
  world.input.replay(fixture)
  for (let i = 0; i < 4; i++) frame()
  expect(seen).toEqual([
    [true, true, -1, 0, 'keyboard', 1.5],
    [true, false, -1, 0, 'keyboard', 1.5],
    [false, false, -1, 7, 'gamepad', 1.5],
    [false, false, 0, 0, 'keyboard', 0],
  ])
})

test.each([
  ['{', 'recording is "{"'],
  [{ ...fixture, version: 2 }, 'recording.version is 2'],
  [{ ...fixture, steps: 2 }, 'recording.changes[1].at is 2'],
  [{ ...fixture, changes: [{ at: 0, move: [0, 3] }] }, 'recording.changes[0].move[1] is 3'],
  [{ ...fixture, changes: [{ at: 0, hit: [null] }] }, 'recording.changes[0].hit[0] is null'],
])('a bad recording names its field: %#', (recording, message) => {
  expect(() => inWorld().world.input.replay(recording)).toThrow(message)
})
