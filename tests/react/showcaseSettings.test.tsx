import { fireEvent, render } from '@testing-library/react'
import { actionsOf, PLAYER_ACTIONS } from 'backlot'
import { renderInWorld } from 'backlot/testing'
import { readFileSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { Hud } from '../../demo/page/Hud.js'
import { Mishap } from '../../demo/page/Mishap.js'
import { SavedBindings } from '../../demo/page/SavedBindings.js'
import { fromQuery, fromText, toQuery, toText } from '../../demo/settings/format.js'
import { DEFAULTS } from '../../demo/settings/settings.js'
import { createSettingsStore, STORAGE_KEY } from '../../demo/settings/store.js'

const saved = readFileSync('tests/fixtures/showcase-v1.json', 'utf8')
const { settings } = JSON.parse(saved)

function open(search = '') {
  history.replaceState(null, '', `/${search}`)
  return createSettingsStore(window)
}

beforeEach(() => localStorage.clear())

test('version 1 opens whole, as text and as a link', () => {
  expect(fromText(saved)).toEqual({ settings, problems: [] })
  expect(JSON.parse(toText(settings))).toEqual(JSON.parse(saved))
  expect(fromQuery(toQuery(settings, '?webgl'))).toEqual({ settings, problems: [] })
  expect(fromQuery('?v=1&seed=12&hour=6.5&look=noir').settings).toEqual({ seed: '12', hour: 6.5, look: 'noir' })
  expect(toQuery(DEFAULTS, '?webgl&hour=3')).toBe('?webgl=&v=1')
})

test('a change is saved, reaches the address, and is there on the next visit', async () => {
  open().getState().change({ weather: 'fog' })
  await vi.waitFor(() => expect(location.search).toBe('?v=1&weather=fog'))
  expect(open().getState().settings).toEqual({ ...DEFAULTS, weather: 'fog' })
})

test("a link shows its sender's world with the visitor's own keys, calm and quality, and overwrites nothing", () => {
  localStorage.setItem(STORAGE_KEY, saved)
  const { bindings, calm, quality } = settings
  expect(open('?hour=3').getState().settings).toEqual({ ...DEFAULTS, hour: 3, bindings, calm, quality })
  expect(localStorage.getItem(STORAGE_KEY)).toBe(saved)
})

test.each([
  ['?hour=25&look=noir', { look: 'noir' }, /hour is 25, and must be a number from 0 to 24/],
  ['?audience=2.5', {}, /a whole number/],
  ['?hour=', {}, /hour is ""/],
  ['?weather=constructor', {}, /one of clear/],
  ['?v=2&hour=3', {}, /version 1, not 2/],
])('%s names what is wrong, and keeps the rest', (search, kept, problem) => {
  expect(fromQuery(search)).toEqual({ settings: kept, problems: [expect.stringMatching(problem)] })
})

test.each(['{"format":', 'null', saved.replace('"version": 1', '"version": 2')])(
  'what cannot be read is set aside: %#',
  (text) => {
    localStorage.setItem(STORAGE_KEY, text)
    const store = open()
    expect(store.getState()).toMatchObject({
      settings: DEFAULTS,
      problems: [expect.stringMatching(/^Saved settings: /)],
    })
    store.getState().change({ hour: 1 })
    expect(localStorage.getItem(`${STORAGE_KEY}-unread`)).toBe(text)
  },
)

test('the panel changes settings, rebuilds only on release, rebinds a key, and gives the focus back', async () => {
  const store = open('?weather=<img src=x>')
  const page = renderInWorld(
    <>
      <Hud store={store} playing={false} onSwap={() => {}} />
      <SavedBindings store={store} />
    </>,
  )
  const now = () => store.getState().settings
  expect([page.getByRole('alert').textContent, document.querySelector('img')]).toEqual([
    expect.stringContaining('<img src=x>'),
    null,
  ])
  fireEvent.click(page.getByText('Settings'))
  fireEvent.change(page.getByLabelText('Hour'), { target: { value: '6' } })
  expect(now().hour).toBe(6)
  fireEvent.click(page.getByLabelText('Leave hour to the film'))
  expect(now().hour).toBe(null)

  fireEvent.click(page.getByLabelText('Town'))
  fireEvent.change(page.getByLabelText('Crowd'), { target: { value: '0.5' } })
  expect(now().crowd).toBe(DEFAULTS.crowd)
  fireEvent.pointerUp(page.getByLabelText('Crowd'))
  expect(now().crowd).toBe(0.5)

  fireEvent.click(page.getByLabelText('Keys'))
  fireEvent.click(page.getByLabelText('Rebind jump: Space'))
  fireEvent.keyDown(window, { code: 'KeyP' })
  fireEvent.keyUp(window, { code: 'KeyP' })
  await vi.waitFor(
    () => (page.step(), expect(page.getByRole('alert').textContent).toContain('KeyP is taken by "swap"')),
  )
  fireEvent.click(page.getByLabelText('Rebind jump: Space'))
  fireEvent.keyDown(window, { code: 'KeyJ' })
  fireEvent.keyUp(window, { code: 'KeyJ' })
  await vi.waitFor(() => (page.step(), expect(now().bindings).toContain('KeyJ')))
  fireEvent.click(page.getByText('Reset'))
  expect([now(), actionsOf(page.world, PLAYER_ACTIONS).label('jump')]).toEqual([DEFAULTS, 'Space'])

  fireEvent.keyDown(page.getByText('Reset'), { key: 'Escape' })
  expect([page.queryByText('Reset'), document.activeElement.textContent]).toEqual([null, 'Settings'])
  page.unmount()
})

test('a tap beside the panel closes it, and a player gets the space bar back', () => {
  const page = renderInWorld(<Hud store={open()} playing onSwap={() => {}} />)
  page.getByText('Settings').focus()
  fireEvent.click(page.getByText('Settings'))
  fireEvent.click(document.querySelector('.backdrop'))
  expect([page.queryByText('Reset'), document.activeElement.tagName]).toEqual([null, 'BODY'])
  page.unmount()
})

test('an error of the scene is shown, and other settings try again', () => {
  const errors = vi.spyOn(console, 'error').mockImplementation(() => {})
  function Scene({ hour }) {
    if (hour === 5) throw new Error('No band.')
    return 'The scene'
  }
  const at = (hour) => (
    <Mishap settings={{ ...DEFAULTS, hour }}>
      <Scene hour={hour} />
    </Mishap>
  )
  const page = render(at(4))
  page.rerender(at(5))
  expect(page.getByRole('alert').textContent).toContain('No band.')
  page.rerender(at(6))
  expect(page.container.textContent).toBe('The scene')
  page.unmount()
  errors.mockRestore()
})
