import { cleanup } from '@testing-library/react'
import { Captions, createWorld, WorldProvider } from 'backlot'
import { renderInWorld } from 'backlot/testing'
import { renderToString } from 'react-dom/server'
import { afterEach, expect, test, vi } from 'vitest'

afterEach(() => (cleanup(), vi.restoreAllMocks()))

const texts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent)
const typed = () => texts('.backlot-caption-text')
const announced = () => texts('[role=log] > *')

function mount(props = {}) {
  const mounted = renderInWorld(<Captions pace={60} {...props} />, { seed: 7, strict: true })
  const { emit } = mounted.world.events
  return Object.assign(mounted, { emit, say: (text, speaker) => emit({ kind: 'say', text, speaker }) })
}

test('a line is typed on the clock, announced once and whole, and stays text', () => {
  const { world, say, step, unmount } = mount({
    speakers: { hq: { name: '<b>HQ</b>', color: 'gold' } },
    className: 'mine',
  })
  const line = '👩‍🚀 <img src=x> {kind}'
  say(line, 'hq')
  step(2)
  expect(typed()).toEqual(['👩‍🚀'])
  world.clock.pause()
  step(60)
  expect([typed(), announced()]).toEqual([['👩‍🚀'], []])
  world.clock.resume()
  step(40)
  expect([typed(), announced()]).toEqual([[line], [`<b>HQ</b>: ${line}`]])
  expect(document.querySelectorAll('.backlot-captions.mine')).toHaveLength(1)
  expect(document.querySelector('img, b')).toBeNull()
  expect(document.querySelector('.backlot-caption').closest('[aria-hidden=true]')).not.toBeNull()
  step(50, { delta: 0.1 })
  expect([typed(), announced().length]).toEqual([[], 1])
  unmount()
  expect(document.querySelector('.backlot-captions')).toBeNull()
})

test('a cut cancels at once what is typing or queued, and leaves what is whole', () => {
  const { say, emit, step } = mount()
  for (const text of ['Done.', 'This one is cut off in the middle.', 'Never begun.']) say(text)
  step(30)
  expect(typed()).toEqual(['Done.', expect.stringMatching(/^This/)])
  emit({ kind: 'cut' })
  expect(typed()).toEqual(['Done.'])
  step(30, { delta: 0.1 })
  expect(announced()).toEqual(['Done.'])
})

test('under calm a line shows whole', () => {
  const { world, say, step } = mount()
  world.settings.getState().set({ calm: true })
  say('No typing here.')
  step(1)
  expect([typed(), announced()]).toEqual([['No typing here.'], ['No typing here.']])
})

test('events choose lines by their fields, with replies, no repeats, and chatter only in a lull', () => {
  const lines = {
    dodge: null,
    gust: ['One.', 'Two.', 'Three.'],
    impact: [{ text: 'Chatter.', chatter: true }],
    unitCrash: [
      { when: { hostile: true }, text: 'Wrong.' },
      {
        when: { hostile: false },
        speaker: '{unit}',
        text: 'Mayday.',
        reply: { speaker: 'Base', text: 'Copy, {unit}.' },
      },
    ],
  }
  const { emit, step, rerender } = mount()
  rerender(<Captions pace={600} lines={lines} />)
  emit({ kind: 'dodge', unit: 'Drone', hostile: true })
  emit({ kind: 'unitCrash', unit: 'Blue 2', hostile: false })
  emit({ kind: 'impact' })
  for (let i = 0; i < 3; i++) emit({ kind: 'gust' })
  step(13, { delta: 0.1 })
  expect(typed()).toHaveLength(3)
  step(12, { delta: 0.1 })
  emit({ kind: 'impact' })
  emit({ kind: 'unitArrive', unit: 'Osprey', hostile: false })
  step(10, { delta: 0.1 })
  const [mayday, copy, ...rest] = announced()
  expect([mayday, copy]).toEqual(['Blue 2: Mayday.', 'Base: Copy, Blue 2.'])
  expect(rest.slice(0, 3).sort()).toEqual(['One.', 'Three.', 'Two.'])
  expect(rest.slice(3)).toEqual(['Chatter.', expect.stringMatching(/^Osprey: \w/)])
})

test('it renders on a server, and refuses bad lines by name', () => {
  const page = (
    <WorldProvider world={createWorld()}>
      <Captions />
    </WorldProvider>
  )
  expect(renderToString(page)).toBe('')
  const error = vi.spyOn(console, 'error').mockImplementation(() => {})
  expect(() => mount({ lines: { gust: [{ text: 'a', reply: { text: 3 } }] } })).toThrow(
    '<Captions>: lines.gust[0].reply.text is 3. Give some words.',
  )
  expect(() => mount({ pace: 0 })).toThrow('pace is 0')
  mount().say('')
  expect(error.mock.lastCall[1].message).toContain(`a 'say' event.text is ""`)
})
