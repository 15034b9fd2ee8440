import { SOURCE, type Hub } from './hub.js'
import { SpikeFilter } from './spikes.js'
import { swallow, type Surface } from './surface.js'
import { empty, setVector } from './view.js'

/** The bit in `MouseEvent.buttons` of each `MouseEvent.button`. */
const BUTTON_BITS = [1, 4, 2, 8, 16]

/** The mouse's buttons, travel and wheel, and the pointer lock. */
export class Mouse {
  /** The buttons that went down on the element and are still down, even if the game was not told. */
  readonly #dragging = new Set<number>()
  /** The buttons that went down since the last frame. */
  readonly #clicked = new Set<number>()
  readonly #spikes: SpikeFilter
  #x = 0
  #y = 0
  /** Whether a lock has been asked for since the last frame and not yet answered. */
  #requesting = false
  #refused = false
  /** Whether a listener took the last press, so that the page must not get its click. */
  #taken = false
  #granted = false
  #byTouch = false

  constructor(
    private readonly surface: Surface,
    private readonly hub: Hub,
    private readonly locksOnClick: () => boolean,
  ) {
    const { window, document, element } = surface
    this.#spikes = new SpikeFilter((dx, dy) => hub.live && hub.views.travel(dx, dy, dx, dy))
    surface.on(window, 'pointerdown', (event: PointerEvent) => (this.#byTouch = event.pointerType === 'touch'))
    surface.on(window, 'mousedown', (event: MouseEvent) => this.#offer(event))
    for (const type of ['click', 'auxclick', 'contextmenu']) {
      // A click made by a key has a `detail` of 0.
      surface.on(window, type, (event: MouseEvent) => this.#taken && (event.detail || event.button) && swallow(event))
    }
    surface.on(element, 'mousedown', (event: MouseEvent) => this.#down(event))
    surface.on(window, 'mouseup', (event: MouseEvent) => this.#up(event.button))
    surface.on(window, 'mousemove', (event: MouseEvent) => this.#move(event))
    surface.on(element, 'wheel', (event: WheelEvent) => this.#wheel(event))
    surface.on(element, 'contextmenu', (event) => {
      if (surface.claimed && !surface.aimedAtControl(event)) event.preventDefault()
      // The menu takes the mouseup.
      else this.release()
    })
    surface.on(document, 'pointerlockchange', () => this.#lockChanged())
    surface.on(document, 'pointerlockerror', () => this.#refuse())
    hub.status.pointerLocked = surface.locked
  }

  requestLock(): void {
    const { surface } = this
    if (surface.locked || this.hub.status.modal) return
    // Where locks are refused, every click would be lost.
    if (!this.#refused) this.#forgetClick()
    this.#requesting = true
    try {
      Promise.resolve(surface.element.requestPointerLock()).catch(() => this.#refuse())
    } catch {
      this.#refuse()
    }
  }

  releaseLock(): void {
    if (this.surface.locked) this.surface.document.exitPointerLock?.()
  }

  release(): void {
    for (const button of this.#dragging) this.#up(button)
  }

  endFrame(): void {
    this.#requesting = false
    empty(this.#clicked)
  }

  #refuse(): void {
    this.#requesting = false
    // A browser that has granted a lock refuses only for a moment after Escape.
    this.#refused = !this.#granted
  }

  #forgetClick(): void {
    const { hub } = this
    for (const button of new Set([...this.#dragging, ...this.#clicked])) {
      const unseen = hub.views.consume(button)
      hub.set(button, SOURCE.mouse, false, unseen)
      if (unseen) hub.views.consume(button, 'released')
    }
    hub.publish()
  }

  #lockChanged(): void {
    const { surface, hub } = this
    const { locked } = surface
    if (locked === hub.status.pointerLocked) return
    hub.status.pointerLocked = locked
    this.#requesting = false
    if (locked) {
      this.#refused = false
      this.#granted = true
      this.#forgetClick()
      surface.focus()
      if (hub.status.modal) this.releaseLock()
    } else this.release()
    hub.changed()
  }

  #offer(event: MouseEvent): void {
    this.#taken = !this.#byTouch && this.hub.listeners.length > 0
    if (!this.#taken) return
    swallow(event)
    this.hub.offer({ kind: 'mouse', button: event.button })
    this.hub.changed('keyboard')
  }

  #down(event: MouseEvent): void {
    const { surface, hub } = this
    if (surface.aimedAtControl(event)) return
    const { button } = event
    this.#place(event)
    this.#dragging.add(button)
    this.#clicked.add(button)
    if (!hub.status.modal) surface.focus()
    const refused = this.#refused
    if (button === 0 && this.locksOnClick()) this.requestLock()
    const takesLock = (this.#requesting || surface.locked !== hub.status.pointerLocked) && !refused
    if (!takesLock) hub.set(button, SOURCE.mouse, true)
    hub.changed('keyboard')
  }

  #up(button: number): void {
    this.#requesting = false
    if (!this.#dragging.delete(button)) return
    this.hub.set(button, SOURCE.mouse, false)
    this.hub.changed()
  }

  #move(event: MouseEvent): void {
    const { hub } = this
    // A button that came up over a native menu or another frame sent no mouseup. Scripted events omit `buttons`.
    if (event.isTrusted)
      for (const button of this.#dragging) if (!(event.buttons & BUTTON_BITS[button])) this.#up(button)
    const locked = hub.status.pointerLocked
    if (locked) this.#spikes.push(event.movementX || 0, event.movementY || 0, event.timeStamp)
    else if (this.#dragging.size > 0) hub.look(event.clientX - this.#x || 0, event.clientY - this.#y || 0)
    this.#place(event)
    if (locked || this.#dragging.size > 0) hub.changed('keyboard')
    else if (this.surface.claimed && event.composedPath().includes(this.surface.element)) hub.wake()
  }

  #place({ clientX = 0, clientY = 0 }: MouseEvent): void {
    const { left, top } = this.surface.element.getBoundingClientRect()
    this.#x = clientX
    this.#y = clientY
    if (!this.hub.replaying) setVector(this.hub.views.frame.mouse, clientX - left, clientY - top)
  }

  #wheel(event: WheelEvent): void {
    const { surface, hub } = this
    const kept = surface.claimed && surface.focused
    if (!hub.live || (event.ctrlKey && !kept) || surface.aimedAtControl(event)) return
    if (kept) event.preventDefault()
    hub.views.travel(0, 0, 0, 0, Math.sign(event.deltaY) || 0)
    hub.changed('keyboard')
  }
}
