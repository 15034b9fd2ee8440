import { Check } from '../base/check.js'
import { Signal } from '../base/signal.js'
import type { Input } from '../input/input.js'
import { controlsOf, familyOf, MAX_BINDINGS, partsOf, type Binding, type Control, type Part } from './bindings.js'
import { Capture } from './capture.js'
import { assemble, type Conflict } from './conflicts.js'
import type { Action } from './define.js'
import type { Keymap } from './keymap.js'

export interface RebindOptions {
  /** Which binding to replace; the list's length adds one. Default: the first for the device that is pressed. */
  index?: number
  /** One direction of the binding at `index`. Default: each in turn, or all at once from a stick or the wheel. */
  part?: Part
  /** If the control is in use: bind it to both, give the other action the old control, or bind nothing. Default `'keep'`. */
  onConflict?: 'keep' | 'swap' | 'refuse'
  /** Cancels. */
  signal?: AbortSignal
}

export interface Rebound {
  binding: Binding
  /** The conflicts that it met, whatever `onConflict` then did about them. */
  conflicts: readonly Conflict[]
}

/** What is being listened for. */
export interface Rebinding {
  readonly name: string
  readonly index: number | undefined
  readonly part: Part | undefined
}

const check = new Check('actions.rebind')

/** The stick, the stick's axis or the wheel that a control belongs to. */
function wholeOf({ type }: Action, control: Control): Binding | undefined {
  const [, stick, end] = /^(\w+Stick)(\w+)$/.exec(control) ?? []
  if (type === 'vector') return stick
  if (type === 'axis' && stick) return stick + (end === 'Up' || end === 'Down' ? 'Y' : 'X')
  return type === 'axis' && control.startsWith('Wheel') ? 'Wheel' : undefined
}

/** Listens for the presses that make one new binding. */
export class Rebinder {
  readonly changed = new Signal()
  state: Rebinding | null = null
  capture: Capture | null = null
  cancel = (): void => {}

  constructor(
    private readonly input: Input,
    private readonly keymap: Keymap,
  ) {}

  start(name: string, action: Action, options: RebindOptions): Promise<Rebound | null> {
    const { index, part, onConflict = 'keep', signal } = options
    const { type } = action
    const parts = partsOf(type)
    const list: readonly Binding[] = this.keymap.get(name)
    const old: Binding | undefined = index === undefined ? undefined : list[index]
    if (index !== undefined)
      check.number('index', index, { min: 0, max: Math.min(list.length, MAX_BINDINGS - 1), integer: true })
    if (part !== undefined && (old === undefined || type === 'button'))
      check.refuse('part', part, 'Give it only with the index of a binding that an axis or a vector has.')
    if (part !== undefined) check.oneOf('part', part, parts)
    check.oneOf('onConflict', onConflict, ['keep', 'swap', 'refuse'])
    this.cancel()
    if (signal?.aborted) return Promise.resolve(null)

    const controls = old === undefined ? [] : [...controlsOf(type, old)]
    const lone = type === 'button' || controls[0] === null
    const wanted = part ? [parts.indexOf(part)] : lone ? [type === 'axis' ? 1 : 0] : parts.map((_, i) => i)
    const taken: Control[] = []
    const ask = (): void => this.#show({ name, index, part: part ?? (lone ? undefined : parts[taken.length]) })

    return new Promise((resolve) => {
      const end = (): void => {
        signal?.removeEventListener('abort', cancel)
        this.capture?.stop()
        this.capture = null
        this.cancel = () => {}
        this.#show(null)
      }
      const cancel = (): void => (end(), resolve(null))
      const bind = (binding: Binding): void => {
        const now: readonly Binding[] = this.keymap.get(name)
        const first = now.findIndex((other) => familyOf(other) === familyOf(binding))
        const at = Math.min(index ?? (first < 0 ? now.length : first), now.length, MAX_BINDINGS - 1)
        try {
          resolve({ binding, conflicts: this.keymap.place(name, at, binding, onConflict) })
        } finally {
          end()
        }
      }
      const take = (control: Control | null): void => {
        // A press on the other device backs out, so that someone who has only that one is never trapped.
        const like = old ?? taken[0]
        if (control === null || (like !== undefined && familyOf(control) !== familyOf(like))) return cancel()
        const whole = part || taken.length > 0 ? undefined : wholeOf(action, control)
        if (whole) return bind(whole)
        if (taken.includes(control)) return
        controls[wanted[taken.push(control) - 1]] = control
        if (taken.length < wanted.length) ask()
        else bind(assemble(type, controls))
      }
      this.cancel = cancel
      this.capture = new Capture(this.input, take)
      signal?.addEventListener('abort', cancel)
      ask()
    })
  }

  #show(state: Rebinding | null): void {
    this.state = state
    this.changed.emit()
  }
}
