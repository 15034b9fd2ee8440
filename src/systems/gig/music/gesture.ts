/** The events that browsers count as leave to make a sound. */
const GESTURES = ['pointerup', 'touchend', 'click', 'keydown'] as const

/** Calls back at each gesture on the page, until `signal` aborts. */
export function onGestures(callback: () => void, signal: AbortSignal): void {
  for (const type of GESTURES) globalThis.document?.addEventListener(type, callback, { capture: true, signal })
}
