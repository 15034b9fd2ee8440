import type { InputVector } from '../input/view.js'
import type { Actions } from './actions.js'
import type { ActionType } from './bindings.js'

export interface ButtonHandle {
  readonly down: boolean
  readonly hit: boolean
  readonly released: boolean
  readonly tapped: boolean
  readonly longPressed: boolean
  /** Seconds. */
  readonly downTime: number
  readonly label: string
}

export interface ValueHandle<Value> {
  readonly value: Value
  readonly label: string
}

/** One action. Each field is read from its `Actions` at the moment it is asked for. */
export type ActionHandle<Type extends ActionType = ActionType> = {
  button: ButtonHandle
  axis: ValueHandle<number>
  vector: ValueHandle<Readonly<InputVector>>
}[Type]

export function createHandle(actions: Actions, name: string): ActionHandle {
  actions.bindings.get(name)
  const { type } = actions.definition[name]
  const readers =
    type === 'button'
      ? (['down', 'hit', 'released', 'tapped', 'longPressed', 'downTime', 'label'] as const)
      : ([type, 'label'] as const)
  const fields = readers.map((reader) => [
    reader === type ? 'value' : reader,
    { enumerable: true, get: () => actions[reader](name) },
  ])
  return Object.defineProperties({}, Object.fromEntries(fields)) as ActionHandle
}
