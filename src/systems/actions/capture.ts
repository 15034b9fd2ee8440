import type { Press } from '../input/hub.js'
import type { Input } from '../input/input.js'
import { swallow } from '../input/surface.js'
import { isControl, type Control } from './bindings.js'

/** How far a stick leans to be chosen, and how near the centre it must have been first. */
const LEAN = { chosen: 0.7, centred: 0.3 }
/** By axis of the standard mapping: its negative end and its positive. */
const STICK_ENDS = [
  ['LeftStickLeft', 'LeftStickRight'],
  ['LeftStickUp', 'LeftStickDown'],
  ['RightStickLeft', 'RightStickRight'],
  ['RightStickUp', 'RightStickDown'],
]

const controlOf = (press: Press): string =>
  press.kind === 'key' ? press.code : `${press.kind === 'mouse' ? 'Mouse' : 'Pad'}${press.button}`

/** Keeps every press from the game and gives it to `take` as a control, or as `null` if it means to cancel. */
export class Capture {
  readonly #undo: (() => void)[] = []
  readonly #centred = new Set<number>()
  #stopListening = (): void => {}

  constructor(
    private readonly input: Input,
    private readonly take: (control: Control | null) => void,
  ) {
    this.#listen()
    this.#undo.push(() => this.#stopListening(), input.retain(), input.openModal())
    const surface = input.engine.page?.surface
    if (!surface) return
    const listening = new AbortController()
    const options = { capture: true, passive: false, signal: listening.signal }
    const turn = (event: WheelEvent): void => {
      if (!event.deltaY || event.ctrlKey) return
      swallow(event)
      take(event.deltaY < 0 ? 'WheelUp' : 'WheelDown')
    }
    // A click on the page's Cancel button is no wish to bind the left button.
    const click = (event: PointerEvent): unknown => event.button === 0 && surface.aimedAtControl(event) && take(null)
    surface.window.addEventListener('wheel', turn, options)
    surface.window.addEventListener('pointerdown', click, options)
    this.#undo.push(() => listening.abort())
  }

  /** Sticks raise no events. */
  poll(): void {
    const { axes } = this.input.pad
    for (let i = 0; i < STICK_ENDS.length; i++) {
      const lean = axes[i] ?? 0
      if (Math.abs(lean) < LEAN.centred) this.#centred.add(i)
      else if (Math.abs(lean) > LEAN.chosen && this.#centred.delete(i)) return this.take(STICK_ENDS[i][+(lean > 0)])
    }
  }

  stop(): void {
    for (const undo of this.#undo.splice(0)) undo()
  }

  #listen(): void {
    this.#stopListening = this.input.listen((press) => {
      this.#listen()
      const control = controlOf(press)
      if (control === 'Escape') this.take(null)
      else if (isControl(control) && control !== 'Unidentified') this.take(control)
    })
  }
}
