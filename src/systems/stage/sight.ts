/** Drawing starts again this far before the canvas comes into view, so that no stale frame scrolls in. */
const MARGIN = '25%'

/** Tells whether a canvas has been scrolled out of view. */
export class Sight {
  scrolledAway = false
  readonly #observer: IntersectionObserver | null = null

  constructor(canvas: unknown) {
    if (typeof IntersectionObserver === 'undefined' || !(canvas instanceof Element)) return
    const see = (entries: IntersectionObserverEntry[]): void => {
      const { isIntersecting, boundingClientRect } = entries.at(-1)!
      // One with no box on the page is hidden on purpose, as the source of a texture or a stream.
      this.scrolledAway = !isIntersecting && boundingClientRect.width > 0
    }
    this.#observer = new IntersectionObserver(see, { rootMargin: MARGIN })
    this.#observer.observe(canvas)
  }

  dispose(): void {
    this.#observer?.disconnect()
  }
}
