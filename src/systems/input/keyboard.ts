import { SOURCE, type Hub } from './hub.js'
import { aimedAtField, swallow, type Surface } from './surface.js'

/** Keys that scroll a page. With Enter, they also work a focused control. */
const SCROLLING = /^(Space|Arrow.*|Page.*|Home|End)$/
const META = /^(Meta|OS)/
/** The `keyCode` of a key that an input method has taken. */
const IME = 229

/** Whether a focused world keeps a key from the browser. There is always a way out by keyboard. */
function keeps({ code, ctrlKey, altKey, metaKey, shiftKey }: KeyboardEvent, { asked, status }: Hub): boolean {
  if (metaKey || code === 'Escape' || (code === 'Tab' && shiftKey && !status.pointerLocked)) return false
  if (ctrlKey && !asked.has('ControlLeft') && !asked.has('ControlRight')) return false
  if (altKey && !asked.has('AltLeft') && !asked.has('AltRight')) return false
  return SCROLLING.test(code) || asked.has(code) || (code === 'Tab' && status.pointerLocked)
}

export function listenToKeyboard(surface: Surface, hub: Hub): void {
  /** The key that a listener took, until it is let go. */
  let taken: string | null = null

  surface.on(surface.window, 'keydown', (event: KeyboardEvent) => {
    const { code, repeat } = event
    if (!code || event.isComposing || event.keyCode === IME) return
    if (repeat && code === taken) return swallow(event)
    if (code === taken) taken = null
    if (!repeat && hub.listeners.length > 0) {
      taken = code
      swallow(event)
      hub.offer({ kind: 'key', code })
      return hub.changed('keyboard')
    }
    if (!surface.heard || aimedAtField(event)) return
    if ((SCROLLING.test(code) || code.endsWith('Enter')) && surface.aimedAtControl(event)) return
    if (surface.claimed && surface.focused && !hub.status.modal && keeps(event, hub)) event.preventDefault()
    hub.set(code, SOURCE.keyboard, true, repeat)
    if (!repeat) hub.changed('keyboard')
    else hub.changed()
  })

  surface.on(surface.window, 'keyup', (event: KeyboardEvent) => {
    const { code } = event
    if (code === taken) {
      taken = null
      // Space clicks a focused button as it comes up.
      event.preventDefault()
    }
    // macOS sends no keyup for a key that was let go while Meta was down.
    if (META.test(code) || event.key === 'Meta') hub.release(SOURCE.keyboard)
    else hub.set(code, SOURCE.keyboard, false)
    if (hub.views.frame.released.size > 0) hub.changed()
  })
}
