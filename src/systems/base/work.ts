/** Long work that yields wherever it may be paused, and then returns what it made. */
export type Work<T> = Generator<void, T, void>

/** Does some work without a pause. */
export function finish<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
  }
}
