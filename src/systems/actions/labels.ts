import { controlsOf, type ActionType, type Binding, type Control } from './bindings.js'

export type PadStyle = 'xbox' | 'playstation' | 'nintendo'

export interface Lettering {
  pad: PadStyle
  /** What is printed on each key, where the browser tells. */
  layout: ReadonlyMap<string, string> | null
}

/** By button of the standard mapping, up to the sticks' clicks. */
const FACES: Record<PadStyle, readonly string[]> = {
  xbox: ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'View', 'Menu', 'LS', 'RS'],
  playstation: ['✕', '○', '□', '△', 'L1', 'R1', 'L2', 'R2', 'Share', 'Options', 'L3', 'R3'],
  nintendo: ['B', 'A', 'Y', 'X', 'L', 'R', 'ZL', 'ZR', '−', '+', 'LS', 'RS'],
}
const AFTER_FACES = ['D-pad ↑', 'D-pad ↓', 'D-pad ←', 'D-pad →', 'Home']

const NAMES: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
  Escape: 'Esc',
  ShiftLeft: 'Shift',
  ShiftRight: 'Right Shift',
  ControlLeft: 'Ctrl',
  ControlRight: 'Right Ctrl',
  AltLeft: 'Alt',
  AltRight: 'Right Alt',
  MetaLeft: 'Meta',
  MetaRight: 'Right Meta',
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
  Mouse0: 'Left click',
  Mouse1: 'Middle click',
  Mouse2: 'Right click',
  Mouse3: 'Mouse back',
  Mouse4: 'Mouse forward',
}

/** From `Gamepad.id`, which holds the product's name or its maker's USB number. */
export function padStyleOf(id: string): PadStyle {
  if (/\b0?54c\b|dualsense|dualshock|playstation/i.test(id)) return 'playstation'
  return /\b0?57e\b|nintendo|joy-con|pro controller/i.test(id) ? 'nintendo' : 'xbox'
}

function controlLabel(control: Control, { pad, layout }: Lettering): string {
  if (control.startsWith('Pad')) {
    const button = Number(control.slice('Pad'.length))
    return FACES[pad][button] ?? AFTER_FACES[button - FACES[pad].length] ?? `Button ${button}`
  }
  // An AZERTY digit key types punctuation, but is known by its digit.
  if (/^Digit\d$/.test(control)) return control.slice(-1)
  const printed = layout?.get(control)?.trim()
  if (printed) return printed.toUpperCase().length === printed.length ? printed.toUpperCase() : printed
  const words = control.replace(/^Key(?=.$)/, '').replace(/(?<=[a-z])(?=[A-Z\d])/g, ' ')
  return NAMES[control] ?? words.replace(/ [A-Z](?=[a-z])/g, (start) => start.toLowerCase())
}

export function bindingLabel(type: ActionType, binding: Binding, lettering: Lettering): string {
  if (typeof binding === 'string') return controlLabel(binding, lettering)
  const labels = controlsOf(type, binding).map((control) => controlLabel(control ?? '', lettering))
  if (type === 'vector' && labels.every((label) => label.length === 1)) return labels.join('')
  return type === 'vector' && labels.every((label) => label.startsWith('D-pad')) ? 'D-pad' : labels.join(' / ')
}
