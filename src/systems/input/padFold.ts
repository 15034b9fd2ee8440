import type { PadBindings } from './padBindings.js'
import { setVector, type Control, type InputVector } from './view.js'

/** All that gives one control: buttons by their state, buttons by their value, and directions of the left stick. */
export interface Fold {
  control: Control
  buttons: number[]
  analog: number[]
  directions: Direction[]
}

const DIRECTIONS = ['up', 'down', 'left', 'right'] as const

type Direction = (typeof DIRECTIONS)[number]

/** Groups bindings by what they give, so that several buttons on one key are one press. */
export function foldBindings({ buttonKeys, comboKeys, axisMouse, moveKeys }: PadBindings): Fold[] {
  const folds = new Map<Control, Fold>()
  const of = (control: Control): Fold => {
    if (!folds.has(control)) folds.set(control, { control, buttons: [], analog: [], directions: [] })
    return folds.get(control)!
  }
  for (const [button, code] of Object.entries(buttonKeys)) of(code).buttons.push(Number(button))
  for (const [code, buttons] of Object.entries(comboKeys)) of(code).buttons.push(...buttons)
  for (const [button, mouse] of Object.entries(axisMouse)) of(mouse).analog.push(Number(button))
  if (moveKeys) for (const direction of DIRECTIONS) of(moveKeys[direction]).directions.push(direction)
  return [...folds.values()]
}

/** Whether a stick at (x, y) gives a fold's key. */
export function leans({ directions }: Fold, x: number, y: number, { moveKeys, curves }: PadBindings): boolean {
  for (let i = 0; i < directions.length; i++) {
    const direction = directions[i]
    const lean = direction === 'up' ? -y : direction === 'down' ? y : direction === 'left' ? -x : x
    if (lean > Math.max(moveKeys!.threshold, curves.axisDeadZone)) return true
  }
  return false
}

/** A radial dead zone, rescaled so that the stick runs from 0 at its edge to 1 at the rim. */
export function shapeStick(stick: InputVector, x: number, y: number, deadZone: number, exponent: number): void {
  const length = Math.sqrt(x * x + y * y)
  const scale = length > deadZone ? ((Math.min(length, 1) - deadZone) / (1 - deadZone)) ** exponent / length : 0
  setVector(stick, x * scale, y * scale)
}
