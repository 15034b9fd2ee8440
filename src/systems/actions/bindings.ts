import type { Check } from '../base/check.js'
import { isRecord } from '../base/check.js'

const STICKS = ['LeftStick', 'RightStick'] as const
export const AXES = ['LeftStickX', 'LeftStickY', 'RightStickX', 'RightStickY', 'Wheel'] as const
export const PAIR = ['negative', 'positive'] as const
export const QUAD = ['up', 'left', 'down', 'right'] as const

export type Stick = (typeof STICKS)[number]
export type Part = (typeof PAIR)[number] | (typeof QUAD)[number]
export type ActionType = 'button' | 'axis' | 'vector'

/** One thing to press: a `KeyboardEvent.code`, a mouse or pad button by number, a turn of the wheel or a push of a stick. */
export type Control =
  | `Mouse${0 | 1 | 2 | 3 | 4}`
  | `Pad${number}`
  | `Wheel${'Up' | 'Down'}`
  | `${Stick}${'Up' | 'Down' | 'Left' | 'Right'}`
  | (string & {})

export type AxisBinding = (typeof AXES)[number] | Control | Readonly<Record<(typeof PAIR)[number], Control>>
export type VectorBinding = Stick | Readonly<Record<(typeof QUAD)[number], Control>>
export type Binding = AxisBinding | VectorBinding

/** What one person holds at a time. A key and a mouse button can stand in for each other, a key and a pad button cannot. */
export type Family = 'keyboard' | 'gamepad'

export const MAX_BINDINGS = 16

const KEY_CODE = /^[A-Z][A-Za-z0-9]{1,31}$/
const RESERVED = /^(Mouse|Pad|Wheel|LeftStick|RightStick)/
const NOT_A_KEY = /^(Mouse[0-4]|Pad([12]?\d|3[01])|Wheel(Up|Down)|(Left|Right)Stick(Up|Down|Left|Right))$/
/** What `KeyboardEvent.key` or a person would say, and no key's code. */
const MISSPELT =
  /^(Shift|Control|Ctrl|Alt|Meta|Esc|Return|Spacebar|[A-Z]{2,}\d*|Up|Down|Left|Right|Key([^A-Z].*|[A-Z].+)?)$/

const CONTROLS =
  'a key code such as "KeyW" or "ShiftLeft", "Mouse0" to "Mouse4", "Pad0" to "Pad31", "WheelUp" or "LeftStickUp"'

export function isControl(value: unknown): value is Control {
  if (typeof value !== 'string') return false
  return RESERVED.test(value) ? NOT_A_KEY.test(value) : KEY_CODE.test(value) && !MISSPELT.test(value)
}

export const partsOf = (type: ActionType): readonly Part[] => (type === 'vector' ? QUAD : type === 'axis' ? PAIR : [])

function checkControl(check: Check, field: string, value: unknown): Control {
  return isControl(value) ? value : check.refuse(field, value, `Give ${CONTROLS}.`)
}

function checkBinding(check: Check, field: string, type: ActionType, value: unknown): Binding {
  if (type === 'button') return checkControl(check, field, value)
  const whole: readonly unknown[] = type === 'axis' ? AXES : STICKS
  if (whole.includes(value) || (type === 'axis' && isControl(value))) return value as Binding
  const parts = partsOf(type)
  if (!isRecord(value)) {
    const single = type === 'axis' ? ', one key or button' : ''
    return check.refuse(field, value, `Give "${whole.join('", "')}"${single} or { ${parts.join(', ')} }.`)
  }
  const entries = parts.map((part) => [part, checkControl(check, `${field}.${part}`, value[part])])
  return Object.freeze(Object.fromEntries(entries))
}

/** A frozen copy of one action's bindings. */
export function checkBindings(check: Check, field: string, type: ActionType, value: unknown): readonly Binding[] {
  if (!Array.isArray(value) || value.length > MAX_BINDINGS)
    return check.refuse(field, value, `Give a list of at most ${MAX_BINDINGS} bindings.`)
  return Object.freeze(Array.from(value, (binding, i) => checkBinding(check, `${field}[${i}]`, type, binding)))
}

/** A binding's controls in the order of its type's parts. A lone control on an axis is its positive end. */
export function controlsOf(type: ActionType, binding: Binding): readonly (Control | null)[] {
  if (typeof binding !== 'string') return partsOf(type).map((part) => (binding as Record<Part, Control>)[part])
  if (type === 'button') return [binding]
  if (type === 'vector') return ['Up', 'Left', 'Down', 'Right'].map((direction) => binding + direction)
  if (binding === 'Wheel') return ['WheelUp', 'WheelDown']
  if (!AXES.some((axis) => axis === binding)) return [null, binding]
  return (binding.endsWith('X') ? ['Left', 'Right'] : ['Up', 'Down']).map((end) => binding.slice(0, -1) + end)
}

export function familyOf(binding: Binding): Family {
  const name = typeof binding === 'string' ? binding : Object.values(binding)[0]
  return /^(Pad|LeftStick|RightStick)/.test(name) ? 'gamepad' : 'keyboard'
}
