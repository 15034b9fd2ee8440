import type { Work } from '../../base/work.js'

/** Milliseconds of work after which the page gets a turn. */
const SLICE = 4

/** A timer would do, but browsers stretch it to 4 ms, and in a hidden tab to a second. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()))
    port1.start()
    port2.postMessage(null)
  })
}

/** Does some work a few milliseconds at a time. Once `signal` is aborted, it rejects with its reason. */
export async function inSlices<T>(work: Work<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    await nextTask()
    signal?.throwIfAborted()
    const end = performance.now() + SLICE
    do {
      const step = work.next()
      if (step.done) return step.value
    } while (performance.now() < end)
  }
}
