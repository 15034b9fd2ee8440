import type { Hub } from './hub.js'
import type { Surface } from './surface.js'
import { setVector, type InputVector } from './view.js'

/** One finger on the element looks, and two pinch. Returns the function that forgets them. */
export function listenToTouch(surface: Surface, hub: Hub): () => void {
  const fingers = new Map<number, InputVector>()
  const spread = (): number => {
    const [a, b] = fingers.values()
    return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1)
  }

  surface.on(surface.element, 'pointerdown', (event: PointerEvent) => {
    if (event.pointerType !== 'touch' || surface.aimedAtControl(event)) return
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY })
    // Otherwise a tap is followed by mouse events.
    if (surface.claimed) event.preventDefault()
    if (!hub.status.modal) surface.focus()
    hub.changed('touch')
  })

  surface.on(surface.window, 'pointermove', ({ pointerId, clientX, clientY }: PointerEvent) => {
    const finger = fingers.get(pointerId)
    if (!finger) return
    const before = fingers.size > 1 ? spread() : 0
    if (!before && !hub.status.pointerLocked) hub.look(clientX - finger.x, clientY - finger.y)
    setVector(finger, clientX, clientY)
    if (before && hub.live) hub.views.travel(0, 0, 0, 0, 0, spread() / before)
    hub.changed('touch')
  })

  for (const type of ['pointerup', 'pointercancel']) {
    surface.on(surface.window, type, ({ pointerId }: PointerEvent) => fingers.delete(pointerId))
  }
  return () => fingers.clear()
}
