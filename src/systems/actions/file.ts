import { Check, isRecord } from '../base/check.js'
import { BacklotError, messageOf } from '../base/errors.js'
import { checkBindings, type Binding } from './bindings.js'
import type { ActionMap } from './define.js'

const FORMAT = 'backlot-bindings'
const VERSION = 1
const OWNER = 'bindings.load'

export interface SavedBindings {
  /** The bindings of the actions that the definition has. */
  known: Map<string, readonly Binding[]>
  /** The rest, as they were written: another version of the game may want them. */
  unknown: Map<string, unknown>
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch (cause) {
    throw new BacklotError(OWNER, `the text is not JSON (${messageOf(cause)}). Give what save() wrote.`, { cause })
  }
}

export function readBindings(text: string, definition: ActionMap): SavedBindings {
  const check = new Check(OWNER)
  if (typeof text !== 'string') check.refuse('the file', text, 'Give the text that save() wrote.')
  const file = parse(text)
  if (!isRecord(file)) return check.refuse('the file', file, 'Give { format, version, actions }.')
  if (file.format !== FORMAT) check.refuse('format', file.format, `A file of bindings has "${FORMAT}" there.`)
  if (check.number('version', file.version, { min: 1, integer: true }) > VERSION)
    check.refuse('version', file.version, `This Backlot reads version ${VERSION}. Update it, or reset the bindings.`)
  if (!isRecord(file.actions)) return check.refuse('actions', file.actions, 'Give lists of bindings by action name.')

  const saved: SavedBindings = { known: new Map(), unknown: new Map() }
  for (const [name, bindings] of Object.entries(file.actions)) {
    if (!Object.hasOwn(definition, name)) saved.unknown.set(name, bindings)
    else saved.known.set(name, checkBindings(check, `actions.${name}`, definition[name].type, bindings))
  }
  return saved
}

export function writeBindings(actions: Iterable<readonly [string, unknown]>): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, actions: Object.fromEntries(actions) }, null, 2)}\n`
}
