import { Check, isRecord, POSITIVE } from '../base/check.js'
import { checkBindings, type AxisBinding, type Control, type VectorBinding } from './bindings.js'

interface InContext {
  /** It works only while this context, or one of these, is on. Default: always. */
  readonly context?: string | readonly string[]
}

export interface ButtonAction extends InContext {
  readonly type: 'button'
  readonly bindings: readonly Control[]
  /** Seconds after which a press is a hold and no longer a tap. Default 0.3. */
  readonly holdTime?: number
}

export interface AxisAction extends InContext {
  readonly type: 'axis'
  readonly bindings: readonly AxisBinding[]
}

export interface VectorAction extends InContext {
  readonly type: 'vector'
  readonly bindings: readonly VectorBinding[]
}

export type Action = ButtonAction | AxisAction | VectorAction

/** Actions by name. */
export type ActionMap = Readonly<Record<string, Action>>

/** The names in a definition, or those of one type. */
export type ActionName<D extends ActionMap, Type = Action['type']> = {
  [Name in keyof D & string]: [Extract<D[Name]['type'], Type>] extends [never] ? never : Name
}[keyof D & string]

type Named<Context> = Context extends readonly (infer Name)[] ? Name : Context

/** The contexts that a definition names. */
export type ActionContext<D extends ActionMap> = string &
  { [Name in keyof D]: 'context' extends keyof D[Name] ? Named<D[Name]['context']> : never }[keyof D]

export function contextsOf({ context }: Action): readonly string[] {
  return typeof context === 'string' ? [context] : (context ?? [])
}

export function checkDefinition(owner: string, definition: ActionMap): void {
  const check = new Check(owner)
  if (!isRecord(definition)) check.refuse('the definition', definition, 'Give actions by name, from defineActions.')
  for (const [name, action] of Object.entries(definition)) {
    if (!isRecord(action)) check.refuse(name, action, 'Give { type, bindings }.')
    check.oneOf(`${name}.type`, action.type, ['button', 'axis', 'vector'])
    checkBindings(check, `${name}.bindings`, action.type, action.bindings)
    if (action.type === 'button' && action.holdTime !== undefined)
      check.number(`${name}.holdTime`, action.holdTime, POSITIVE)
    const contexts = contextsOf(action)
    if (!Array.isArray(contexts) || contexts.some((context) => typeof context !== 'string'))
      check.refuse(`${name}.context`, action.context, 'Give a name or a list of names.')
  }
}

/** Checks a set of actions and types their names. Call it once, outside any component: a world keeps its state by this object. */
export function defineActions<const D extends ActionMap>(definition: D): D {
  checkDefinition('defineActions', definition)
  return definition
}
