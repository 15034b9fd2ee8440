import { SOURCE, type Hub } from './hub.js'
import { listenToKeyboard } from './keyboard.js'
import { Mouse } from './mouse.js'
import { Surface } from './surface.js'
import { listenToTouch } from './touch.js'
import type { VirtualDevice } from './virtual.js'

/** The devices that come through the DOM, on one element. */
export class Page {
  readonly surface: Surface
  readonly mouse: Mouse
  readonly #releaseAll: () => void

  constructor(
    element: HTMLElement,
    private readonly hub: Hub,
    virtual: VirtualDevice,
    locksOnClick: () => boolean,
  ) {
    const surface = (this.surface = new Surface(element))
    const { window, document } = surface
    this.mouse = new Mouse(surface, hub, locksOnClick)
    listenToKeyboard(surface, hub)
    const forgetFingers = listenToTouch(surface, hub)
    this.#releaseAll = () => {
      hub.release(SOURCE.keyboard | SOURCE.pad)
      hub.padMuted = true
      hub.mute()
      forgetFingers()
      this.mouse.release()
      virtual.release()
    }
    // An element's blur passes the window too, while capturing.
    surface.on(window, 'blur', ({ target }) => !(target as Node | null)?.nodeType && this.#releaseAll())
    surface.on(document, 'visibilitychange', () => this.hidden && this.#releaseAll())
    surface.on(window, 'gamepadconnected', hub.wake)
    surface.on(window, 'gamepaddisconnected', hub.wake)
  }

  get hidden(): boolean {
    const { hidden, visibilityState } = this.surface.document
    return hidden || visibilityState === 'hidden'
  }

  dispose(): void {
    this.mouse.releaseLock()
    this.surface.dispose()
    this.hub.status.pointerLocked = false
    this.#releaseAll()
  }
}
