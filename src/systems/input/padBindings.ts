import { Check, type NumberRange } from '../base/check.js'
import { buttonNumber, entriesOf, keyCode, listOf } from './fields.js'

export interface MoveKeys {
  up: string
  down: string
  left: string
  right: string
  /** How far the stick must lean along an axis. `curves.axisDeadZone` counts where it is larger. */
  threshold: number
}

export interface PadCurves {
  /** Radial. Motion starts from 0 at its edge. */
  moveDeadZone: number
  /** Radial. */
  lookDeadZone: number
  lookExponent: number
  /** On each axis, for `moveKeys` and for activity. */
  axisDeadZone: number
  /** The analog value at which a button of `axisMouse` is down. */
  mouseThreshold: number
}

/** How a pad folds into keys and mouse buttons. Pad buttons are numbered as in the standard mapping. */
export interface PadBindings {
  /** From a pad button to a key. */
  buttonKeys: Readonly<Record<number, string>>
  /** From a key to the pad buttons of which any one gives it. */
  comboKeys: Readonly<Record<string, readonly number[]>>
  /** From a pad button, by its analog value, to a mouse button. */
  axisMouse: Readonly<Record<number, number>>
  /** The keys that the left stick gives, or `null` for none. */
  moveKeys: Readonly<MoveKeys> | null
  curves: Readonly<PadCurves>
}

/** A table replaces the default one. `moveKeys` and `curves` are laid over the defaults. */
export interface PadBindingsOptions extends Partial<Omit<PadBindings, 'moveKeys' | 'curves'>> {
  moveKeys?: Partial<MoveKeys> | null
  curves?: Partial<PadCurves>
}

const MOVE_KEYS: MoveKeys = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD', threshold: 0.2 }

export const DEFAULT_PAD_BINDINGS: Readonly<PadBindings> = {
  buttonKeys: {
    0: 'Space',
    1: 'AltLeft',
    2: 'KeyE',
    3: 'KeyQ',
    5: 'KeyR',
    6: 'ShiftLeft',
    8: 'Tab',
    9: 'Escape',
    10: 'ControlLeft',
    12: 'KeyI',
    14: 'KeyF',
    15: 'Digit1',
  },
  comboKeys: { KeyM: [13, 16, 17] },
  axisMouse: { 7: 0, 4: 2 },
  moveKeys: MOVE_KEYS,
  curves: { moveDeadZone: 0.1, lookDeadZone: 0.06, lookExponent: 2, axisDeadZone: 0.22, mouseThreshold: 0.4 },
}

const DEAD_ZONE: NumberRange = { min: 0, max: 0.99 }
const RANGES: Record<string, NumberRange> = { lookExponent: { above: 0 }, mouseThreshold: { above: 0, max: 1 } }

const check = new Check('Input')

export function resolvePadBindings(options: PadBindingsOptions = {}): PadBindings {
  const defaults = DEFAULT_PAD_BINDINGS
  entriesOf(check, 'padBindings', options, Object.keys(defaults))
  const read = <Field extends keyof PadBindings>(
    field: Field,
    accept: (name: string, value: unknown, key: string) => unknown,
    base?: object,
  ): PadBindings[Field] => {
    const name = `padBindings.${field}`
    const given = options[field] === undefined ? defaults[field] : options[field]
    const entries = entriesOf(check, name, given, base && Object.keys(base))
    const accepted = entries.map(([key, value]) => [key, accept(`${name}.${key}`, value, key)])
    return { ...base, ...Object.fromEntries(accepted) }
  }
  const byButton = (field: 'buttonKeys' | 'axisMouse', accept: typeof keyCode | typeof buttonNumber) => {
    return (name: string, value: unknown, key: string): unknown => {
      buttonNumber(check, `a button of padBindings.${field}`, /^\d+$/.test(key) ? Number(key) : key)
      return accept(check, name, value)
    }
  }
  const combo = (name: string, value: unknown, key: string): unknown => {
    keyCode(check, 'a key of padBindings.comboKeys', key)
    return listOf(check, name, value).map((button, i) => buttonNumber(check, `${name}[${i}]`, button))
  }
  const moveKey = (name: string, value: unknown, key: string): unknown =>
    key === 'threshold' ? check.number(name, value, DEAD_ZONE) : keyCode(check, name, value)
  return {
    buttonKeys: read('buttonKeys', byButton('buttonKeys', keyCode)),
    comboKeys: read('comboKeys', combo),
    axisMouse: read('axisMouse', byButton('axisMouse', buttonNumber)),
    moveKeys: options.moveKeys === null ? null : read('moveKeys', moveKey, MOVE_KEYS),
    curves: read('curves', (name, value, key) => check.number(name, value, RANGES[key] ?? DEAD_ZONE), defaults.curves),
  }
}
