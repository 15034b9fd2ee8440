import { SOURCE } from '../input/hub.js'
import type { Input } from '../input/input.js'
import type { View } from '../input/view.js'
import type { Control } from './bindings.js'

/** How far a stick leans to press a button, and how far it must come back to let go. */
const LEAN = { press: 0.5, release: 0.4 }
/** A worn trigger rests a little above 0. */
const TRIGGER_DEAD_ZONE = 0.05

/** Whom a probe hears: the devices, whose bindings can change, or the touch controls, which keep the declared ones. */
export type Hearing = 'devices' | 'touch' | 'both'

/** One control of one action, as the frame or the fixed step sees it. */
export abstract class Probe {
  /** From 0 to 1, or notches of the wheel. */
  value = 0
  down = false
  hit = false
  /** Whether it was let go, and not just muted by a panel. */
  lifted = false

  abstract sense(view: View, stepping: boolean): void

  /** Whether a view holds a press of it. */
  pressedIn(_view: View): boolean {
    return false
  }

  /** Whether the press that `sense` saw has not been consumed since. */
  stillHit(_view: View): boolean {
    return this.hit
  }

  /** Takes its press from every other reader of the input. */
  consume(): void {}
}

abstract class SwitchProbe extends Probe {
  protected abstract among(controls: View['down']): boolean

  sense(view: View, _stepping: boolean): void {
    this.down = this.among(view.down)
    this.hit = this.among(view.hit)
    this.lifted = this.among(view.released)
    this.value = this.down ? 1 : 0
  }

  override pressedIn(view: View): boolean {
    return this.among(view.hit)
  }

  override stillHit(view: View): boolean {
    return this.hit && this.among(view.hit)
  }
}

/** A key or a mouse button, without what the pad and the sticks fold into it. */
class KeyProbe extends SwitchProbe {
  readonly #real: string
  readonly #virtual: string
  readonly #folded: string

  constructor(
    private readonly input: Input,
    private readonly control: string | number,
    private readonly hearing: Hearing,
  ) {
    super()
    const { hub } = input.engine
    this.#real = hub.trace(control, 'real', SOURCE.keyboard | SOURCE.mouse)
    this.#virtual = hub.trace(control, 'virtual', SOURCE.virtual)
    this.#folded = hub.trace(control, 'folded', SOURCE.pad | SOURCE.virtualStick)
    if (typeof control === 'string' && hearing !== 'touch') hub.asked.add(control)
  }

  protected among(controls: View['down']): boolean {
    if (controls.has(this.#virtual) && this.hearing !== 'devices') return true
    if (this.hearing === 'touch') return false
    // A recording made with no actions in use does not tell the source.
    const untraced = controls.has(this.control) && !controls.has(this.#virtual) && !controls.has(this.#folded)
    return untraced || controls.has(this.#real)
  }

  override stillHit(view: View): boolean {
    return super.stillHit(view) && this.input.spend(this.control)
  }

  override consume(): void {
    if (typeof this.control === 'string') this.input.consume(this.control)
    else this.input.consumeMouse(this.control)
  }
}

class PadProbe extends SwitchProbe {
  readonly #button: number

  constructor(
    private readonly input: Input,
    private readonly code: string,
    private readonly analog: boolean,
  ) {
    super()
    this.#button = Number(code.slice('Pad'.length))
  }

  protected among(controls: View['down']): boolean {
    return controls.has(this.code)
  }

  override stillHit(view: View): boolean {
    if (!super.stillHit(view)) return false
    for (const { buttons, control } of this.input.engine.pad.folds)
      if (buttons.includes(this.#button)) this.input.spend(control)
    return this.input.spend(this.code)
  }

  override sense(view: View, stepping: boolean): void {
    super.sense(view, stepping)
    if (!this.analog) return
    const { hub, pad, tape } = this.input.engine
    const pull = hub.live && !hub.padMuted ? (pad.buttons[this.#button] ?? 0) : 0
    const value = pull > TRIGGER_DEAD_ZONE ? (pull - TRIGGER_DEAD_ZONE) / (1 - TRIGGER_DEAD_ZONE) : 0
    const known = hub.replaying ? this.value : value
    this.value = stepping ? tape.sample(this.code, known) : known
  }

  override consume(): void {
    this.input.consume(this.code)
  }
}

class StickProbe extends Probe {
  readonly #stick: 'moveStick' | 'stickLook'
  readonly #axis: 'x' | 'y'
  readonly #sign: number

  constructor(
    control: string,
    private readonly hearing: Hearing,
    /** A stick that is still leaning when a panel closes makes no hit. */
    private wasModal: boolean,
  ) {
    super()
    this.#stick = control.startsWith('Left') ? 'moveStick' : 'stickLook'
    this.#axis = /(Up|Down)$/.test(control) ? 'y' : 'x'
    this.#sign = /(Up|Left)$/.test(control) ? -1 : 1
  }

  sense(view: View): void {
    const { device, modal } = view.status
    const heard = this.hearing === 'both' || (this.hearing === 'touch') === (device === 'touch')
    const was = this.down
    this.value = heard ? Math.max(view[this.#stick][this.#axis] * this.#sign, 0) : 0
    this.down = this.value > (was ? LEAN.release : LEAN.press)
    this.hit = this.down && !was && !this.wasModal
    this.lifted = was && !this.down && !modal
    this.wasModal = modal
  }
}

class WheelProbe extends Probe {
  constructor(private readonly sign: number) {
    super()
  }

  sense(view: View): void {
    this.value = Math.max(view.wheel * this.sign, 0)
    this.hit = this.lifted = this.value > 0
  }

  override pressedIn(view: View): boolean {
    return view.wheel * this.sign > 0
  }
}

/** `null` for a control that the touch controls cannot work, when they alone are to be heard. */
export function createProbe(input: Input, control: Control, hearing: Hearing, analog: boolean): Probe | null {
  if (/^(Left|Right)Stick/.test(control)) return new StickProbe(control, hearing, input.getState().modal)
  if (control.startsWith('Mouse')) return new KeyProbe(input, Number(control.slice('Mouse'.length)), hearing)
  if (!/^(Pad|Wheel)/.test(control)) return new KeyProbe(input, control, hearing)
  if (hearing === 'touch') return null
  return control.startsWith('Pad')
    ? new PadProbe(input, control, analog)
    : new WheelProbe(control === 'WheelUp' ? -1 : 1)
}
