import { Check, UNIT } from '../base/check.js'
import { clamp } from '../base/math.js'
import { SOURCE, type Hub } from './hub.js'
import { resolvePadBindings, type PadBindings, type PadBindingsOptions } from './padBindings.js'
import { foldBindings, leans, shapeStick, type Fold } from './padFold.js'
import { RestingAxes } from './restingAxes.js'
import { Views, type Control, type View } from './view.js'

/** The first connected pad with no bindings, curves or muting: what a panel reads. It is not recorded. */
export interface RawPad {
  readonly connected: boolean
  /** The browser's name for it. */
  readonly id: string
  /** From 0 to 1. */
  readonly buttons: readonly number[]
  /** From −1 to 1. */
  readonly axes: readonly number[]
  down(button: number): boolean
  hit(button: number): boolean
  released(button: number): boolean
}

export interface RumbleOptions {
  /** The heavy motor, from 0 to 1. Default 0.5. */
  strong?: number
  /** The light motor, from 0 to 1. Default 0.5. */
  weak?: number
  /** Up to 5. Default 0.2. */
  seconds?: number
}

/** Milliseconds for which a pad counts as active after it was touched. */
const ACTIVE_FOR = 1500
const ACTIVE_VALUE = 0.3
/** For a pad that gives a value and never says `pressed`. */
const PRESSED_VALUE = 0.5
const STICK_AXES = 4

/** How far an axis beyond the sticks must move between polls to be activity, since it may rest anywhere. */
const AXIS_NOISE = 0.02
/** Seconds. The Gamepad API's limit. */
const LONGEST_RUMBLE = 5

const check = new Check('input.rumble')

const finite = (value: number | undefined): number => (Number.isFinite(value) ? value! : 0)

function firstPad(): Gamepad | null {
  try {
    const pads = navigator.getGamepads()
    for (let i = 0; i < pads.length; i++) if (pads[i] && pads[i]!.connected !== false) return pads[i]
  } catch {
    // There is no Gamepad API here, or a permissions policy forbids it.
  }
  return null
}

/** Polls the first connected pad, and folds it into keys, mouse buttons and sticks. */
export class Pad implements RawPad {
  id = ''
  readonly buttons: number[] = []
  readonly axes: number[] = []
  readonly views = new Views()
  bindings!: PadBindings
  folds: Fold[] = []
  #source: Gamepad | null = null
  #index = -1
  /** `Pad0`, `Pad1`…: each button as a key of its own. */
  readonly #codes: string[] = []
  /** Buttons that a listener took, until they are let go. */
  readonly #swallowed = new Set<number>()
  #resting = new RestingAxes()
  #touchedAt = -Infinity
  #framesSinceTouch = 0

  constructor(
    private readonly hub: Hub,
    private readonly viewOf: (views: Views) => View,
    /** Whether this world is the one that the pad is meant for. */
    private readonly heard: () => boolean,
  ) {}

  get connected(): boolean {
    return this.hub.padConnected
  }

  /** Frames that are stepped by hand count as time too, so that a test need not wait. */
  get active(): boolean {
    return this.#framesSinceTouch < ACTIVE_FOR && performance.now() - this.#touchedAt < ACTIVE_FOR
  }

  down(button: number): boolean {
    return this.viewOf(this.views).down.has(button)
  }

  hit(button: number): boolean {
    return this.viewOf(this.views).hit.has(button)
  }

  released(button: number): boolean {
    return this.viewOf(this.views).released.has(button)
  }

  bind(options: PadBindingsOptions | undefined): void {
    this.bindings = resolvePadBindings(options)
    const before = this.folds
    this.folds = foldBindings(this.bindings)
    for (const { control } of before) {
      if (!this.folds.some((fold) => fold.control === control)) this.hub.set(control, SOURCE.pad, false)
    }
    this.#fold(true)
  }

