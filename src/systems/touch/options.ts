import { Check } from '../base/check.js'
import { buttonNumber, entriesOf, keyCode } from '../input/fields.js'

/** A button presses a key or a mouse button. It works every action that was declared with that, however it is rebound. */
export type TouchButton = { readonly label: string } & (
  { readonly key: string; readonly mouse?: undefined } | { readonly mouse: number; readonly key?: undefined }
)

export interface TouchOptions {
  /** Up to 8. The first is the large one in the corner. Default: `[{ label: 'Jump', key: 'Space' }]`. Live. */
  buttons?: readonly TouchButton[]
  /** Whether the left half of the view is a stick. Default true. Live. */
  stick?: boolean
  /** The key that is down while the stick is pushed past its rim, or `null`. Default `'ShiftLeft'`. Live. */
  sprintKey?: string | null
  /** `'auto'` shows them while touch is the device in use. With `'never'` they do nothing. Default `'auto'`. Live. */
  show?: 'auto' | 'always' | 'never'
}

export type TouchSettings = Required<TouchOptions>

const MAX_BUTTONS = 8
const DEFAULT_BUTTONS: readonly TouchButton[] = [{ label: 'Jump', key: 'Space' }]

function checkButton(check: Check, name: string, button: TouchButton): TouchButton {
  entriesOf(check, name, button)
  const { label, key, mouse } = button
  if (typeof label !== 'string') check.refuse(`${name}.label`, label, 'Give a short text.')
  check.atMostOne({ [`${name}.key`]: key, [`${name}.mouse`]: mouse })
  if (mouse !== undefined) return { label, mouse: buttonNumber(check, `${name}.mouse`, mouse) }
  return { label, key: keyCode(check, `${name}.key`, key) }
}

export function resolveTouchOptions(options: TouchOptions): TouchSettings {
  const { buttons = DEFAULT_BUTTONS, stick = true, sprintKey = 'ShiftLeft', show = 'auto' } = options
  const check = new Check('<TouchControls>')
  if (!Array.isArray(buttons) || buttons.length > MAX_BUTTONS)
    check.refuse('buttons', buttons, `Give a list of at most ${MAX_BUTTONS}, each { label, key } or { label, mouse }.`)
  check.flag('stick', stick)
  return {
    buttons: Array.from(buttons, (button, i) => checkButton(check, `buttons[${i}]`, button)),
    stick,
    sprintKey: sprintKey === null ? null : keyCode(check, 'sprintKey', sprintKey),
    show: check.oneOf('show', show, ['auto', 'always', 'never']),
  }
}
