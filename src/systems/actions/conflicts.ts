import { controlsOf, partsOf, type ActionType, type Binding, type Control } from './bindings.js'
import { contextsOf, type Action } from './define.js'

/** One control that works two actions at once. The names are the same if it works two directions of one. */
export interface Conflict {
  readonly control: Control
  readonly actions: readonly [string, string]
}

/** One place where a control is bound. */
export interface Use {
  /** The set of actions that it is in. */
  owner: object
  name: string
  action: Action
  control: Control
  part: number
}

export function usesOf(owner: object, name: string, action: Action, bindings: readonly Binding[]): Use[] {
  return bindings.flatMap((binding) =>
    controlsOf(action.type, binding).flatMap((control, part) =>
      control ? { owner, name, action, control, part } : [],
    ),
  )
}

/** Actions whose contexts are all different are taken never to be on together. */
export function clash(a: Use, b: Use): boolean {
  if (a.control !== b.control) return false
  if (a.owner !== b.owner) return true
  if (a.name === b.name) return a.part !== b.part
  const [first, second] = [contextsOf(a.action), contextsOf(b.action)]
  return first.length === 0 || second.length === 0 || first.some((context) => second.includes(context))
}

/** Each pair once, with the action from `these` first. */
export function conflictsBetween(these: readonly Use[], all: readonly Use[]): Conflict[] {
  const found = new Map<string, Conflict>()
  for (const a of these) {
    for (const b of all) {
      const key = JSON.stringify([a.control, [a.name, b.name].sort()])
      if (clash(a, b) && !found.has(key)) found.set(key, { control: a.control, actions: [a.name, b.name] })
    }
  }
  return [...found.values()]
}

/** The binding with these controls as its parts, in the short form where there is one. */
export function assemble(type: ActionType, controls: readonly (Control | null)[]): Binding {
  if (type === 'button' || controls[0] === null) return controls.at(-1)!
  const stem = /^(LeftStick|RightStick|Wheel)/.exec(controls[0])?.[0] ?? ''
  const wholes = !stem ? [] : stem === 'Wheel' ? [stem] : type === 'vector' ? [stem] : [`${stem}X`, `${stem}Y`]
  const whole = wholes.find((name) => controlsOf(type, name).join() === controls.join())
  return whole ?? (Object.fromEntries(partsOf(type).map((part, i) => [part, controls[i]])) as Binding)
}
