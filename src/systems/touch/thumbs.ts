import type { Input } from '../input/input.js'
import type { Surface } from '../input/surface.js'
import type { Face } from './face.js'
import type { TouchSettings } from './options.js'
import { FloatingStick } from './stick.js'

/** Takes the fingers that land on the stick's half or on a button. The input itself looks and pinches with the rest. */
export class Thumbs {
  /** The button under each finger, by pointer id. */
  readonly #pressing = new Map<number, number>()
  readonly #undo: (() => void)[] = []
  #held = new Set<string | number>()
  #stick: FloatingStick | null = null
  #stickFinger = -1
  #lastWasButton = false

  constructor(
    private readonly input: Input,
    private readonly surface: Surface,
    private readonly face: Face,
    private readonly settings: TouchSettings,
  ) {
    const { element, window, document } = surface
    // Above the element, to come before the input's own listener and any camera controls.
    const above = element.parentNode ?? window
    this.#on(above, 'pointerdown', (event) => this.#down(event))
    this.#on(above, 'click', (event) => this.#lastWasButton && this.#onView(event) && event.stopPropagation())
    this.#on(window, 'pointermove', (event) => this.#move(event))
    this.#on(window, 'pointerup', ({ pointerId }) => this.#lift(pointerId))
    this.#on(window, 'pointercancel', ({ pointerId }) => this.#lift(pointerId))
    this.#on(window, 'blur', ({ target }) => !(target as Node | null)?.nodeType && this.release())
    this.#on(document, 'visibilitychange', () => this.release())
  }

  /** Goes neutral. A finger that is still down does nothing until it lands again. */
  release(): void {
    for (const finger of [this.#stickFinger, ...this.#pressing.keys()]) this.#lift(finger)
  }

  dispose(): void {
    this.release()
    for (const undo of this.#undo) undo()
  }

  #on(target: EventTarget, type: string, listener: (event: PointerEvent) => unknown): void {
    target.addEventListener(type, listener as EventListener, true)
    this.#undo.push(() => target.removeEventListener(type, listener as EventListener, true))
  }

  /** Whether an event is on the picture itself, and not on something of the page's that lies over it. */
  #onView(event: Event): boolean {
    const target = event.composedPath()[0] as Node
    const { canvas } = this.face
    return target === canvas || (this.surface.element.contains(target) && target.contains(canvas))
  }

  #down(event: PointerEvent): void {
    const { pointerId, pointerType, clientX, clientY } = event
    this.#lastWasButton = false
    if (pointerType !== 'touch' || this.input.modal || !this.#onView(event)) return
    this.face.fit()
    const button = this.face.buttonAt(clientX, clientY)
    if (button < 0 && (!this.settings.stick || this.#stick || !this.face.inStickHalf(clientX))) return
    event.preventDefault()
    event.stopImmediatePropagation()
    this.surface.focus()
    if (button >= 0) this.#pressing.set(pointerId, button)
    else [this.#stick, this.#stickFinger] = [new FloatingStick(clientX, clientY), pointerId]
    this.#lastWasButton = button >= 0
    this.#apply()
    this.input.engine.hub.changed('touch')
  }

  #move(event: PointerEvent): void {
    const stick = event.pointerId === this.#stickFinger ? this.#stick : null
    if (stick || this.#pressing.has(event.pointerId)) event.stopPropagation()
    if (!stick) return
    stick.moveTo(event.clientX, event.clientY)
    this.input.virtual.move(stick.x, stick.y)
    this.#apply()
  }

  #lift(finger: number): void {
    if (this.#stick && finger === this.#stickFinger) {
      this.#stick = null
      this.input.virtual.move(0, 0)
    } else if (!this.#pressing.delete(finger)) return
    this.#apply()
  }

  /** Several fingers, or a button and the stick's rim, may hold one key. */
  #apply(): void {
    const { buttons, sprintKey } = this.settings
    const pressed = [...this.#pressing.values()]
    const sprinting = sprintKey !== null && this.#stick?.pastRim === true
    const before = this.#held
    const held = (this.#held = new Set(pressed.map((i) => buttons[i].key ?? buttons[i].mouse)))
    if (sprinting) held.add(sprintKey)
    this.face.drawStick(this.#stick, sprinting)
    buttons.forEach((_, i) => this.face.drawButton(i, pressed.includes(i)))
    for (const control of new Set([...before, ...held])) {
      // A listener of the input may have opened a panel meanwhile, which lets go of everything.
      const down = this.#held.has(control)
      if (down && before.has(control)) continue
      if (typeof control === 'string') this.input.virtual.key(control, down)
      else this.input.virtual.mouse(control, down)
    }
  }
}
