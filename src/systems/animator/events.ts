import type { Side } from '../rig/humanoid.js'

/** What an animator tells of. Each event has the name of the clip that raised it. */
export interface AnimatorEvents {
  /** A clip that plays once has reached its end. */
  finish: { clip: string }
  /** A foot has come down. */
  footstep: { clip: string; foot: Side }
  /** A clip has passed one of its cues. */
  cue: { clip: string; name: string }
}

export type AnimatorEvent = keyof AnimatorEvents

export const ANIMATOR_EVENTS: readonly AnimatorEvent[] = ['finish', 'footstep', 'cue']

/** Holds events until the pose is whole, so that a listener sees the bones where they are drawn and may play anything. */
export class Announcer {
  readonly #listeners = new Set<{ kind: AnimatorEvent; listener: (event: never) => void }>()
  readonly #waiting: (() => void)[] = []

  on<K extends AnimatorEvent>(kind: K, listener: (event: AnimatorEvents[K]) => void): () => void {
    const entry = { kind, listener }
    this.#listeners.add(entry)
    return () => void this.#listeners.delete(entry)
  }

  raise<K extends AnimatorEvent>(kind: K, event: AnimatorEvents[K], also?: (event: AnimatorEvents[K]) => void): void {
    this.#waiting.push(() => {
      also?.(event)
      for (const entry of Array.from(this.#listeners)) if (entry.kind === kind) entry.listener(event as never)
    })
  }

  flush(): void {
    while (this.#waiting.length > 0) this.#waiting.shift()!()
  }
}
