import { INPUT_DEVICES } from '../../stores/input.js'
import { Check } from '../base/check.js'
import { buttonNumber, entriesOf, keyCode, listOf } from './fields.js'
import type { Control, View } from './view.js'

export const RECORDING_VERSION = 1

/** The numbers of a step, by field. `held` ones last until they change; the others are given whenever they happen. */
export const FIELDS = {
  move: { held: true, idle: [0, 0], read: ({ moveStick }: View) => [moveStick.x, moveStick.y] },
  stickLook: { held: true, idle: [0, 0], read: ({ stickLook }: View) => [stickLook.x, stickLook.y] },
  mouse: { held: true, idle: [0, 0], read: ({ mouse }: View) => [mouse.x, mouse.y] },
  status: {
    held: true,
    idle: [0, 0, 0, 0],
    read: ({ status }: View) => [
      INPUT_DEVICES.indexOf(status.device),
      +status.pointerLocked,
      +status.gpActive,
      +status.modal,
    ],
  },
  travel: { held: false, idle: [0, 0], read: ({ mouse }: View) => [mouse.dx, mouse.dy] },
  look: { held: false, idle: [0, 0], read: ({ look }: View) => [look.x, look.y] },
  zoom: { held: false, idle: [0, 1], read: ({ wheel, pinch }: View) => [wheel, pinch] },
}

export type NumberField = keyof typeof FIELDS

export const CONTROL_FIELDS = ['down', 'hit', 'released'] as const

/** What one step has that the one before it had not. */
export interface Change
  extends Partial<Record<NumberField, number[]>>, Partial<Record<(typeof CONTROL_FIELDS)[number], Control[]>> {
  /** The step, counted from 0. */
  at: number
  samples?: Record<string, number>
}

export interface Recording {
  version: typeof RECORDING_VERSION
  steps: number
  changes: Change[]
}

const check = new Check('input.replay')

function checkField(name: string, field: string, value: unknown): void {
  if (field === 'samples') {
    for (const [key, sample] of entriesOf(check, name, value)) check.number(`${name}.${key}`, sample)
  } else if (field in FIELDS) {
    const { length } = FIELDS[field as NumberField].idle
    if (listOf(check, name, value).length !== length) check.refuse(name, value, `Give ${length} numbers.`)
    const stick = field === 'move' || field === 'stickLook'
    const status = { min: 0, max: INPUT_DEVICES.length - 1, integer: true }
    const range = stick ? { min: -1, max: 1 } : field === 'status' ? status : {}
    listOf(check, name, value).forEach((number, i) => check.number(`${name}[${i}]`, number, range))
    if (field === 'zoom') check.number(`${name}[1]`, (value as number[])[1], { above: 0 })
  } else if (field !== 'at') {
    listOf(check, name, value).forEach((control, i) => {
      ;(typeof control === 'number' ? buttonNumber : keyCode)(check, `${name}[${i}]`, control)
    })
  }
}

/** Takes the JSON of a recording, as text or parsed, and refuses a bad one by its field. */
export function readRecording(json: string | object): Recording {
  let data: unknown
  try {
    data = JSON.parse(typeof json === 'string' ? json : JSON.stringify(json))
  } catch {
    check.refuse('recording', String(json).slice(0, 40), 'Give the JSON that a recorder’s stop() returned.')
  }
  const { version, steps, changes } = Object.fromEntries(entriesOf(check, 'recording', data))
  if (version !== RECORDING_VERSION)
    check.refuse('recording.version', version, `This Backlot reads version ${RECORDING_VERSION}.`)
  const max = check.number('recording.steps', steps, { min: 0, integer: true }) - 1
  const known = ['at', 'samples', ...CONTROL_FIELDS, ...Object.keys(FIELDS)]
  let min = 0
  listOf(check, 'recording.changes', changes).forEach((change, i) => {
    const name = `recording.changes[${i}]`
    for (const [field, value] of entriesOf(check, name, change, known)) checkField(`${name}.${field}`, field, value)
    min = check.number(`${name}.at`, (change as Change).at, { min, max, integer: true }) + 1
  })
  return data as Recording
}