  /** @param elapsed Seconds since the last frame. */
  poll(uiOpen: boolean, elapsed: number): void {
    const { hub } = this
    const found = firstPad()
    const pad = found && (hub.listeners.length > 0 || this.heard()) ? found : null
    const muted = uiOpen || hub.status.modal || found !== pad
    this.#framesSinceTouch += elapsed * 1000
    if (found && (!hub.padConnected || found.index !== this.#index || found.id !== this.id)) this.#meet(found)
    if (!found) this.id = ''
    hub.padConnected = found !== null
    // It stays muted through the first poll back, so that what is still held makes no edge.
    hub.padMuted ||= muted
    hub.mute()
    if (pad || this.#source) {
      const touched = this.#read(pad)
      this.#fold(false)
      if (touched) {
        this.#touchedAt = performance.now()
        this.#framesSinceTouch = 0
        hub.status.device = 'gamepad'
      }
    }
    this.#source = pad
    hub.padMuted = muted
    hub.mute()
    hub.status.gpActive = this.active
  }

  /** Removes a press under its other names: a pad button's own code, and the key or mouse button that it gives. */
  consume(control: Control): void {
    const { views } = this.hub
    for (const fold of this.connected ? this.folds : []) {
      for (const button of [...fold.buttons, ...fold.analog]) {
        if (fold.control !== control && this.#codes[button] !== control) continue
        views.consume(fold.control)
        views.consume(this.#codes[button])
      }
    }
  }

  rumble({ strong = 0.5, weak = 0.5, seconds = 0.2 }: RumbleOptions = {}): void {
    const effect = {
      strongMagnitude: check.number('strong', strong, UNIT),
      weakMagnitude: check.number('weak', weak, UNIT),
      duration: check.number('seconds', seconds, { min: 0, max: LONGEST_RUMBLE }) * 1000,
    }
    const play = async (): Promise<unknown> => firstPad()?.vibrationActuator?.playEffect('dual-rumble', effect)
    play().catch(() => {})
  }

  #meet({ id, index, axes, mapping }: Gamepad): void {
    this.id = id
    this.#index = index
    this.axes.length = 0
    this.#resting = new RestingAxes({ axes, mapping })
  }

  /** Says whether the pad is being touched. */
  #read(pad: Gamepad | null): boolean {
    const { buttons, axes, hub } = this
    const { axisDeadZone, mouseThreshold } = this.bindings.curves
    const count = pad?.buttons?.length ?? 0
    let touched = false
    for (let i = 0; i < Math.max(count, buttons.length); i++) {
      const button = pad?.buttons?.[i]
      const value = (buttons[i] = clamp(finite(button?.value) || (button?.pressed ? 1 : 0), 0, 1))
      const pressed = value > PRESSED_VALUE || button?.pressed === true
      const fresh = pressed && !this.views.frame.down.has(i)
      if (fresh && hub.offer({ kind: 'pad', button: i })) this.#swallowed.add(i)
      this.views.set(i, pressed, this.#swallowed.has(i))
      if (!pressed && value < mouseThreshold) this.#swallowed.delete(i)
      hub.set((this.#codes[i] ??= `Pad${i}`), SOURCE.pad, pressed && !this.#swallowed.has(i))
      touched ||= value > ACTIVE_VALUE
    }
    buttons.length = count
    const axisCount = pad?.axes?.length ?? 0
    for (let i = 0; i < axisCount; i++) {
      const value = clamp(finite(pad!.axes[i]), -1, 1)
      const moved = Math.abs(value - (axes[i] ?? value)) > AXIS_NOISE
      const out = Math.abs(value) > axisDeadZone
      axes[i] = value
      this.#resting.note(i, value)
      touched ||= out && (moved || (i < STICK_AXES && !this.#resting.has(i)))
    }
    axes.length = axisCount
    return touched
  }

  #axis(index: number): number {
    return this.#resting.has(index) ? 0 : (this.axes[index] ?? 0)
  }

  #fold(silent: boolean): void {
    const { hub, folds, bindings } = this
    const { moveDeadZone, lookDeadZone, lookExponent, mouseThreshold } = bindings.curves
    const x = this.#axis(0)
    const y = this.#axis(1)
    shapeStick(hub.padSticks.move, x, y, moveDeadZone, 1)
    shapeStick(hub.padSticks.look, this.#axis(2), this.#axis(3), lookDeadZone, lookExponent)
    for (let i = 0; i < folds.length; i++) {
      const { control, buttons, analog } = folds[i]
      let down = leans(folds[i], x, y, bindings)
      for (let j = 0; j < buttons.length; j++)
        down ||= this.views.frame.down.has(buttons[j]) && !this.#swallowed.has(buttons[j])
      for (let j = 0; j < analog.length; j++)
        down ||= this.buttons[analog[j]] >= mouseThreshold && !this.#swallowed.has(analog[j])
      hub.set(control, SOURCE.pad, down, silent)
    }
  }
}
