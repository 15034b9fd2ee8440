import { onGestures } from './gesture.js'
import { CAN_PLAY } from './playhead.js'

/** What changes the music while no frame is being drawn. */
const NEWS = ['play', 'playing', 'pause', 'seeked', 'ended', 'error', 'emptied', 'durationchange'] as const

/** By `MediaError.code`. */
const FAULTS: Record<number, string> = {
  2: 'its download failed',
  3: 'it is damaged',
  4: 'it is missing, or not a kind of audio that this browser plays',
}

/** The element that a gig listens to. One made for a URL is played and freed here; the user's is only read. */
export class Media {
  readonly element: HTMLMediaElement
  readonly owned: boolean
  /** Whether it has begun to sound. Until then autoplay may be blocked, so that its being paused means nothing. */
  started = false
  failed = false
  readonly #listening = new AbortController()
  #wanted = false

  constructor(
    private readonly source: string | HTMLMediaElement,
    wake: () => void,
    private readonly onFault: (problem: string) => void,
  ) {
    const { signal } = this.#listening
    this.owned = typeof source === 'string'
    this.element = typeof source === 'string' ? new Audio() : source
    for (const type of NEWS) this.element.addEventListener(type, wake, { signal })
    if (typeof source !== 'string') return
    // Web Audio silences what comes from another origin without CORS.
    Object.assign(this.element, { crossOrigin: 'anonymous', preload: 'auto', volume: 0, src: source })
    onGestures(() => this.#wanted && this.element.paused && !this.element.ended && this.#play(), signal)
  }

  /** @param on Whether the gig is on. @param running Whether the world's clock runs. */
  update(on: boolean, running: boolean, loop: boolean): void {
    const { element } = this
    if (element.error) return this.#fail(element.error)
    this.failed = false
    if (this.owned) {
      if (element.loop !== loop) element.loop = loop
      const wanted = on && running
      if (wanted !== this.#wanted) {
        this.#wanted = wanted
        if (!wanted) element.pause()
        else if (!(this.started && element.ended)) this.#play()
      }
    }
    if (element.readyState === 0 || (this.owned && !on)) this.started = false
    else if (!element.paused && element.readyState >= CAN_PLAY) this.started = true
    else if (!this.owned && !this.started) this.started = element.played.length > 0
  }

  dispose(): void {
    this.#listening.abort()
    if (!this.owned) return
    this.element.pause()
    this.element.removeAttribute('src')
    this.element.load()
  }

  #play(): void {
    // A blocked start waits for a gesture, and a bad file shows in `error`.
    if (!this.failed) this.element.play().catch((error: Error) => (this.started &&= error.name !== 'NotAllowedError'))
  }

  #fail({ code }: MediaError): void {
    const { element } = this
    const mayLackCors = this.owned && element.crossOrigin !== null && !this.started && /^https?:/.test(element.src)
    this.started = this.#wanted = false
    if (mayLackCors) {
      element.crossOrigin = null
      element.src = this.source as string
    } else if (!this.failed) {
      this.failed = true
      this.onFault(FAULTS[code] ?? 'its loading was stopped')
    }
  }
}
