import type { WorldHandle } from '../../world/world.js'

/**
 * An element's way into Web Audio. It can be made only once and never undone, so the world keeps it for the next gig,
 * and while no gig uses it the sound goes straight on to the loudspeakers.
 */
export class Tap {
  readonly context = new AudioContext()
  #source: MediaElementAudioSourceNode | null = null
  #users = 0

  private constructor(private readonly element: HTMLMediaElement) {}

  static of({ extras }: WorldHandle, element: HTMLMediaElement): Tap {
    if (!extras.has(Tap)) extras.set(Tap, new WeakMap())
    const taps = extras.get(Tap) as WeakMap<HTMLMediaElement, Tap>
    if (!taps.has(element) || taps.get(element)!.context.state === 'closed') taps.set(element, new Tap(element))
    return taps.get(element)!
  }

  /** Sends the sound to a node and returns the undo, or `null` if something else has taken the element. */
  lead(to: AudioNode): (() => void) | null {
    const { context } = this
    try {
      this.#source ??= context.createMediaElementSource(this.element)
    } catch {
      return null
    }
    const source = this.#source
    if (this.#users++ === 0) source.disconnect()
    source.connect(to)
    return () => {
      source.disconnect(to)
      if (--this.#users === 0) source.connect(context.destination)
    }
  }

  /** Closes the context, unless an element that lives on sounds through it. */
  release(elementLives: boolean): void {
    if (this.context.state !== 'closed' && !(elementLives && this.#source)) void this.context.close()
  }
}

/** Whether Web Audio may hear an element. It silences what comes from another origin without CORS. */
export async function mayTap(element: HTMLMediaElement): Promise<boolean> {
  const { currentSrc, crossOrigin, srcObject } = element
  if (srcObject) return false
  if (crossOrigin !== null || /^(blob|data):/.test(currentSrc)) return true
  if (!currentSrc.startsWith(`${globalThis.origin}/`)) return false
  try {
    // This fails where our own origin redirects to another.
    await fetch(currentSrc, { method: 'HEAD', mode: 'same-origin' })
    return true
  } catch {
    return false
  }
}
